//! Skies, hills and rocks, which several games and the menus draw.

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::noise;
use crate::gfx::{Canvas, Paint, Tint, palette};

/// Draws clouds of colour with stars in front. `tint` is the colour of the larger cloud.
pub(crate) fn draw_sky(canvas: &mut Canvas, rect: Rect, tint: Color, time: f32) {
    const CELLS: u32 = 10;
    let clouds = [(vec2(0.2, 0.15), tint, 0.2), (vec2(0.88, 0.92), palette::PINK, 0.11)];
    let corner = |column: u32, row: u32| {
        let place = vec2(column as f32, row as f32) / CELLS as f32;
        let color = clouds.iter().fold(palette::NIGHT, |color, &(centre, cloud, strength)| {
            color.mixed(cloud, strength * (-3.4 * place.distance_squared(centre)).exp())
        });
        (rect.point() + place * rect.size(), color)
    };
    for (x, y) in (0..CELLS * CELLS).map(|cell| (cell % CELLS, cell / CELLS)) {
        canvas.gradient([corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)]);
    }
    for star in 0..140 {
        let nearness = noise(star, 2).powi(3);
        let place = vec2(noise(star, 0) + time * 0.003 * nearness, noise(star, 1)).fract();
        let twinkle = 0.8 + 0.2 * (time * (1.0 + 2.0 * noise(star, 3)) + star as f32).sin();
        let color = palette::MUTED.faded((0.25 + 0.55 * nearness) * twinkle);
        canvas.disc(rect.point() + place * rect.size(), 0.45 + 0.6 * nearness, Paint::additive(color, 0.0));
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
