//! Geometry in whole numbers, so that every target computes the same.
//!
//! The unit of distance is 1/1024 of a pixel, and a velocity is that many units per tick. `x` grows to the
//! right, and `y` grows downwards.

mod angle;
pub mod float;
mod sweep;
mod torus;
mod units;
mod vec2;

pub use angle::Angle;
pub use sweep::{Moment, sweep};
pub use torus::Torus;
pub use units::{px, px_per_s};
pub use vec2::{Length, Vec2};
