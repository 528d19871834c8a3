//! How each seat looks.

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::Seat;

use crate::{
    art::{Figure, Placement, squirrel},
    gfx::Canvas,
    stage::side_of,
};

pub(super) const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

pub(super) const SQUIRRELS: [&Figure; 2] = [&squirrel::BLUE_SQUIRREL, &squirrel::RED_SQUIRREL];

pub(super) const FUR: [Color; 2] = [Color::from_hex(0x3f86e0), Color::from_hex(0xe8622a)];

pub(super) fn draw_seat_icon(canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
    SQUIRRELS[side_of(seat)].draw(canvas, Placement::new(centre + vec2(0.45, 1.25) * radius, radius / 100.0));
}
