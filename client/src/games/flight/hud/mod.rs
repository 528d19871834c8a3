//! All that is drawn over the fight, and the status line.

mod gauges;
mod notices;
pub(super) mod radar;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    TICKS_PER_SECOND,
    games::flight::{Ship, View},
};

pub(super) use self::notices::Notices;
use super::{
    FlightVariant, help,
    pace::Pace,
    scene::{FlightScene, Pane},
    words,
};
use crate::{
    gfx::{Align, Lettering, Text, Tint, around, palette},
    input::Device,
    roster::ViewMode,
    stage::{px, scoreline},
    ui::{Layout, TARGET, Ui},
    wording::{clock, count},
};

/// Each hint at the start of a run shows for this long.
const HINT_TICKS: u32 = 270;
/// The clock turns red with this many seconds left.
const FEW_SECONDS: u32 = 10;

/// Draws the HUD, and returns the place that it left for the menu's button.
pub(super) fn draw(
    ui: &mut Ui,
    area: Rect,
    scene: &FlightScene,
    panes: &[Pane],
    notices: Option<&Notices>,
    pace: Option<&Pace>,
) -> Rect {
    let FlightScene { variant, view, roster, .. } = *scene;
    let shade = Rect { h: area.y - ui.screen.y + 120.0, ..ui.screen };
    ui.canvas.vertical_gradient(shade, palette::NIGHT.faded(0.6), palette::NIGHT.faded(0.0));
    let [button, between] = scoreline::draw(&mut ui.canvas, area, view.score, roster);
    let [mut upper, lower] = between.two_lines();
    if let Some(seconds) = seconds_left(view) {
        let color = if seconds <= FEW_SECONDS { palette::RED } else { palette::GOLD };
        ui.canvas.letter(
            &clock(seconds),
            upper.cut_right(40.0),
            Lettering::new(11.0, color).align(Align::Right),
        );
    }
    ui.canvas.letter(
        &variant.level(view.level),
        upper,
        Lettering::new(11.0, palette::WHITE).align(Align::Right),
    );
    ui.canvas.text(&task(scene), lower, Text::SMALL.align(Align::Right));
    for (nth, pane) in panes.iter().enumerate() {
        let rect = pane.viewport.rect;
        if panes.len() > 1 {
            ui.canvas.border(rect.inset(1.0, 1.0), 8.0, 1.5, palette::seat(pane.owner.seat).faded(0.6));
        }
        let top = if rect.y < button.bottom() { button.bottom() + 8.0 } else { rect.y + 10.0 };
        draw_pane(ui, Rect { y: top, ..rect.inset(10.0, 0.0) }, scene, pane, pace.filter(|_| nth == 0));
        if !pane.owner.is_flying && pane.followed.is_flying {
            let line = variant.pick("Back in the next sector", "Back when the wave is cleared");
            ui.text_pill(line, around(rect.center() + Vec2::Y * rect.h * 0.2, rect.w - 16.0, 30.0));
        }
    }
    // On an upright phone the gauges fill the width and the thumbs the bottom, so words go between them.
    let across = area.inset(10.0, 0.0);
    let [headline, tip, hint_line] = if ui.is_tall() {
        [button.bottom() + 92.0, area.bottom() - 282.0, area.bottom() - 228.0]
    } else {
        [button.bottom() + 8.0, area.bottom() - 58.0, area.bottom() - 96.0]
    };
    // A split screen has gauges all along its top.
    let headline = if panes.len() > 1 { area.center().y - 56.0 } else { headline };
    if let Some(notices) = notices {
        notices.draw(&mut ui.canvas, [headline, tip].map(|y| Rect { y, ..across }), scene.time);
    }
    if roster.solo().is_some() {
        let hint = hint(ui, scene);
        ui.text_pill(&hint, Rect { y: hint_line, h: 30.0, ..across });
    }
    button
}

/// Draws a ship's gauges down the left of `rect`, and its level's down the right.
fn draw_pane(ui: &mut Ui, mut rect: Rect, scene: &FlightScene, pane: &Pane, pace: Option<&Pace>) {
    let (view, ship, canvas) = (scene.view, pane.owner, &mut ui.canvas);
    let mut left = rect.cut_left((rect.w * 0.5).min(210.0));
    if scene.roster.mode == ViewMode::Replay {
        // The button that races the replay is here.
        rect.cut_top(TARGET);
    }
    if scene.variant == FlightVariant::Hoshi && ship.multiplier.is_none() {
        radar::draw_pair(canvas, rect, view, px(pane.followed.pos));
    }
    let mut right = rect.cut_right(rect.w.min(140.0));
    gauges::energy(canvas, &mut left, ship);
    if let Some(power) = ship.power {
        gauges::power(canvas, &mut left, power);
        gauges::alarm(canvas, &mut right, view.alarm);
    }
    gauges::upgrades(canvas, &mut left, ship);
    if let Some(multiplier) = ship.multiplier {
        gauges::multiplier(canvas, &mut right, multiplier);
    }
    gauges::boss(canvas, &mut right, view);
    if let Some(pace) = pace {
        pace.draw(canvas, left.cut_top(16.0), view.score);
    }
}

/// Names the controls at the start of a run: first how to fly, and then how to shift the power.
fn hint(ui: &Ui, FlightScene { view, .. }: &FlightScene) -> String {
    let [.., shift] = ui.main_bindings(ui.input.device.controller());
    let shift = if ui.input.device == Device::Touch { "Power" } else { &shift };
    match view.ticks / HINT_TICKS {
        0 => help::hint(ui),
        1 if view.gate.is_some() => format!("{shift} shifts to guns, shields or engines"),
        _ => String::new(),
    }
}

fn seconds_left(view: &View) -> Option<u32> {
    view.ticks_left.map(|ticks| u32::from(ticks).div_ceil(TICKS_PER_SECOND))
}

/// Says what is left to do in this level.
fn task(FlightScene { variant, view, .. }: &FlightScene) -> String {
    let present = view.enemies.iter().filter(|enemy| !enemy.breed.is_ordnance()).count() as u32;
    let enemies = count(present + u32::from(view.reserves), "foe");
    match view.gate.map(|gate| gate.nodes_needed) {
        Some(0) => "Run for the gate".into(),
        Some(nodes) => format!("Take {}", count(nodes, "node")),
        None => variant.pick(format!("{enemies} · {}", count(view.nodes.len() as u32, "node")), enemies),
    }
}

pub(super) fn describe(scene: &FlightScene, ship: &Ship, notices: &Notices) -> String {
    let state = match ship.energy {
        _ if !ship.is_flying => " Destroyed.",
        0..=gauges::LOW_ENERGY => " Energy is low.",
        _ => "",
    };
    let power = ship.power.map(|power| format!(" Power: {}.", words::power(power).0)).unwrap_or_default();
    let (level, score) =
        (scene.variant.level(scene.view.level), scoreline::describe(scene.view.score, scene.roster));
    format!("{level}: {}. {score}{power}{state}{}", task(scene), notices.describe())
}
