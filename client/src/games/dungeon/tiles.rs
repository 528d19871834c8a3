//! The stone of a floor, and the things that stand on it.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::games::dungeon::{Enemy, EnemyKind, Item, ItemKind};

use super::looks::Thing;
use crate::{
    fx::noise,
    gfx::{Canvas, Lettering, Paint, Tint, around, palette},
    ui::Layout,
};

/// The warm colour of the light that the player carries.
const TORCH: Color = Color::from_hex(0xffb869);

/// Draws a flagstone. `light` is from 0 to 1, and `seed` varies its shade.
pub(super) fn flagstone(canvas: &mut Canvas, cell: Rect, stone: Color, light: f32, seed: u32) {
    let color = palette::NIGHT.mixed(stone, 0.07 + 0.04 * noise(seed, 0)).mixed(TORCH, 0.17 * light);
    canvas.panel(cell.inset(cell.w * 0.025, cell.w * 0.025), cell.w * 0.08, color);
    canvas.disc(cell.center(), cell.w * 0.025 + 0.3, palette::MUTED.faded(0.2 + 0.3 * light));
}

/// Draws a block of masonry. It shows a front of bricks unless another wall stands before it.
pub(super) fn wall(canvas: &mut Canvas, cell: Rect, stone: Color, light: f32, seed: u32, shows_front: bool) {
    let shade = |share: f32| {
        palette::NIGHT.mixed(stone.mixed(palette::MUTED, 0.45), share).mixed(TORCH, 0.3 * light * share)
    };
    let top = Rect { h: cell.h * if shows_front { 0.6 } else { 1.0 }, ..cell };
    canvas.fill_rect(cell, shade(0.14));
    let gap = cell.w * 0.025;
    canvas.panel(top.inset(gap, gap), cell.w * 0.07, shade(0.42 + 0.07 * noise(seed, 1) + 0.2 * light));
    canvas.fill_rect(
        Rect::new(top.x + 3.0 * gap, top.y + gap, top.w - 6.0 * gap, gap * 1.6),
        shade(0.62 + 0.2 * light),
    );
    if !shows_front {
        return;
    }
    for (row, joints) in [&[0.0, 0.5, 1.0][..], &[0.0, 0.25, 0.75, 1.0]].into_iter().enumerate() {
        for (nth, ends) in (0..).zip(joints.windows(2)) {
            let y = top.bottom() + cell.h * 0.2 * row as f32;
            let brick = Rect::new(cell.x + cell.w * ends[0], y, cell.w * (ends[1] - ends[0]), cell.h * 0.2);
            let tone = 0.27 - 0.05 * row as f32 + 0.06 * noise(seed, 2 + nth) + 0.16 * light;
            canvas.fill_rect(brick.inset(gap * 0.6, gap * 0.6), shade(tone));
        }
    }
}

pub(super) fn door(canvas: &mut Canvas, cell: Rect) {
    let wood = Color::from_hex(0x6b4126);
    canvas.panel(cell.inset(cell.w * 0.04, cell.w * 0.04), cell.w * 0.14, wood);
    for share in [0.3, 0.7] {
        let x = cell.x + cell.w * share;
        canvas.line(vec2(x, cell.y + 3.0), vec2(x, cell.bottom() - 3.0), 1.0, palette::NIGHT.faded(0.5));
    }
    Thing::Door.draw(canvas, cell.center(), cell.w * 0.8);
}

/// Marks a cell that enemies will strike.
pub(super) fn threat(canvas: &mut Canvas, cell: Rect) {
    let tile = cell.inset(cell.w * 0.05, cell.w * 0.05);
    canvas.panel(tile, cell.w * 0.1, palette::RED.faded(0.22));
    // The stripes show the danger on any colour of floor, and to eyes that do not see red.
    for share in [0.5, 0.95] {
        let along = tile.w * share;
        for (corner, way) in [(tile.point(), 1.0), (tile.point() + tile.size(), -1.0)] {
            canvas.line(
                corner + Vec2::X * along * way,
                corner + Vec2::Y * along * way,
                1.2,
                palette::RED.faded(0.35),
            );
        }
    }
}

