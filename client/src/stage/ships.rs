//! The ships of the space games, in screen units.

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::Seat;

use crate::gfx::{Canvas, Paint, Tint, palette};

/// One side of each hull, from nose to tail, in hundredths of the ship's radius.
const HULLS: [&[(i8, i8)]; 5] = [
    // Dart
    &[(125, 0), (-90, 85), (-45, 0)],
    // Manta
    &[(115, 0), (72, 50), (5, 92), (-90, 100), (-30, 48), (-55, 0)],
    // Trident
    &[(125, 0), (15, 28), (-22, 68), (18, 90), (-98, 90), (-52, 30), (-72, 0)],
    // Rocket
    &[(125, 0), (60, 42), (-30, 42), (-95, 92), (-72, 0)],
    // Pincer
    &[(30, 0), (125, 24), (-50, 92), (-92, 50), (-62, 0)],
];

/// Draws a seat's ship. `nose` points the way that the ship does, and is as long as its radius.
pub(crate) fn ship(canvas: &mut Canvas, seat: Seat, centre: Vec2, nose: Vec2, color: Color) {
    hull(canvas, HULLS[seat.index() % HULLS.len()], centre, nose, color);
}

/// Draws any symmetrical craft. `side` is one half of its outline, as in `HULLS`.
pub(crate) fn hull(canvas: &mut Canvas, side: &[(i8, i8)], centre: Vec2, nose: Vec2, color: Color) {
    let other_side = side[1..side.len() - 1].iter().rev().map(|&(x, y)| (x, -y));
    let corners = side.iter().copied().chain(other_side);
    let outline = corners.map(|(x, y)| centre + nose.rotate(vec2(x.into(), y.into()) / 100.0));
    let width = 0.9 + nose.length() * 0.06;
    let body = |share| palette::NIGHT.mixed(color, share).faded(color.a);
    canvas.fan(centre - nose * 0.3, outline.clone(), body(0.8), body(0.28));
    // One side catches the light, which gives the hull a ridge.
    let lit_side = outline.clone().take(side.len());
    canvas.fan(centre - nose * 0.3, lit_side, palette::WHITE.faded(0.3 * color.a), color.faded(0.12));
    canvas.polygon_outline(outline, width, Paint::neon(color.mixed(palette::WHITE, 0.15), width * 4.0));
    canvas.line(centre - nose * 0.1, centre + nose * 0.2, width * 1.2, palette::WHITE.faded(color.a));
}

/// Draws the exhaust of a ship that has the same `centre` and `nose`.
pub(crate) fn flame(canvas: &mut Canvas, centre: Vec2, nose: Vec2, color: Color, time: f32) {
    let root = centre - nose * 0.75;
    let length = 1.7 + 0.35 * (time * 53.0).sin();
    canvas.disc(root - nose * 0.3, 0.0, Paint::additive(color, nose.length() * 1.8));
    for (size, color) in [(1.0, color), (0.55, palette::WHITE)] {
        let (side, tip) = (nose.perp() * 0.34 * size, root - nose * length * size);
        let neck = root + nose * 0.3;
        canvas.gradient([(neck, color), (root + side, color), (tip, color.faded(0.1)), (root - side, color)]);
    }
}

/// Draws a shot, whose `tail` is an offset from its head.
pub(crate) fn bullet(canvas: &mut Canvas, head: Vec2, tail: Vec2, width: f32, color: Color) {
    canvas.line(head + tail, head, width * 0.6, Paint::additive(color.faded(0.45), width * 2.0));
    canvas.line(head + tail * 0.4, head, width, Paint::additive(color, width * 3.0));
    canvas.line(head + tail * 0.15, head, width * 0.7, Paint::additive(palette::WHITE.faded(color.a), 0.0));
}
