//! Planets far from the battle, each with a shot in orbit.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::Seat;

use super::{art, terrain::draw_planet};
use crate::{
    fx::{detail_scale, draw_clouds, draw_stars},
    gfx::{Canvas, Tint, Viewport, palette},
};

/// Each planet's place from 0 to 1, its radius, and which of the planets' colours it has.
const PLANETS: [(Vec2, f32, usize); 3] =
    [(vec2(0.02, 1.04), 150.0, 2), (vec2(1.01, -0.03), 105.0, 4), (vec2(0.86, 1.06), 62.0, 3)];
const TRAIL_DOTS: u8 = 22;
/// The planets are dimmed, so that they stay behind the poster's.
const DISTANT: Color = Color::new(0.6, 0.6, 0.68, 1.0);

pub(super) fn draw(canvas: &mut Canvas, rect: Rect, time: f32) {
    draw_clouds(
        canvas,
        rect,
        &[(vec2(0.9, 0.1), palette::INDIGO, 0.4), (vec2(0.1, 1.0), palette::ORANGE, 0.22)],
    );
    draw_stars(canvas, rect, time);
    let (scale, mark) = (detail_scale(rect) * (rect.h / 400.0).clamp(1.0, 1.25), canvas.mark());
    for (seat, (place, radius, color)) in (0..).map(Seat).zip(PLANETS) {
        let viewport = Viewport::camera(rect, Vec2::ZERO, scale, Vec2::X);
        let centre = (place - 0.5) * rect.size() / scale;
        draw_planet(canvas, viewport, centre, radius, color);
        let orbit = |dot: u8| {
            let angle = (time * 45.0 - f32::from(dot) * 14.0) / radius + 3.0;
            viewport.to_screen(centre + Vec2::from_angle(angle) * radius * vec2(1.6, 1.35))
        };
        for dot in 1..TRAIL_DOTS {
            let faded = palette::seat(seat).faded(1.0 - f32::from(dot) / f32::from(TRAIL_DOTS));
            canvas.disc(orbit(dot), 0.5 + scale, faded);
        }
        art::shot(canvas, orbit(0), 1.0 + 2.5 * scale, palette::seat(seat));
    }
    canvas.tint_since(mark, DISTANT);
}
