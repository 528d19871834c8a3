//! An endless floor of walls and glyphs, lit by a torch that wanders over it.

use macroquad::prelude::{Rect, vec2};

use super::{looks::draw_glyph, tiles};
use crate::{
    fx::noise,
    gfx::{Canvas, Tint, around, palette},
};

/// The side of a cell. The poster uses it too, so that its cells lie on the landscape's.
pub(super) fn cell_size(rect: Rect) -> f32 {
    (rect.w / 6.0).min(rect.h / 3.8).min(60.0).floor().max(8.0)
}

pub(super) fn draw(canvas: &mut Canvas, rect: Rect, time: f32) {
    canvas.vertical_gradient(rect, palette::NIGHT, palette::NIGHT.mixed(palette::VIOLET, 0.12));
    let size = cell_size(rect);
    let reach = (rect.size() / size / 2.0).round().as_ivec2();
    let torch = rect.center() + vec2((time * 0.21).sin(), (time * 0.17).cos()) * rect.size() * 0.45;
    for (x, y) in (-reach.y..=reach.y).flat_map(|y| (-reach.x..=reach.x).map(move |x| (x, y))) {
        let centre = rect.center() + vec2(x as f32, y as f32) * size;
        let light = (1.0 - centre.distance(torch) / (size * 8.0)).max(0.0).powi(2);
        let (tile, cell) = (around(centre, size, size), (x * 101 + y).cast_unsigned());
        let (kind, mark) = (noise(cell, 0), canvas.mark());
        if kind < 0.3 {
            tiles::wall(canvas, tile, palette::VIOLET, light, cell, noise(cell.wrapping_add(1), 0) >= 0.3);
            canvas.fade_since(mark, 0.6);
            continue;
        }
        tiles::flagstone(canvas, tile, palette::VIOLET, light, cell);
        let glow = 0.4 + 0.1 * (time * 1.5 + kind * 400.0).sin() + 0.3 * light;
        match kind {
            ..0.35 => draw_glyph(canvas, '&', centre, size, palette::RED.faded(glow)),
            ..0.4 => draw_glyph(canvas, '*', centre, size, palette::GREEN.faded(glow)),
            _ => {}
        }
    }
}
