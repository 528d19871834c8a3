//! Draws the clouds and stars behind the arena. They slide by as the camera pans, and nearer ones slide faster.

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use crate::{
    fx::{noise, star_count},
    gfx::{Canvas, Paint, Tint, Viewport, palette},
};

/// The clouds are blended between the corners of this many cells each way.
const CELLS: usize = 16;

pub(super) fn draw(canvas: &mut Canvas, viewport: Viewport, color: Color, time: f32) {
    let (rect, panned) = (viewport.rect, viewport.direction_to_screen(viewport.focus));
    let corner = |column: usize, row: usize| {
        let offset = vec2(column as f32, row as f32) / CELLS as f32 * rect.size();
        let place = (offset + panned * 0.03) / rect.size().max_element() * 7.0;
        let [first, second] = [place, place.perp() + 4.0].map(|place| cloud(place, time * 0.06));
        let shade =
            palette::NIGHT.mixed(palette::INDIGO, 0.05 + 0.2 * second).mixed(color, 0.02 + 0.27 * first);
        (rect.point() + offset, shade)
    };
    let row = |row| std::array::from_fn::<_, { CELLS + 1 }, _>(|column| corner(column, row));
    let mut above = row(0);
    for below in (1..=CELLS).map(row) {
        (0..CELLS).for_each(|x| canvas.gradient([above[x], above[x + 1], below[x + 1], below[x]]));
        above = below;
    }
    for star in 0..star_count(rect) {
        let nearness = noise(star, 2).powi(3);
        let place = vec2(noise(star, 0), noise(star, 1)) * rect.size() - panned * (0.04 + 0.16 * nearness);
        let shade = color.mixed(palette::WHITE, 0.7).faded(0.25 + 0.45 * nearness);
        let paint = Paint::additive(shade, 5.0 * nearness);
        canvas.disc(rect.point() + place.rem_euclid(rect.size()), 0.45 + 0.6 * nearness, paint);
    }
}

/// How thick the cloud is at a place, from 0 to 1. Waves that bend each other make winding bands.
fn cloud(Vec2 { x, y }: Vec2, drift: f32) -> f32 {
    let band = (x * 0.7 + y * 0.9 + 1.3 * (y * 0.8 - x * 0.6 + drift).sin()).sin();
    let puffs = (x * 1.7 - drift).sin() * (y * 1.9 + x * 0.5).sin();
    (0.5 + 0.35 * band + 0.15 * puffs).powi(2)
}

/// Makes the window's edges glow red, which warns that shots hurt.
pub(super) fn draw_red_edges(canvas: &mut Canvas, window: Rect, opacity: f32) {
    let (red, clear) = (palette::RED.faded(opacity), palette::RED.faded(0.0));
    let (outer, depth) = (window.size() / 2.0, window.size().min_element() * 0.13);
    for from in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
        let (to, inner) = (from.perp(), outer - depth);
        let corners = [(from * outer, red), (to * outer, red), (to * inner, clear), (from * inner, clear)];
        canvas.gradient(corners.map(|(offset, color)| (window.center() + offset, color)));
    }
}
