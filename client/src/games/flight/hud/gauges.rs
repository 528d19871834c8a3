//! The gauges of one ship and of its level. Each takes its room off the top of a column.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::games::flight::{
    Breed, FULL_ALARM, FULL_ENERGY, Multiplier, Power, Ship, Upgrade, View,
};

use crate::{
    games::flight::{art, words},
    gfx::{Align, Canvas, Lettering, Paint, Tint, palette},
    ui::Layout,
    wording::count,
};

/// At this energy or below, a ship has few hits left in it.
pub(super) const LOW_ENERGY: u16 = 300;

/// Draws a bar that is filled from the left by `share`.
fn bar(canvas: &mut Canvas, rect: Rect, share: f32, color: Color) {
    let full = Rect { w: rect.w * share.clamp(0.0, 1.0), ..rect };
    canvas.panel(rect, rect.h / 2.0, palette::EDGE.faded(0.8));
    if share > 0.0 {
        canvas.panel(full, full.size().min_element() / 2.0, Paint::neon(color, 5.0));
    }
}

/// Splits a row into the place of a label, and that of a thin bar under it.
fn labelled_meter(row: Rect) -> [Rect; 2] {
    [Rect { h: 12.0, ..row }, Rect { y: row.y + 16.0, h: 7.0, ..row }]
}

pub(super) fn energy(canvas: &mut Canvas, column: &mut Rect, ship: &Ship) {
    let color = if ship.energy <= LOW_ENERGY { palette::RED } else { palette::seat(ship.seat) };
    let rect = column.cut_top(14.0);
    bar(canvas, rect, f32::from(ship.energy) / f32::from(FULL_ENERGY), color);
    let (label, color) = match ship.energy {
        0 => ("No shield!", palette::RED),
        1..=LOW_ENERGY => ("Energy", palette::WHITE),
        _ => ("Energy", palette::NIGHT),
    };
    canvas.letter(label, rect.inset(8.0, 0.0), Lettering::new(7.0, color).align(Align::Left));
}

/// Draws the three systems in a row. The one that has the power is lit and named.
pub(super) fn power(canvas: &mut Canvas, column: &mut Rect, chosen: Power) {
    let mut row = column.cut_top(26.0);
    for power in Power::ALL {
        let (name, color) = (words::power(power).0, art::power_color(power));
        let style = Lettering::new(8.5, color).align(Align::Left);
        let is_chosen = power == chosen;
        let mut chip = row.cut_left(if is_chosen { 38.0 + style.width(name) } else { 26.0 });
        let mark = canvas.mark();
        if is_chosen {
            canvas.panel(chip, 13.0, palette::NIGHT.mixed(color, 0.16).faded(0.85));
        }
        art::power_icon(canvas, power, chip.cut_left(26.0).center(), 12.0);
        if is_chosen {
            canvas.letter(name, chip.offset(vec2(-4.0, 0.0)), style);
        }
        canvas.fade_since(mark, if is_chosen { 1.0 } else { 0.4 });
    }
}

/// Draws an icon for each upgrade that the ship has, with a dot for each rank.
pub(super) fn upgrades(canvas: &mut Canvas, column: &mut Rect, ship: &Ship) {
    let held = Upgrade::ALL.into_iter().filter(|&upgrade| ship.upgrades.rank(upgrade) > 0);
    let pitch = (column.w / held.clone().count() as f32).min(25.0);
    let row = if held.clone().next().is_some() { column.cut_top(24.0) } else { return };
    for (nth, upgrade) in held.enumerate() {
        let (centre, rank) =
            (row.point() + vec2(pitch * (nth as f32 + 0.5), 10.0), ship.upgrades.rank(upgrade));
        art::upgrade_icon(canvas, upgrade, centre, pitch * 0.44);
        for dot in 0..rank {
            let along = 5.0 * (f32::from(dot) - f32::from(rank - 1) / 2.0);
            canvas.disc(centre + vec2(along, 15.0), 1.6, art::upgrade_color(upgrade));
        }
    }
}

pub(super) fn multiplier(canvas: &mut Canvas, column: &mut Rect, multiplier: Multiplier) {
    let heat = f32::from(multiplier.times - 1) / 7.0;
    let color = palette::WHITE.mixed(palette::GOLD, heat * 3.0).mixed(palette::ORANGE, heat * 2.0 - 1.0);
    let mut row = column.cut_top(26.0);
    let style = Lettering::new(18.0 + 6.0 * heat, color).align(Align::Right).glowing();
    canvas.letter(&format!("×{}", multiplier.times), row.cut_right(46.0), style);
    let [words, meter] = labelled_meter(row);
    let (label, tint) =
        if multiplier.is_rising { ("Close!", palette::GOLD) } else { ("Fly close", palette::MUTED) };
    canvas.letter(label, words, Lettering::new(7.0, tint).align(Align::Right));
    bar(canvas, meter, f32::from(multiplier.progress) / 100.0, tint);
}

pub(super) fn alarm(canvas: &mut Canvas, column: &mut Rect, alarm: u8) {
    let mut row = column.cut_top(14.0);
    let color = palette::GOLD.mixed(palette::RED, f32::from(alarm) / 3.0);
    let pips = row.cut_right(13.0 * f32::from(FULL_ALARM));
    for nth in 0..FULL_ALARM {
        let pip = Rect { x: pips.x + 13.0 * f32::from(nth) + 3.0, w: 10.0, ..pips };
        canvas.panel(
            pip,
            3.0,
            if nth < alarm { Paint::neon(color, 5.0) } else { palette::MUTED.faded(0.35).into() },
        );
    }
    let style = Lettering::new(8.0, if alarm == 0 { palette::MUTED } else { color });
    canvas.letter("Alarm", row.offset(Vec2::X * 4.0), style.align(Align::Right));
}

/// Draws a bar for each part of a mothership, and then one for its core.
pub(super) fn boss(canvas: &mut Canvas, column: &mut Rect, view: &View) {
    let Some(boss) = view.enemies.iter().find(|enemy| enemy.breed == Breed::Mothership) else { return };
    let parts: Vec<_> = view.enemies.iter().filter(|part| part.host == Some(boss.id)).collect();
    let (label, color, targets, slots) = match parts.len() {
        0 => ("Core".into(), palette::RED, vec![boss], 1),
        left => (count(left as u32, "part"), palette::VIOLET, parts, left.max(6)),
    };
    let [words, meter] = labelled_meter(column.cut_top(26.0));
    canvas.letter(&format!("Boss · {label}"), words, Lettering::new(7.5, color).align(Align::Right));
    let pitch = meter.w / slots as f32;
    for (nth, target) in targets.into_iter().enumerate() {
        let slot = Rect { x: meter.right() - pitch * (nth + 1) as f32 + 3.0, w: pitch - 3.0, ..meter };
        bar(canvas, slot, f32::from(target.health) / f32::from(target.full_health.max(1)), color);
    }
}
