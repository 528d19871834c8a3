//! The shapes of ships and power-ups, in screen units.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::{Seat, games::five_point_five::PowerUp};

use crate::gfx::{Canvas, Ink, Tint, palette};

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

pub(super) const POWER_UPS: [PowerUp; 3] = [PowerUp::RapidFire, PowerUp::PowerShots, PowerUp::Recharge];

/// `nose` points the way that the ship does, and is as long as its radius.
pub(super) fn ship(canvas: &mut Canvas, seat: Seat, centre: Vec2, nose: Vec2, color: Color) {
    let side = HULLS[seat.index() % HULLS.len()];
    let other_side = side[1..side.len() - 1].iter().rev().map(|&(x, y)| (x, -y));
    let hull = side.iter().copied().chain(other_side);
    let outline = hull.map(|(x, y)| centre + nose.rotate(vec2(x.into(), y.into()) / 100.0));
    let width = 0.9 + nose.length() * 0.06;
    let body = |share| palette::NIGHT.mixed(color, share).faded(color.a);
    canvas.fan(centre - nose * 0.3, outline.clone(), body(0.8), body(0.28));
    canvas.circuit(outline, width, Ink::neon(color.mixed(palette::WHITE, 0.15), width * 4.0));
    canvas.line(centre - nose * 0.1, centre + nose * 0.2, width * 1.2, palette::WHITE.faded(color.a));
}

/// The exhaust of a ship drawn with the same `centre` and `nose`.
pub(super) fn flame(canvas: &mut Canvas, centre: Vec2, nose: Vec2, color: Color, time: f32) {
    let root = centre - nose * 0.75;
    let length = 1.7 + 0.35 * (time * 53.0).sin();
    canvas.disc(root - nose * 0.3, 0.0, Ink::light(color, nose.length() * 1.8));
    for (size, color) in [(1.0, color), (0.55, palette::WHITE)] {
        let (side, tip) = (nose.perp() * 0.34 * size, root - nose * length * size);
        let neck = root + nose * 0.3;
        canvas.gradient([(neck, color), (root + side, color), (tip, color.faded(0.1)), (root - side, color)]);
    }
}

/// A shot whose `tail` is an offset from its head.
pub(super) fn bullet(canvas: &mut Canvas, head: Vec2, tail: Vec2, width: f32, color: Color) {
    canvas.line(head + tail, head, width * 0.6, Ink::light(color.faded(0.45), width * 2.0));
    canvas.line(head + tail * 0.4, head, width, Ink::light(color, width * 3.0));
    canvas.line(head + tail * 0.15, head, width * 0.7, Ink::light(palette::WHITE.faded(color.a), 0.0));
}

pub(super) fn power_up_name(power_up: PowerUp) -> &'static str {
    match power_up {
        PowerUp::RapidFire => "Rapid fire",
        PowerUp::PowerShots => "Power shots",
        _ => "Fast shield",
    }
}

pub(super) fn power_up_color(power_up: PowerUp) -> Color {
    match power_up {
        PowerUp::RapidFire => palette::GOLD,
        PowerUp::PowerShots => palette::RED,
        _ => palette::GREEN,
    }
}

/// A sign in a turning capsule.
pub(super) fn power_up(canvas: &mut Canvas, power_up: PowerUp, centre: Vec2, radius: f32, time: f32) {
    let color = power_up_color(power_up);
    let width = 0.7 + radius * 0.06;
    canvas.disc(centre, radius * 0.9, Ink::neon(color.faded(0.22), radius * 1.2));
    for third in 0..3 {
        let start = time * 2.0 + third as f32 * TAU / 3.0;
        canvas.arc(centre, radius, start, TAU / 4.0, width, color);
    }
    let strokes: &[[f32; 4]] = match power_up {
        PowerUp::RapidFire => &[[-4., -4., 0., 0.], [0., 0., -4., 4.], [1., -4., 5., 0.], [5., 0., 1., 4.]],
        PowerUp::PowerShots => &[[2., -5., -3., 0.], [-3., 0., 3., 0.], [3., 0., -2., 5.]],
        _ => &[[-4.5, 0., 4.5, 0.], [0., -4.5, 0., 4.5]],
    };
    let at = |x, y| centre + vec2(x, y) * radius / 10.0;
    for &[x0, y0, x1, y1] in strokes {
        canvas.line(at(x0, y0), at(x1, y1), width, color.mixed(palette::WHITE, 0.6));
    }
}

/// All the pieces of one rock share a colour. Rocks keep to the blues that no ship has.
pub(super) fn rock_hue(round: u8, family: u16) -> f32 {
    0.6 + 0.16 * (f32::from(round) * 0.3 + f32::from(family) * 0.382).fract()
}
