//! A link as a QR code.

use macroquad::prelude::{Rect, Vec2, vec2};
use qrcode::{Color, EcLevel, QrCode};

use crate::gfx::{Canvas, around, palette};

/// The number of blank modules (squares) on each side, which a scanner needs in order to find the code.
const QUIET_ZONE: f32 = 3.0;

pub(crate) struct Qr {
    side: usize,
    modules: Vec<Color>,
}

impl Qr {
    /// Encodes a link, unless it is too long for any QR code.
    pub(crate) fn new(link: &str) -> Option<Self> {
        // The lowest error correction gives the largest modules, and a screen does not get smudged.
        let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
        Some(Self { side: code.width(), modules: code.into_colors() })
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let across = self.side as f32 + 2.0 * QUIET_ZONE;
        // Modules of whole pixels scan best.
        let module = (rect.size().min_element() / across / canvas.pixel()).floor().max(1.0) * canvas.pixel();
        canvas.panel(around(rect.center(), module * across, module * across), 6.0, palette::WHITE);
        let origin = canvas.snap(rect.center() - Vec2::splat(module * self.side as f32 / 2.0));
        for (index, _) in self.modules.iter().enumerate().filter(|(_, color)| **color == Color::Dark) {
            let corner = origin + vec2((index % self.side) as f32, (index / self.side) as f32) * module;
            canvas.fill_rect(Rect::new(corner.x, corner.y, module, module), palette::NIGHT);
        }
    }
}
