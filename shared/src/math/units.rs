//! The units of distance and speed.

use crate::TICKS_PER_SECOND;

pub(super) const UNITS_PER_PX: i32 = 1024;

/// A distance given in pixels.
pub const fn px(pixels: i32) -> i32 {
    pixels * UNITS_PER_PX
}

/// A speed given in pixels a second.
pub const fn px_per_s(pixels: i32) -> i32 {
    px(pixels) / TICKS_PER_SECOND as i32
}
