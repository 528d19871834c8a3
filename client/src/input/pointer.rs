//! Fingers and the mouse.

use macroquad::prelude::Vec2;

pub(super) const MOUSE: u64 = u64::MAX;

/// A finger, or the mouse with its button down.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pointer {
    pub(crate) id: u64,
    pub(crate) start: Vec2,
    pub(crate) at: Vec2,
    /// Whether it came down in this frame.
    pub(crate) pressed: bool,
    /// Whether it lifted in this frame. It is gone in the next.
    pub(crate) released: bool,
}

impl Pointer {
    pub(crate) fn is_finger(&self) -> bool {
        self.id != MOUSE
    }
}
