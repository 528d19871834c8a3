//! Tells the people who share a device which keys are whose.

use macroquad::prelude::Rect;
use seedcade_shared::game::GameInfo;

use super::teams::Teams;
use crate::{
    gfx::{Text, Tint, palette},
    input::{Action, Controller, Couch},
    roster::Roster,
    stage::ClientGame,
    ui::{GAP, Layout, Ui},
};

const ROW_HEIGHT: f32 = 24.0;

/// Names a controller's keys for a game, such as "A D W · Fire: C · Dash: S".
pub(super) fn describe_controller(
    ui: &Ui,
    game: &dyn ClientGame,
    rules: &GameInfo,
    controller: Controller,
) -> String {
    let Controller::Keys(_) = controller else { return controller.to_string() };
    let (labels, keys) = (game.action_labels(rules), ui.main_bindings(controller));
    let fire = Action::Fire as usize;
    let steering = (0..fire).filter(|&nth| !labels[nth].is_empty() && labels[nth] != labels[fire]);
    let steering: Vec<_> = steering.map(|nth| keys[nth].as_str()).collect();
    let buttons = (fire..labels.len()).filter(|&nth| !labels[nth].is_empty());
    let firing = buttons.map(|nth| format!("{}: {}", labels[nth], keys[nth])).collect::<Vec<_>>().join(" · ");
    if steering.is_empty() { firing } else { format!("{} · {firing}", steering.join(" ")) }
}

/// Draws the goal and each player's keys along the bottom of `area`, and returns the same in words.
pub(super) fn draw(
    ui: &mut Ui,
    mut area: Rect,
    game: &dyn ClientGame,
    rules: &GameInfo,
    roster: &Roster,
    teams: &Teams,
    couch: &Couch,
) -> String {
    let goal = game.goal();
    let (columns, style) =
        if ui.is_tall() { (1, Text::BODY) } else { (2, Text::SMALL.color(palette::WHITE)) };
    let (rows, width) = (roster.own.len().div_ceil(columns), (area.w - 24.0).min(820.0));
    // On a wide screen the goal goes beside the keys, so that the card stays below the players' starting places.
    let goal_width = if ui.is_tall() { width - 24.0 } else { width * 0.22 };
    let (goal_height, keys_height) =
        (ui.canvas.paragraph_height(goal, goal_width, style), ROW_HEIGHT * rows as f32);
    let height = if ui.is_tall() { goal_height + GAP + keys_height } else { goal_height.max(keys_height) };
    area.h -= 4.0;
    let card = area.cut_bottom(height + 8.0).middle(width, f32::MAX);
    ui.canvas.panel(card, 12.0, palette::NIGHT.faded(0.8));
    let mut inside = card.inset(12.0, 4.0);
    let goal_place = if ui.is_tall() { inside.cut_top(goal_height) } else { inside.cut_left(goal_width) };
    ui.canvas.paragraph(goal, goal_place, style.centred());
    let mut words = String::from(goal);
    for (nth, &seat) in roster.own.iter().enumerate() {
        let Some(controller) = couch.controller(nth) else { continue };
        let (name, keys) = (roster.name(seat), describe_controller(ui, game, rules, controller));
        let mut row = inside.cell(columns, rows, nth).inset(6.0, 0.0);
        game.draw_team_icon(&mut ui.canvas, seat, teams.of(seat), row.cut_left(18.0).center(), 8.0);
        ui.name(row.cut_left(row.w * 0.3), &name, Text::SMALL.color(teams.color(seat)));
        ui.canvas.text(&keys, row, ui.canvas.fitted(&keys, row.w, Text::SMALL.color(palette::WHITE), 9.0));
        words += &format!(" {name}: {keys}.");
    }
    words
}
