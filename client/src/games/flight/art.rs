//! The shapes of enemies and nodes, in screen units.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::games::flight::Breed;

use crate::{
    gfx::{Canvas, Paint, Tint, palette},
    stage::ships,
};

pub(super) const NODE: Color = Color::from_hex(0xb6ff4d);

/// Enemies are red, orange or violet, so that they stand apart from the players' ships.
pub(super) fn color(breed: Breed) -> Color {
    match breed {
        Breed::Dart => palette::RED,
        Breed::Wing => palette::ORANGE,
        Breed::Lancer => palette::VIOLET,
        _ => Color::from_hex(0xd84dff),
    }
}

/// Draws an enemy. `nose` points the way that it flies, and is as long as its radius.
pub(super) fn enemy(canvas: &mut Canvas, breed: Breed, centre: Vec2, nose: Vec2, color: Color) {
    let side: &[_] = match breed {
        Breed::Dart => &[(127, 0), (-10, 38), (-100, 70), (-62, 22), (-100, 0)],
        Breed::Wing => &[(45, 0), (10, 40), (75, 112), (-45, 78), (-70, 0)],
        Breed::Lancer => &[(127, 0), (5, 14), (-15, 62), (-62, 62), (-85, 0)],
        _ => &[(72, 0), (72, 22), (100, 46), (40, 92), (-48, 92), (-95, 42), (-95, 0)],
    };
    ships::hull(canvas, side, centre, nose, color);
}

pub(super) fn node(canvas: &mut Canvas, centre: Vec2, radius: f32, time: f32) {
    canvas.disc(centre, radius * (0.3 + 0.06 * (time * 5.0).sin()), Paint::additive(NODE, radius * 1.6));
    let corner = |nth| centre + Vec2::from_angle(time * 1.3 + nth as f32 * TAU / 6.0) * radius;
    canvas.polygon_outline((0..6).map(corner), 1.4, Paint::neon(NODE.mixed(palette::WHITE, 0.3), 4.0));
}

/// Draws a guide line whose colour passes from `near` to `far`.
pub(super) fn guide(canvas: &mut Canvas, [from, to]: [Vec2; 2], [near, far]: [Color; 2]) {
    const PIECES: u8 = 10;
    for piece in 0..PIECES {
        let [start, end] = [piece, piece + 1].map(|along| f32::from(along) / f32::from(PIECES));
        let color = near.mixed(far, start * 1.5).faded(0.35 + 0.6 * end);
        canvas.stroke(from.lerp(to, start), from.lerp(to, end), 1.6, Paint::additive(color, 3.0));
    }
}
