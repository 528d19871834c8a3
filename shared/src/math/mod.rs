//! Geometry in whole numbers, so that every target computes the same.
//!
//! Distances count 1/1024 of a pixel and velocities count that per tick. `x` grows to the right
//! and `y` downwards.

mod angle;
pub(crate) mod float;
mod torus;
mod vec2;

pub use angle::Angle;
pub(crate) use torus::{Moment, Torus};
pub use vec2::{Length, Vec2};

use crate::TICKS_PER_SECOND;

const UNITS_PER_PX: i32 = 1024;

/// A distance given in pixels.
pub(crate) const fn px(pixels: i32) -> i32 {
    pixels * UNITS_PER_PX
}

/// A speed given in pixels a second.
pub(crate) const fn px_per_s(pixels: i32) -> i32 {
    px(pixels) / TICKS_PER_SECOND as i32
}
