//! Skies, hills and rocks, which several games and the menus draw.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::noise;
use crate::gfx::{Canvas, Paint, Tint, palette};

/// Draws clouds of colour with stars in front. `tint` is the colour of the larger cloud.
pub(crate) fn draw_sky(canvas: &mut Canvas, rect: Rect, tint: Color, time: f32) {
    draw_clouds(canvas, rect, &[(vec2(0.2, 0.15), tint, 0.2), (vec2(0.88, 0.92), palette::PINK, 0.11)]);
    draw_stars(canvas, rect, time);
}

/// Fills `rect` with night and clouds of colour. A cloud is its place from 0 to 1, its colour and its strength.
pub(crate) fn draw_clouds(canvas: &mut Canvas, rect: Rect, clouds: &[(Vec2, Color, f32)]) {
    const CELLS: usize = 10;
    canvas.mesh(CELLS, CELLS, |column, row| {
        let place = vec2(column as f32, row as f32) / CELLS as f32;
        let color = clouds.iter().fold(palette::NIGHT, |color, &(centre, cloud, strength)| {
            color.mixed(cloud, strength * (-3.4 * place.distance_squared(centre)).exp())
        });
        (rect.point() + place * rect.size(), color)
    });
}

/// Draws stars that twinkle and drift.
pub(crate) fn draw_stars(canvas: &mut Canvas, rect: Rect, time: f32) {
    for star in 0..star_count(rect) {
        let nearness = noise(star, 2).powi(3);
        let place = vec2(noise(star, 0) + time * 0.003 * nearness, noise(star, 1)).fract();
        let twinkle = 0.8 + 0.2 * (time * (1.0 + 2.0 * noise(star, 3)) + star as f32).sin();
        let color = palette::MUTED.faded((0.25 + 0.55 * nearness) * twinkle);
        canvas.disc(rect.point() + place * rect.size(), 0.45 + 0.6 * nearness, Paint::additive(color, 0.0));
    }
}

/// How many stars fill `rect` without crowding it.
pub(crate) fn star_count(rect: Rect) -> u32 {
    ((rect.w * rect.h / 400.0) as u32).min(140)
}

/// How large to draw the loose things of a landscape, such as clouds. It is 1 on a screen, and less on a card.
pub(crate) fn detail_scale(rect: Rect) -> f32 {
    (rect.size().min_element() / 330.0).min(1.0)
}

/// Draws rocks that drift across `rect`, and come back at the other side.
pub(crate) fn draw_drifting_rocks(canvas: &mut Canvas, rect: Rect, time: f32) {
    const ROCKS: u32 = 12;
    const CORNERS: u32 = 11;
    let scale = detail_scale(rect);
    for rock in 0..ROCKS {
        let size = 14.0 + 52.0 * (rock as f32 / ROCKS as f32).powi(2);
        let velocity = Vec2::from_angle(noise(rock, 4) * TAU) * (6.0 + 12.0 * noise(rock, 5)) * scale.sqrt();
        let margin = size * scale * 1.4;
        let span = rect.size() + 2.0 * margin;
        let offset =
            (vec2(noise(rock, 6), noise(rock, 7)) * span + velocity * time).rem_euclid(span) - margin;
        let turn = time * (noise(rock, 8) - 0.5) * 0.6;
        let corners: [Vec2; CORNERS as usize] = std::array::from_fn(|corner| {
            let reach = size * scale * (1.1 - 0.38 * noise(rock * CORNERS + corner as u32, 9).powi(2));
            Vec2::from_angle(turn + TAU * corner as f32 / CORNERS as f32) * reach
        });
        let color = palette::hue(0.55 + 0.35 * noise(rock, 10)).faded(0.35 + size / 160.0);
        draw_rock(canvas, rect.point() + offset, &corners, 1.0 + size * scale / 80.0, color);
    }
}

/// Draws rolling hills from the top of `rect` down to `foot`, scrolled `scroll` to the right.
pub(crate) fn draw_hills(canvas: &mut Canvas, rect: Rect, foot: f32, scroll: f32, color: Color) {
    const STEP: f32 = 16.0;
    let ridge = |x: f32| {
        let along = (x + scroll) / (foot - rect.y).max(1.0);
        vec2(
            x,
            rect.y + (foot - rect.y) * (0.36 + 0.24 * (along * 0.9).sin() + 0.12 * (along * 2.1 + 1.0).sin()),
        )
    };
    for step in 0..(rect.w / STEP).ceil() as u32 {
        let [left, right] =
            [step, step + 1].map(|step| ridge((rect.x + step as f32 * STEP).min(rect.right())));
        canvas.gradient([left, right, vec2(right.x, foot), vec2(left.x, foot)].map(|corner| (corner, color)));
        canvas.line(left, right, 1.5, color);
    }
}

/// Draws a rock as a glowing outline round a dark, faceted body. `corners` are offsets from `centre`.
pub(crate) fn draw_rock(canvas: &mut Canvas, centre: Vec2, corners: &[Vec2], width: f32, color: Color) {
    let outline = || corners.iter().map(|&corner| centre + corner);
    let shade = |share| palette::NIGHT.mixed(color, share).faded(color.a);
    canvas.fan(centre, outline(), shade(0.04), shade(0.2));
    let ridge = || {
        corners.iter().step_by(3).enumerate().map(|(index, &corner)| (corner, [0.5, 0.3, 0.42][index % 3]))
    };
    if corners.len() > 7 {
        let facet = Paint::additive(color.faded(0.2), 0.0);
        canvas.polygon_outline(ridge().map(|(corner, depth)| centre + corner * depth), width * 0.5, facet);
        for (corner, depth) in ridge() {
            canvas.line(centre + corner * depth, centre + corner, width * 0.5, facet);
        }
    }
    canvas.polygon_outline(outline(), width, Paint::neon(color, width * 5.0));
}
