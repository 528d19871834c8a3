//! Draws the icons of the installed app.

use resvg::{tiny_skia, usvg};

use crate::cargo::Result;

/// Who rounds an icon's corners.
#[derive(Clone, Copy, PartialEq)]
enum Corners {
    Drawn,
    /// The system cuts its own shape out of the icon, so the picture needs a margin and an opaque background.
    CutBySystem,
}

/// The icons of the installed app, with their widths in pixels. iOS takes no SVG.
const ICONS: [(&str, u32, Corners); 4] = [
    ("icon-192.png", 192, Corners::Drawn),
    ("icon-512.png", 512, Corners::Drawn),
    ("icon-maskable.png", 512, Corners::CutBySystem),
    ("apple-touch-icon.png", 180, Corners::CutBySystem),
];

/// Returns each icon's name and PNG.
pub(crate) fn draw_all(svg: &[u8]) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let icon = usvg::Tree::from_data(svg, &usvg::Options::default())?;
    ICONS.into_iter().map(|(name, width, corners)| Ok((name, draw_icon(&icon, width, corners)?))).collect()
}

/// Draws the icon as a square PNG.
fn draw_icon(icon: &usvg::Tree, width: u32, corners: Corners) -> Result<Vec<u8>> {
    let mut picture = tiny_skia::Pixmap::new(width, width).ok_or("an icon has no size")?;
    let mut margin = 0.0;
    if corners == Corners::CutBySystem {
        // This is the background of icon.svg.
        picture.fill(tiny_skia::Color::from_rgba8(0x10, 0x0f, 0x2b, 0xff));
        margin = width as f32 / 10.0;
    }
    let scale = (width as f32 - 2.0 * margin) / icon.size().width();
    let place = tiny_skia::Transform::from_scale(scale, scale).post_translate(margin, margin);
    resvg::render(icon, place, &mut picture.as_mut());
    Ok(picture.encode_png()?)
}
