//! Tanks, and the icons of weapons.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::{
    Seat,
    games::whirligig::{Projectile, Shell},
};

use crate::gfx::{Canvas, Paint, Tint, palette};

/// Each seat's turret has its own shape. A point is its distance across, and then its height.
const TURRETS: [&[(f32, f32)]; 6] = [
    &[(-0.65, 0.0), (-0.5, 0.45), (0.0, 0.68), (0.5, 0.45), (0.65, 0.0)],
    &[(-0.7, 0.0), (0.0, 0.9), (0.7, 0.0)],
    &[(-0.5, 0.0), (-0.5, 0.65), (0.5, 0.65), (0.5, 0.0)],
    &[(-0.25, 0.0), (-0.6, 0.45), (0.0, 0.9), (0.6, 0.45), (0.25, 0.0)],
    &[(-0.55, 0.0), (-0.7, 0.85), (0.0, 0.4), (0.7, 0.85), (0.55, 0.0)],
    &[(-0.3, 0.0), (-0.75, 0.6), (0.75, 0.6), (0.3, 0.0)],
];
const HULL: [(f32, f32); 4] = [(-1.05, 0.0), (-0.75, -0.5), (0.75, -0.5), (1.05, 0.0)];

/// Draws a tank. `up` points away from the ground, and is as long as the tank's radius.
pub(super) fn tank(canvas: &mut Canvas, seat: Seat, centre: Vec2, up: Vec2, barrel: Vec2) {
    let (color, size) = (palette::seat(seat), up.length());
    let (pivot, width) = (centre + up * 0.25, (size * 0.13).max(1.2));
    canvas.line(
        pivot,
        pivot + barrel * size * 1.45,
        width * 1.8,
        Paint::neon(color.mixed(palette::WHITE, 0.5), 5.0),
    );
    for shape in [TURRETS[seat.index() % TURRETS.len()], &HULL] {
        let corners = || shape.iter().map(|&(across, height)| centre + up.perp() * across + up * height);
        let fill = palette::NIGHT.mixed(color, 0.4);
        canvas.fan(centre, corners(), fill, fill);
        canvas.polygon_outline(corners(), width, Paint::neon(color, width * 4.0));
    }
}

/// Draws the smoking hull of a destroyed tank.
pub(super) fn wreck(canvas: &mut Canvas, centre: Vec2, up: Vec2, time: f32) {
    for puff in 0..5 {
        let risen = (time * 0.35 + puff as f32 / 5.0).fract();
        let at =
            centre + up * (0.2 + 3.0 * risen) + up.perp() * 0.5 * risen * (time + puff as f32 * 2.0).sin();
        canvas.disc(at, up.length() * (0.15 + 0.45 * risen), palette::MUTED.faded(0.3 * (1.0 - risen)));
    }
    let tilted = Vec2::from_angle(0.3).rotate(up);
    let corners =
        || HULL.into_iter().map(|(across, height)| centre + tilted.perp() * across + tilted * height);
    canvas.fan(centre, corners(), palette::NIGHT, palette::NIGHT);
    canvas.polygon_outline(corners(), 1.2, palette::MUTED.faded(0.6).into());
    canvas.disc(
        centre,
        0.0,
        Paint::additive(palette::ORANGE.faded(0.7 + 0.3 * (time * 9.0).sin()), up.length()),
    );
}

pub(super) fn shot(canvas: &mut Canvas, at: Vec2, radius: f32, color: Color) {
    canvas.disc(at, radius, Paint::neon(color, radius * 4.0));
    canvas.disc(at, radius * 0.6, palette::WHITE);
}

pub(super) fn projectile_icon(canvas: &mut Canvas, centre: Vec2, projectile: Projectile, color: Color) {
    let radius = projectile.blast().0.to_px() / 7.0;
    canvas.disc(centre, radius, color.faded(0.25));
    canvas.ring(centre, radius, 1.3, Paint::neon(color, 4.0));
    canvas.disc(centre, 2.0, palette::WHITE);
}

pub(super) fn shot_icon(canvas: &mut Canvas, centre: Vec2, count: u8, color: Color) {
    let fork = centre + Vec2::Y * 5.0;
    canvas.line(fork + Vec2::Y * 7.0, fork, 1.3, color);
    for nth in 0..count {
        let end = fork
            + Vec2::from_angle((f32::from(nth) - f32::from(count - 1) / 2.0) * 0.5).rotate(Vec2::NEG_Y)
                * 15.0;
        canvas.line(fork, end, 1.3, color);
        canvas.disc(end, 2.2, palette::WHITE);
    }
}

pub(super) fn shell_icon(canvas: &mut Canvas, centre: Vec2, shell: Shell, color: Color) {
    let (path, pieces): (&[(f32, f32)], u8) = match shell {
        Shell::Bounce => (&[(-12.0, -9.0), (-4.0, 9.0), (2.0, -2.0), (9.0, 7.0)], 0),
        Shell::DoubleBounce => {
            (&[(-13.0, -9.0), (-8.0, 9.0), (-3.0, -3.0), (2.0, 9.0), (6.0, 1.0), (11.0, 7.0)], 0)
        }
        Shell::Normal => (&[(-9.0, -9.0), (2.0, 7.0)], 0),
        Shell::DoubleSplit => (&[], 2),
        Shell::TripleSplit => (&[], 3),
        Shell::Cluster => (&[], 4),
    };
    let ground = centre + Vec2::Y * 10.0;
    canvas.line(ground - Vec2::X * 13.0, ground + Vec2::X * 13.0, 1.3, palette::MUTED);
    let mut points = path.iter().map(|&(x, y)| centre + vec2(x, y));
    points.clone().zip(points.clone().skip(1)).for_each(|(from, to)| canvas.line(from, to, 1.3, color));
    points.next_back().into_iter().for_each(|end| canvas.disc(end, 2.4, palette::WHITE));
    for nth in 0..pieces {
        let way = Vec2::from_angle((f32::from(nth) - f32::from(pieces - 1) / 2.0) * 0.55 - TAU / 4.0);
        canvas.line(ground + way * 4.0, ground + way * 17.0, 1.3, color);
        canvas.disc(ground + way * 17.0, 2.2, palette::WHITE);
    }
    if shell == Shell::Cluster {
        canvas.disc(ground, 5.0, Paint::neon(palette::ORANGE, 6.0));
    }
}
