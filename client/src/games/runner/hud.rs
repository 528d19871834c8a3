//! The score, the hearts, the list of rivals and the status line.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::{TICKS_PER_SECOND, games::runner::FULL_INK, labels};

use super::{RunnerVariant, help, milestones, scene::RunnerScene, sprites::INK};
use crate::{
    art::{Placement, market::HEART},
    games::names,
    gfx::{Align, Canvas, Lettering, Text, Tint, around, palette},
    roster::Name,
    stage::scoreline,
    ui::{Layout, Ui},
    wording::count,
};

const HINT_TICKS: u32 = 150;

/// Draws the HUD, and returns the place that it left for the menu's button.
pub(super) fn draw(ui: &mut Ui, area: Rect, scene: &RunnerScene) -> Rect {
    let RunnerScene { view, roster, followed, .. } = *scene;
    let [button, _] = scoreline::draw(&mut ui.canvas, area, followed.score, roster);
    let mut column = Rect::new(area.x + 8.0, button.bottom() + 6.0, 150.0, area.h);
    if scene.variant == RunnerVariant::Squid {
        let row = column.cut_top(28.0);
        ui.canvas.panel(Rect { w: 180.0, ..row }, 10.0, palette::NIGHT.faded(0.6));
        for nth in 0..3 {
            let heart = Placement::new(vec2(row.x + 18.0 + 23.0 * f32::from(nth), row.center().y), 0.55);
            HEART.draw(
                &mut ui.canvas,
                if nth < followed.hearts { heart } else { heart.tinted(palette::EDGE) },
            );
        }
        draw_ink(
            &mut ui.canvas,
            Rect::new(row.x + 84.0, row.center().y - 5.0, 86.0, 10.0),
            followed.body.ink,
        );
        // The player's eyes are on the squid, so a second gauge follows it while ink is missing.
        if followed.body.ink < FULL_INK && !followed.is_out() {
            let at = scene.camera.at(vec2(-36.0, scene.level_of(followed) - 34.0)) - Vec2::X * 14.0;
            draw_ink(&mut ui.canvas, around(at, 26.0, 7.0), followed.body.ink);
        }
    }
    if let Some(won) = milestones::medals(scene) {
        milestones::draw_medals(&mut ui.canvas, column.cut_top(28.0), won);
    }
    milestones::draw_banner(&mut ui.canvas, area, scene);
    if ui.is_tall() {
        // The list keeps to the right, away from the runners.
        (column.x, column.y) =
            (area.right() - column.w - 8.0, area.bottom() - 24.0 * view.runners.len() as f32);
    } else {
        column = Rect::new(button.x - 240.0, button.y, 150.0, area.h);
    }
    for (name, score, color) in rivals(scene) {
        let row = Rect { h: 22.0, ..column };
        column.y += 24.0;
        ui.canvas.panel(row, 8.0, palette::NIGHT.faded(0.6));
        let mut inside = row.inset(8.0, 0.0);
        ui.canvas.text(
            &score.to_string(),
            inside.cut_right(38.0),
            Text::SMALL.color(color).align(Align::Right),
        );
        let style = Text::SMALL.color(color);
        ui.canvas.text(&names::fitted(&ui.canvas, &name, inside.w, style), inside, style);
    }

    let middle = vec2(area.center().x, scene.camera.at(Vec2::Y * 230.0).y);
    if view.countdown > 0 {
        ui.canvas.disc(middle, 40.0, palette::NIGHT.faded(0.6));
        let seconds = view.countdown.div_ceil(TICKS_PER_SECOND).to_string();
        ui.canvas.letter(&seconds, around(middle, 80.0, 80.0), Lettering::new(40.0, palette::GOLD).glowing());
    }
    let hint = match roster.solo() {
        Some(_) if followed.is_out() && view.speed.to_px() > 0.0 => "You are out. The race goes on.".into(),
        Some(_) if is_dry(scene) => "Out of ink. Let go, and press again.".into(),
        Some(_) if view.is_waiting => format!("{}. The run waits for you.", help::hint(scene.variant, ui)),
        Some(_) if view.ticks < HINT_TICKS => help::hint(scene.variant, ui),
        _ => String::new(),
    };
    if !hint.is_empty() {
        // The hint is placed clear of the names over squids on the floor, and of ducks in mid-air.
        let y = scene.camera.at(Vec2::Y * scene.variant.pick(350.0, 450.0)).y;
        ui.text_pill(&hint, around(vec2(middle.x, y), area.w - 16.0, 30.0));
    }
    button
}

fn draw_ink(canvas: &mut Canvas, gauge: Rect, ink: u8) {
    let (track, color) = if ink < FULL_INK / 4 {
        (palette::RED.faded(0.45), palette::RED)
    } else {
        (palette::EDGE.faded(0.7), INK)
    };
    canvas.panel(gauge, gauge.h / 2.0, track);
    let level = Rect { w: gauge.w * f32::from(ink) / f32::from(FULL_INK), ..gauge };
    canvas.panel(level, level.size().min_element() / 2.0, color.mixed(palette::WHITE, 0.3));
}

/// Whether the player holds the button of a squid that has no jet.
fn is_dry(&RunnerScene { variant, followed, .. }: &RunnerScene) -> bool {
    variant == RunnerVariant::Squid
        && followed.body.was_held
        && !followed.body.is_jetting
        && !followed.is_out()
}

/// Lists the name, score and colour of everyone but the followed runner, best first.
fn rivals(scene: &RunnerScene) -> Vec<(Name, u32, Color)> {
    let others = scene.view.runners.iter().filter(|runner| runner.seat != scene.followed.seat);
    let others =
        others.map(|runner| (scene.roster.name(runner.seat), runner.score, palette::seat(runner.seat)));
    let ghost =
        scene.ghost.iter().map(|(ghost, _)| (Name::plain(labels::GHOST), ghost.score, palette::WHITE));
    let mut rivals: Vec<_> = others.chain(ghost).collect();
    rivals.sort_by_key(|&(_, score, _)| std::cmp::Reverse(score));
    rivals
}

/// Describes the race. A squid's score is rounded to hundreds, or a screen reader would never stop talking.
pub(super) fn describe(scene: &RunnerScene) -> String {
    let RunnerScene { variant, view, followed, .. } = *scene;
    let state = match variant {
        _ if view.countdown > 0 => format!("Starting in {}.", view.countdown.div_ceil(TICKS_PER_SECOND)),
        _ if followed.is_out() => "Out.".into(),
        _ if view.is_waiting => "Flap to start.".into(),
        RunnerVariant::Squid => format!("Running, with {}.", count(followed.hearts, "heart")),
        RunnerVariant::Duck => "Flying.".into(),
    };
    let score = followed.score
        - if variant == RunnerVariant::Squid && !followed.is_out() { followed.score % 100 } else { 0 };
    let ghost =
        scene.ghost.as_ref().map(|(_, name)| format!(" Racing the ghost of {name}.")).unwrap_or_default();
    let zone = view.zone().map(|zone| format!(" {}.", milestones::words(zone)[0])).unwrap_or_default();
    format!("{state} {}{ghost}{zone}", scoreline::describe(score, scene.roster))
}
