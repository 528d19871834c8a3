//! Shots, beams, shields and pointers: the things that are made only of light.

use std::f32::consts::{PI, TAU};

use macroquad::prelude::{Color, Vec2};

use crate::{
    fx::noise,
    gfx::{Canvas, Paint, Tint, palette},
};

const ENEMY_SHOT: Color = Color::from_hex(0xff2a48);

/// Draws an enemy's shot, whose `tail` is an offset from its head. Nothing else is a white ball with a red rim,
/// and its dark edge keeps it clear of any blast behind it.
pub(crate) fn enemy_shot(canvas: &mut Canvas, head: Vec2, tail: Vec2, radius: f32, opacity: f32) {
    let color = ENEMY_SHOT.faded(opacity);
    let (side, tip) = (tail.normalize_or_zero().perp() * radius * 0.9, (head + tail, color.faded(0.0)));
    canvas.gradient([(head + side, color), (head - side, color), tip, tip]);
    canvas.disc(head, radius * 1.28, palette::NIGHT.faded(opacity * 0.85));
    canvas.disc(head, radius, Paint::neon(color, radius * 3.0));
    canvas.disc(head, radius * 0.66, Paint::neon(palette::CREAM.faded(opacity), radius * 1.4));
}

/// Draws an emitter's beam.
pub(crate) fn beam(canvas: &mut Canvas, [from, to]: [Vec2; 2], width: f32, color: Color, time: f32) {
    let throb = 1.0 + 0.12 * (time * 40.0).sin();
    canvas.line(from, to, width, Paint::neon(color, width * 2.6 * throb));
    canvas.line(from, to, width * 0.45 * throb, Paint::additive(palette::WHITE, width * 0.6));
    for pulse in 0..4 {
        let at = from.lerp(to, (time * 2.0 + pulse as f32 / 4.0).fract());
        canvas.disc(at, width * 0.4, Paint::additive(palette::WHITE, width * 1.4));
    }
}

/// Draws a shield that covers all of something.
pub(crate) fn bubble(canvas: &mut Canvas, centre: Vec2, radius: f32, color: Color, time: f32) {
    const PIECES: u8 = 28;
    let way = |nth: u8| Vec2::from_angle(TAU * f32::from(nth) / f32::from(PIECES));
    for nth in 0..PIECES {
        let rim = |nth| (centre + way(nth) * radius, color.faded(0.3));
        let inside = |nth| (centre + way(nth) * radius * 0.74, color.faded(0.0));
        canvas.gradient([inside(nth), rim(nth), rim(nth + 1), inside(nth + 1)]);
    }
    canvas.ring(centre, radius, 1.2, Paint::additive(color.faded(0.7), 6.0));
    for half in [0.0, PI] {
        canvas.arc(centre, radius, time * 1.4 + half, 0.7, 2.2, Paint::additive(color, 7.0));
    }
}

/// Draws a guide line whose colour passes from `near` to `far`.
pub(crate) fn guide(canvas: &mut Canvas, [from, to]: [Vec2; 2], [near, far]: [Color; 2], width: f32) {
    const PIECES: u8 = 6;
    // The round ends are pulled in, or they would overlap and show as dots.
    let cap = (to - from).normalize_or_zero() * width * 0.4;
    for piece in 0..PIECES {
        let (start, end) = (f32::from(piece) / f32::from(PIECES), f32::from(piece + 1) / f32::from(PIECES));
        let color = near.mixed(far, 0.3 + start * 1.5).faded(0.1 + 0.7 * end);
        canvas.stroke(
            from.lerp(to, start) + cap,
            from.lerp(to, end) - cap,
            width,
            Paint::additive(color, width * 2.0),
        );
    }
}

/// Draws an arrowhead. `way` runs from its back to its `tip`.
pub(crate) fn arrow(canvas: &mut Canvas, tip: Vec2, way: Vec2, color: Color) {
    let width = 0.8 + way.length() * 0.14;
    for side in [0.7, -0.7] {
        canvas.line(tip, tip - way + way.perp() * side, width, Paint::neon(color, width * 2.5));
    }
}

/// Draws a crooked spark, whose shape comes from `seed`.
pub(crate) fn lightning(canvas: &mut Canvas, [from, to]: [Vec2; 2], width: f32, color: Color, seed: u32) {
    const PIECES: u32 = 7;
    let point = |nth: u32| {
        let along = nth as f32 / PIECES as f32;
        from.lerp(to, along) + (to - from).perp() * (noise(seed, nth) - 0.5) * 0.26 * (along * PI).sin()
    };
    for nth in 0..PIECES {
        canvas.stroke(point(nth), point(nth + 1), width, Paint::additive(color, width * 5.0));
    }
}
