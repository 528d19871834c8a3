//! The radars of Hoshi's first revision, which also preview a level.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::games::flight::{SPACE_SIZE, View};

use crate::{
    games::flight::art,
    gfx::{Canvas, Lettering, Paint, Tint, across_wrap, around, palette},
    stage::px,
};

/// How far the two radars see.
const REACHES: [(f32, &str); 2] = [(750.0, "Near"), (2000.0, "Far")];

/// Draws both radars in the top right corner of `rect`.
pub(super) fn draw_pair(canvas: &mut Canvas, rect: Rect, view: &View, eye: Vec2) {
    let radius = (rect.size().min_element() * 0.1).clamp(26.0, 44.0);
    for (nth, (reach, label)) in REACHES.into_iter().rev().enumerate() {
        let centre = vec2(rect.right() - radius - 2.0 * (radius + 5.0) * nth as f32, rect.y + radius);
        draw(canvas, (centre, radius), view, eye, reach);
        let caption = around(centre + Vec2::Y * (radius + 9.0), 60.0, 12.0);
        canvas.letter(label, caption, Lettering::new(6.5, palette::MUTED));
    }
}

/// Draws a radar with north at the top. Whatever is further than `reach` from `eye` shows on its rim.
pub(in crate::games::flight) fn draw(
    canvas: &mut Canvas,
    (centre, radius): (Vec2, f32),
    view: &View,
    eye: Vec2,
    reach: f32,
) {
    canvas.disc(centre, radius, palette::NIGHT.faded(0.7));
    canvas.ring(centre, radius, 1.2, palette::EDGE);
    canvas.ring(centre, radius / 2.0, 0.8, palette::EDGE.faded(0.6));
    let enemies = view.enemies.iter().map(|enemy| (enemy.pos, art::color(enemy.breed)));
    let blips = enemies
        .chain(view.nodes.iter().map(|node| (node.pos, art::NODE)))
        .chain(view.gate.map(|gate| (gate.pos, art::GATE)))
        .chain(view.flying().map(|ship| (ship.pos, palette::seat(ship.seat))));
    for (pos, color) in blips {
        let offset = across_wrap(px(pos) - eye, px(SPACE_SIZE)) / reach;
        let size = if offset.length() > 1.0 { 0.9 } else { 1.2 + radius / 45.0 };
        canvas.disc(centre + offset.clamp_length_max(1.0) * radius, size, Paint::additive(color, size * 1.5));
    }
}
