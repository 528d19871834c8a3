//! The browser's own fonts. The other half is `web/fonts.js`.

#![expect(unsafe_code, reason = "calls into JavaScript")]

use macroquad::prelude::{Image, Vec2};

#[link(wasm_import_module = "seedcade")]
unsafe extern "C" {
    fn measure_text(text: *const u8, length: usize) -> f32;
    fn draw_text(text: *const u8, length: usize, pixels: f32, x: f32, y: f32, rgba: *mut u8, w: u16, h: u16);
}

/// The width of a line in ems, if there are fonts for all of it.
pub(crate) fn measure(text: &str) -> Option<f32> {
    // SAFETY: the page only reads the text, and copies it before returning.
    Some(unsafe { measure_text(text.as_ptr(), text.len()) }).filter(|&width| width > 0.0)
}

/// Draws a line in white, with an em of `pixels` and its baseline starting at `pen`.
pub(crate) fn draw(text: &str, pixels: f32, pen: Vec2, onto: &mut Image) {
    let Image { bytes, width, height } = onto;
    assert_eq!(bytes.len(), 4 * usize::from(*width) * usize::from(*height));
    // SAFETY: the page reads the text, and writes four bytes for each pixel.
    unsafe {
        draw_text(text.as_ptr(), text.len(), pixels, pen.x, pen.y, bytes.as_mut_ptr(), *width, *height);
    }
}