/// Outlines a cell that the player can step into, strike or wait in, with the health that this would cost.
pub(super) fn harm(canvas: &mut Canvas, cell: Rect, damage: u8) {
    canvas.border(cell.inset(cell.w * 0.05, cell.w * 0.05), cell.w * 0.1, 1.2, palette::RED.faded(0.8));
    let plate = around(cell.point() + cell.w * vec2(0.27, 0.2), cell.w * 0.5, cell.w * 0.34);
    canvas.panel(plate, cell.w * 0.1, palette::NIGHT.mixed(palette::RED, 0.55));
    canvas.letter(&format!("-{damage}"), plate, Lettering::new(cell.w * 0.2, palette::WHITE));
}

pub(super) fn goal(canvas: &mut Canvas, centre: Vec2, size: f32, time: f32) {
    canvas.disc(
        centre,
        0.0,
        Paint::additive(palette::GOLD.faded(0.6 + 0.25 * (time * 3.0).sin()), size * 1.7),
    );
    for (share, shade) in [(0.9, 0.4), (0.72, 0.22), (0.54, 0.06)] {
        canvas.panel(
            around(centre, size * share, size * share),
            size * 0.08,
            palette::NIGHT.mixed(palette::GOLD, shade),
        );
    }
    Thing::Goal.draw(canvas, centre, size);
}

pub(super) fn item(canvas: &mut Canvas, item: &Item, centre: Vec2, size: f32) {
    Thing::Item(item.kind).draw(canvas, centre, size);
    match item.kind {
        ItemKind::Health => badge(canvas, item.value.into(), centre, size, palette::GREEN),
        ItemKind::Gold => badge(canvas, 10 * u32::from(item.value), centre, size, palette::GOLD),
        _ => {}
    }
}

/// Draws an enemy on a dark token, with its health as dots above it and its strength in a corner.
pub(super) fn enemy(canvas: &mut Canvas, enemy: &Enemy, centre: Vec2, size: f32, is_frozen: bool) {
    let (thing, mark) = (Thing::Enemy(enemy.kind), canvas.mark());
    let color = if is_frozen { palette::CYAN } else { thing.look().color };
    let (token, rounding) = (
        around(centre, size * 0.84, size * 0.84),
        size * if enemy.kind == EnemyKind::Guard { 0.1 } else { 0.42 },
    );
    canvas.panel(token, rounding, palette::NIGHT.mixed(color, if is_frozen { 0.4 } else { 0.14 }));
    canvas.border(token, rounding, 1.3, Paint::neon(color.faded(0.8), size * 0.1));
    thing.draw(canvas, centre, size * 0.85);
    canvas.fade_since(mark, if enemy.is_resting { 0.62 } else { 1.0 });
    let pitch = (size * 0.17).min(size * 0.9 / f32::from(enemy.health));
    for dot in 0..enemy.health {
        let at = centre + vec2(pitch * (f32::from(dot) - f32::from(enemy.health - 1) / 2.0), size * -0.42);
        canvas.disc(at, size * 0.08, palette::NIGHT);
        canvas.disc(at, size * 0.055, palette::WHITE);
    }
    if enemy.is_resting && enemy.kind == EnemyKind::Chaser {
        canvas.letter(
            "z",
            around(centre + size * vec2(-0.34, -0.2), size, 0.0),
            Lettering::new(size * 0.2, palette::WHITE),
        );
    }
    badge(canvas, enemy.strength.into(), centre, size, palette::RED);
}

/// Draws a number at the lower right of a cell.
fn badge(canvas: &mut Canvas, number: u32, centre: Vec2, size: f32, color: Color) {
    let (digits, style) = (number.to_string(), Lettering::new((size * 0.19).max(5.5), palette::WHITE));
    let width = (style.width(&digits) + size * 0.16).max(size * 0.34);
    let plate = around(centre + vec2(size * 0.48 - width / 2.0, size * 0.32), width, size * 0.33);
    canvas.panel(plate, size * 0.15, palette::NIGHT.mixed(color, 0.38));
    canvas.letter(&digits, plate, style);
}
