//! Tells the host where the server can be reached.

use std::io::{self, IsTerminal, Write};

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};

use crate::{address::PublicAddress, branding};

#[derive(Debug, Clone, Copy, Default)]
pub(crate) enum BannerStyle {
    /// One line in the log.
    #[default]
    Log,
    /// Text on standard output, with a QR code for phones.
    Terminal,
}

pub(crate) fn show(address: &PublicAddress, style: BannerStyle) {
    let url = address.advertised();
    let name = branding::name();
    let banner = match style {
        BannerStyle::Log => return tracing::info!("{name} is at {url}"),
        BannerStyle::Terminal if address.is_known() => format!("{name} is at {url}\n\n{}", qr_code(&url)),
        BannerStyle::Terminal => {
            format!("{name} is at {url}. To invite others, open it by this machine's network address.\n\n")
        }
    };
    // Standard output may be closed, and `print!` would then panic.
    write!(io::stdout(), "\n{banner}").ok();
}

fn qr_code(address: &str) -> String {
    let Ok(code) = QrCode::with_error_correction_level(address, EcLevel::L) else { return String::new() };
    // The block characters stand for the light squares, so the terminal is told to draw them white on black.
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let (colour, reset) = if io::stdout().is_terminal() { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
    picture.lines().map(|line| format!("{colour}{line}{reset}\n")).collect()
}
