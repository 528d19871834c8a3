//! Conversions from the rules' types to the client's.

use macroquad::prelude::Vec2;
use seedcade_shared::{Seat, math};

/// Converts the rules' fixed-point vector to the world's pixels.
pub(crate) fn px(vector: math::Vec2) -> Vec2 {
    vector.to_px().into()
}

/// Returns 0 or 1 for a seat in a two-player game. The seat comes from the server, and a wrong one must not
/// cause a panic.
pub(crate) fn side_of(seat: Seat) -> usize {
    seat.index() % 2
}

pub(crate) fn direction(angle: math::Angle) -> Vec2 {
    Vec2::from_angle(angle.to_radians())
}
