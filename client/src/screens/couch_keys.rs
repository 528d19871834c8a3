//! Tells the people who share a device which keys are whose.

use macroquad::prelude::Rect;

use crate::{
    gfx::{Text, Tint, palette},
    input::{Action, Controller, Couch},
    roster::Roster,
    stage::ClientGame,
    ui::{Layout, Ui},
};

const ROW_HEIGHT: f32 = 24.0;

/// Names a controller's keys for a game, such as "A D W · Fire: C".
pub(super) fn describe_controller(ui: &Ui, game: &dyn ClientGame, controller: Controller) -> String {
    let Controller::Keys(_) = controller else { return controller.to_string() };
    let (labels, keys) = (game.action_labels(), ui.main_bindings(controller));
    let fire = Action::Fire as usize;
    let steering = (0..fire).filter(|&nth| !labels[nth].is_empty() && labels[nth] != labels[fire]);
    let steering: Vec<_> = steering.map(|nth| keys[nth].as_str()).collect();
    let firing = format!("{}: {}", labels[fire], keys[fire]);
    if steering.is_empty() { firing } else { format!("{} · {firing}", steering.join(" ")) }
}

/// Draws the goal and each player's keys along the bottom of `area`, and returns the same in words.
pub(super) fn draw(
    ui: &mut Ui,
    mut area: Rect,
    game: &dyn ClientGame,
    roster: &Roster,
    couch: &Couch,
) -> String {
    let goal = game.goal();
    let (columns, style) = (if ui.is_tall() { 1 } else { 2 }, Text::BODY.centred());
    let (rows, width) = (roster.own.len().div_ceil(columns), (area.w - 24.0).min(620.0));
    let goal_height = ui.canvas.paragraph_height(goal, width - 24.0, style);
    area.cut_bottom(4.0);
    let card = area.cut_bottom(goal_height + ROW_HEIGHT * rows as f32 + 24.0).middle(width, f32::MAX);
    ui.canvas.panel(card, 12.0, palette::NIGHT.faded(0.8));
    let mut inside = card.inset(12.0, 8.0);
    ui.canvas.paragraph(goal, inside.cut_top(goal_height), style);
    let mut words = String::from(goal);
    for (nth, &seat) in roster.own.iter().enumerate() {
        let Some(controller) = couch.controller(nth) else { continue };
        let (name, keys) = (roster.name(seat), describe_controller(ui, game, controller));
        let mut row = inside.cell(columns, rows, nth).inset(6.0, 0.0);
        game.draw_seat_icon(&mut ui.canvas, seat, row.cut_left(18.0).center(), 8.0);
        ui.name(row.cut_left(row.w * 0.48), &name, Text::SMALL.color(palette::seat(seat)));
        ui.canvas.text(&keys, row, ui.canvas.fitted(&keys, row.w, Text::SMALL.color(palette::WHITE), 9.0));
        words += &format!(" {name}: {keys}.");
    }
    words
}
