//! Draws the bracket of a knockout, or as many of its stages as fit.

use std::ops::Range;

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::protocol::{Knockout, Pairing};

use super::{
    name_grid::draw_status,
    room_view::{RoomView, stage_name},
};
use crate::{
    gfx::{Lettering, Text, Tint, around, palette},
    ui::{Layout, Ui},
};

const NARROWEST_STAGE: f32 = 150.0;
const LOWEST_PAIRING: f32 = 40.0;
/// The gap between two stages, which the lines between their pairings cross.
const LINK_WIDTH: f32 = 18.0;

/// `largest` is the size of the largest text.
pub(super) fn draw(ui: &mut Ui, rect: Rect, view: &RoomView, bracket: &Knockout, largest: f32) {
    let stages = &bracket.stages;
    let Some(last) = stages.len().checked_sub(1) else { return };
    let current = stages.iter().position(|stage| stage.iter().any(|it| it.winner.is_none())).unwrap_or(last);
    let columns = ((rect.w / NARROWEST_STAGE) as usize).max(2);
    let is_too_high = |stage: usize| stages[stage].len() as f32 * LOWEST_PAIRING > rect.h;
    // Stages that are over make way for those that are not.
    let first =
        (0..current).find(|&stage| stages.len() - stage <= columns && !is_too_high(stage)).unwrap_or(current);
    let parts =
        [1, 2, 4].into_iter().find(|&it| stages[first].len() as f32 * LOWEST_PAIRING <= rect.h * it as f32);
    let parts = parts.unwrap_or(4).min(columns.next_power_of_two()).min(stages[first].len());
    let splittable = stages.iter().take_while(|stage| stage.len() >= parts).count();
    let shown = first..splittable.min(first + (columns / parts).max(1));
    for part in 0..parts {
        draw_part(ui, rect.cell(parts, 1, part), view, (bracket, shown.clone()), [part, parts], largest);
    }
}

/// Describes the pairings that are to play next, such as "Ada v Bo, Cy v Di."
pub(super) fn describe(view: &RoomView, bracket: &Knockout) -> String {
    let pairs: Vec<_> = bracket
        .due()
        .iter()
        .map(|&[one, other]| format!("{} v {}", view.name_of(one), view.name_of(other)))
        .collect();
    if pairs.is_empty() { String::new() } else { pairs.join(", ") + "." }
}

/// Draws one of `parts` equal slices of the bracket, counted from its top.
fn draw_part(
    ui: &mut Ui,
    mut rect: Rect,
    view: &RoomView,
    (bracket, shown): (&Knockout, Range<usize>),
    [part, parts]: [usize; 2],
    largest: f32,
) {
    let stages = &bracket.stages[shown];
    let heading = rect.cut_top(largest * 0.7);
    let width = ((rect.w + LINK_WIDTH) / stages.len() as f32 - LINK_WIDTH).min(largest * 16.0);
    let left = rect.center().x - ((width + LINK_WIDTH) * stages.len() as f32 - LINK_WIDTH) / 2.0;
    let height = (rect.h / (stages[0].len() / parts) as f32 - 4.0).min(largest * 3.8);
    let size = (height * 0.37).min(width / 9.5).min(largest);
    for (column, stage) in stages.iter().enumerate() {
        let x = left + (width + LINK_WIDTH) * column as f32;
        let style = Lettering::new(largest * 0.55, palette::MUTED);
        ui.canvas.letter(&stage_name(stage.len()), Rect { x, w: width, ..heading }, style);
        let count = stage.len() / parts;
        let pitch = rect.h / count as f32;
        for (row, pairing) in stage[part * count..][..count].iter().enumerate() {
            let card = around(vec2(x + width / 2.0, rect.y + pitch * (row as f32 + 0.5)), width, height);
            if column + 1 < stages.len() {
                let (from, bend) = (vec2(card.right(), card.center().y), vec2(LINK_WIDTH / 2.0, 0.0));
                let corner = from + bend + vec2(0.0, if row % 2 == 0 { pitch } else { -pitch } / 2.0);
                for [from, to] in [[from, from + bend], [from + bend, corner], [corner, corner + bend]] {
                    ui.canvas.line(from, to, 1.2, palette::EDGE);
                }
            }
            draw_pairing(ui, card, view, pairing, size);
        }
    }
}

fn draw_pairing(ui: &mut Ui, card: Rect, view: &RoomView, pairing: &Pairing, size: f32) {
    let is_due = pairing.winner.is_none() && pairing.players.iter().all(Option::is_some);
    let is_own = view.own.is_some() && pairing.players.contains(&view.own);
    ui.card_in(card, if is_own { palette::CYAN } else { palette::VIOLET }, is_own || is_due);
    for (nth, player) in pairing.players.into_iter().enumerate() {
        let mut row = Rect { y: card.y + card.h * (0.06 + 0.44 * nth as f32), h: card.h * 0.44, ..card }
            .inset(size * 0.6, 0.0);
        let text = Text::BODY.sized(size);
        let Some(player) = player else {
            let words = if pairing.winner.is_some() { "bye" } else { "…" };
            ui.canvas.text(words, row, text.color(palette::MUTED.faded(0.6)));
            continue;
        };
        let has_lost = pairing.winner.is_some_and(|winner| winner != player);
        if is_due {
            row.w -= size * 1.1;
            draw_status(
                &mut ui.canvas,
                vec2(row.right() + size * 0.7, row.center().y),
                size * 0.36,
                view.status_of(player),
            );
        } else if has_lost && pairing.forfeited {
            let note = text.sized(size * 0.8).color(palette::ORANGE);
            ui.canvas.text("forfeit", row.cut_right(ui.canvas.text_width("forfeit", note) + 1.0), note);
        }
        let color = match pairing.winner {
            None => palette::WHITE,
            Some(_) if has_lost => palette::MUTED.faded(0.7),
            Some(_) => palette::GOLD,
        };
        ui.name(row, &view.name_of(player), text.color(color));
    }
}
