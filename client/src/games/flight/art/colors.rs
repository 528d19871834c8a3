//! The colours that several pictures share.

use macroquad::prelude::Color;

pub(crate) const NODE: Color = Color::from_hex(0xb6ff4d);
pub(crate) const GATE: Color = Color::from_hex(0x6dffe0);
/// The colour of enemies' shields.
pub(crate) const SHIELD: Color = Color::from_hex(0xb9a8ff);
