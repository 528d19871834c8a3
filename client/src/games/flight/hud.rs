//! The score, the energy bars, the radars and the status line.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::games::flight::{FULL_ENERGY, SPACE_SIZE, Ship, View};

use super::{
    FlightVariant, art, help,
    scene::{FlightScene, Pane},
};
use crate::{
    gfx::{Align, Canvas, Lettering, Paint, Text, Tint, across_wrap, around, palette},
    stage::{px, scoreline},
    ui::{Layout, Ui},
    wording::count,
};

const HINT_TICKS: u32 = 270;
/// At this energy or below, the next hit takes all that is left.
const LOW_ENERGY: u16 = 300;
/// How far the two radars see.
const RADAR_REACHES: [(f32, &str); 2] = [(750.0, "Near"), (2000.0, "Far")];

/// Draws the HUD, and returns the place that it left for the menu's button.
pub(super) fn draw(ui: &mut Ui, area: Rect, scene: &FlightScene, panes: &[Pane]) -> Rect {
    let FlightScene { variant, view, roster, .. } = *scene;
    let [button, between] = scoreline::draw(&mut ui.canvas, area, view.score, roster);
    let [upper, lower] = between.two_lines();
    ui.canvas.letter(
        &variant.level(view.level),
        upper,
        Lettering::new(11.0, palette::WHITE).align(Align::Right),
    );
    ui.canvas.text(&tasks(scene), lower, Text::SMALL.align(Align::Right));
    for pane in panes {
        let rect = pane.viewport.rect;
        if panes.len() > 1 {
            ui.canvas.border(rect.inset(1.0, 1.0), 8.0, 1.5, palette::seat(pane.owner.seat).faded(0.6));
        }
        let top = if rect.y < button.bottom() { button.bottom() + 8.0 } else { rect.y + 10.0 };
        draw_energy(
            &mut ui.canvas,
            Rect::new(rect.x + 10.0, top, (rect.w * 0.45).min(210.0), 12.0),
            pane.owner,
        );
        let radius = (rect.size().min_element() * 0.1).clamp(26.0, 44.0);
        for (nth, (reach, label)) in
            RADAR_REACHES.into_iter().rev().enumerate().filter(|_| variant == FlightVariant::Hoshi)
        {
            let centre = vec2(rect.right() - (radius + 5.0) * (2 * nth + 1) as f32 - 3.0, top + radius);
            draw_radar(&mut ui.canvas, (centre, radius), view, px(pane.followed.pos), reach);
            let caption = around(centre + Vec2::Y * (radius + 9.0), 60.0, 12.0);
            ui.canvas.letter(label, caption, Lettering::new(6.5, palette::MUTED));
        }
        if !pane.owner.is_flying && pane.followed.is_flying {
            let line = format!("Back when the {} is cleared", variant.pick("sector", "wave"));
            ui.text_pill(&line, around(rect.center() + Vec2::Y * rect.h * 0.2, rect.w - 16.0, 30.0));
        }
    }
    let banner = around(area.center() - Vec2::Y * area.h * 0.2, area.w - 40.0, 40.0);
    if view.lull > 0 {
        let style = Lettering::new(22.0, palette::GREEN.faded(f32::from(view.lull) / 20.0)).glowing();
        ui.canvas.letter(&format!("{} clear", variant.level(view.level)), banner, style);
    }
    if view.ticks < HINT_TICKS && roster.solo().is_some() {
        let hint = help::hint(ui);
        ui.text_pill(&hint, around(area.center() + Vec2::Y * area.h * 0.2, area.w - 16.0, 30.0));
    }
    button
}

fn draw_energy(canvas: &mut Canvas, bar: Rect, ship: &Ship) {
    let color = if ship.energy <= LOW_ENERGY { palette::RED } else { palette::seat(ship.seat) };
    let full = Rect { w: bar.w * f32::from(ship.energy) / f32::from(FULL_ENERGY), ..bar };
    canvas.panel(bar, 6.0, palette::EDGE.faded(0.5));
    canvas.panel(full, (full.w / 2.0).min(6.0), Paint::neon(color, 5.0));
    let (label, color) =
        if ship.energy == 0 { ("No shield!", palette::RED) } else { ("Energy", palette::MUTED) };
    canvas.letter(label, bar.offset(vec2(2.0, 16.0)), Lettering::new(7.0, color).align(Align::Left));
}

/// Draws a radar with north at the top. Whatever is further than `reach` from `eye` shows on its rim.
pub(super) fn draw_radar(
    canvas: &mut Canvas,
    (centre, radius): (Vec2, f32),
    view: &View,
    eye: Vec2,
    reach: f32,
) {
    canvas.disc(centre, radius, palette::NIGHT.faded(0.7));
    canvas.ring(centre, radius, 1.2, palette::EDGE);
    canvas.ring(centre, radius / 2.0, 0.8, palette::EDGE.faded(0.6));
    let nodes = view.nodes.iter().map(|node| (node.pos, art::NODE));
    let enemies = view.enemies.iter().map(|enemy| (enemy.pos, art::color(enemy.breed)));
    for (pos, color) in
        nodes.chain(enemies).chain(view.flying().map(|ship| (ship.pos, palette::seat(ship.seat))))
    {
        let offset = across_wrap(px(pos) - eye, px(SPACE_SIZE)) / reach;
        let size = if offset.length() > 1.0 { 0.9 } else { 1.2 + radius / 45.0 };
        canvas.disc(centre + offset.clamp_length_max(1.0) * radius, size, Paint::additive(color, size * 1.5));
    }
}

fn tasks(FlightScene { variant, view, .. }: &FlightScene) -> String {
    let enemies = count(view.enemies.len() as u32, "foe");
    variant.pick(format!("{enemies} · {}", count(view.nodes.len() as u32, "node")), enemies)
}

pub(super) fn describe(scene: &FlightScene, ship: &Ship) -> String {
    let state = match ship.energy {
        _ if !ship.is_flying => " Destroyed.",
        0..=LOW_ENERGY => " Energy is low.",
        _ => "",
    };
    let (level, score) =
        (scene.variant.level(scene.view.level), scoreline::describe(scene.view.score, scene.roster));
    format!("{level}: {}. {score}{state}", tasks(scene))
}
