//! The arena's grid, with rocks adrift over it.

use macroquad::prelude::{Rect, Vec2, vec2};

use crate::{
    fx::{detail_scale, draw_clouds, draw_drifting_rocks, draw_stars},
    gfx::{Canvas, Tint, palette},
};

pub(super) fn draw(canvas: &mut Canvas, rect: Rect, time: f32) {
    draw_clouds(
        canvas,
        rect,
        &[(vec2(0.2, 0.15), palette::INDIGO, 0.42), (vec2(0.88, 0.92), palette::PINK, 0.22)],
    );
    let pitch = 14.0 + 40.0 * detail_scale(rect);
    for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        for line in 0..(rect.size().dot(along) / pitch).ceil() as u32 {
            let from = rect.point() + along * pitch * (line as f32 + 0.5);
            canvas.line(from, from + across * rect.size(), 1.0, palette::INDIGO.faded(0.22));
        }
    }
    draw_stars(canvas, rect, time);
    draw_drifting_rocks(canvas, rect, time);
}
