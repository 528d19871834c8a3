//! A gamepad as the system reports it.

use macroquad::prelude::Vec2;

pub(crate) const MAX_PADS: usize = 5;

/// A gamepad as the platform sees it now.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PadReading {
    pub(crate) id: usize,
    /// One bit for each button, in the order of the browser's standard mapping.
    pub(crate) buttons: u32,
    /// The left stick, with y down.
    pub(crate) stick: Vec2,
    pub(crate) right_stick: Vec2,
}
