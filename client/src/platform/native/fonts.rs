//! A window has no fonts but the built-in one, so these functions find nothing to draw with.

use macroquad::prelude::{Image, Vec2};

pub(crate) fn measure(_text: &str) -> Option<f32> {
    None
}

pub(crate) fn draw(_text: &str, _pixels: f32, _pen: Vec2, _onto: &mut Image) {}
