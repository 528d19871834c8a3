//! Conversions from the rules' types to the client's.

use macroquad::prelude::Vec2;
use seedcade_shared::{Seat, math};

/// From the rules' fixed point to a world's pixels.
pub(crate) fn px(vector: math::Vec2) -> Vec2 {
    vector.to_px().into()
}

/// Which of two sides a seat is. A viewed game takes the server's word for seats, and no word may cause a panic.
pub(crate) fn side_of(seat: Seat) -> usize {
    seat.index() % 2
}

pub(crate) fn direction(angle: math::Angle) -> Vec2 {
    Vec2::from_angle(angle.to_radians())
}
