//! Geometry in whole numbers, so that every target computes the same.
//!
//! The unit of distance is 1/1024 of a pixel, and a velocity is that many units per tick. `x` grows to the
//! right, and `y` grows downwards.

mod angle;
pub(crate) mod float;
mod torus;
mod units;
mod vec2;

pub use angle::Angle;
pub(crate) use torus::{Moment, Torus};
pub(crate) use units::{px, px_per_s};
pub use vec2::{Length, Vec2};
