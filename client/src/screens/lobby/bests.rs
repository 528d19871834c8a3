//! The offline lobby's card of best scores.

use macroquad::prelude::Rect;
use seedcade_shared::{game::GameInfo, protocol::Lobby};

use crate::{
    bests::{Best, Bests},
    gfx::{Align, Lettering, Text, palette},
    ui::{Layout, Ui},
    wording::ordinal,
};

const NONE_YET: &str = "No scores yet with these options.";

pub(super) fn draw(ui: &mut Ui, card: Rect, bests: &Bests, rules: &GameInfo, lobby: &Lobby) {
    ui.card(card);
    let mut inside = card.inset(18.0, 12.0);
    ui.canvas.letter("Best on this device", inside.cut_top(20.0), Lettering::new(10.0, palette::GOLD));
    let bests: Vec<_> = bests.of(rules, &lobby.settings, lobby.seats.len()).collect();
    if bests.is_empty() {
        ui.canvas.paragraph(NONE_YET, inside, Text::BODY.color(palette::MUTED).centred());
    }
    let rows = inside.cut_top(inside.h.min(220.0));
    for (index, best) in bests.into_iter().enumerate() {
        let (row, color) = (rows.cell(1, 5, index), palette::medal(index as u64 + 1));
        let height = (row.h * 0.8).clamp(10.0, 16.0);
        ui.canvas.letter(&best.score.to_string(), row, Lettering::new(height, color).align(Align::Left));
        ui.canvas.text(&placing(best), row, Text::SMALL.align(Align::Right));
    }
}

pub(super) fn describe(bests: &Bests, rules: &GameInfo, lobby: &Lobby) -> String {
    let lines = bests
        .of(rules, &lobby.settings, lobby.seats.len())
        .map(|best| format!("{} ({})", best.score, placing(best)));
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() { NONE_YET.into() } else { format!("Best on this device: {}.", lines.join(", ")) }
}

fn placing(best: &Best) -> String {
    if best.seats == 1 {
        return "alone".into();
    }
    format!("{} of {}", ordinal(best.place.into()), best.seats)
}
