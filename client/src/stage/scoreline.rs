//! The score of a run, with the best beside it.

use macroquad::prelude::Rect;

use crate::{
    gfx::{Align, Canvas, Lettering, Text, Tint, palette},
    roster::{Roster, ViewMode},
    ui::{Layout, TARGET},
};

/// Draws the score along the top of `area`. Returns the place of the menu's button, and the free space
/// between the two.
pub(crate) fn draw(canvas: &mut Canvas, area: Rect, score: u32, roster: &Roster) -> [Rect; 2] {
    let mut row = area.inset(8.0, 8.0).cut_top(TARGET);
    let (button, style) = (row.cut_right(TARGET), Lettering::new(20.0, palette::WHITE).align(Align::Left));
    let (digits, note) = (score.to_string(), note(roster));
    let is_record = roster.best.is_some_and(|best| i64::from(score) > best.score);
    let note_style = Text::SMALL.color(if is_record { palette::GOLD } else { palette::WHITE });
    // The card is as wide as the widest digits need, so that it does not twitch as they change.
    let widths = [style.width(&"0".repeat(digits.len())), canvas.text_width(&note, note_style)];
    let card = row.cut_left(widths[0] + 28.0 + if note.is_empty() { 0.0 } else { widths[1] + 10.0 });
    canvas.panel(card, 12.0, palette::NIGHT.faded(0.6));
    canvas.letter(&digits, card.inset(13.0, 0.0), style);
    canvas.text(&note, card.inset(13.0, 0.0), note_style.align(Align::Right));
    [button, row]
}

/// Describes the score, such as "Score 12. Best 40."
pub(crate) fn describe(score: u32, roster: &Roster) -> String {
    let best = roster.best.map(|best| format!(" {} {}.", best.label, best.score));
    format!("Score {score}.{}", best.unwrap_or_default())
}

fn note(roster: &Roster) -> String {
    match (roster.best, roster.mode) {
        (Some(best), _) => format!("{} {}", best.label, best.score),
        (None, ViewMode::Live | ViewMode::Queued) if roster.own.is_empty() => "Watching".into(),
        _ => String::new(),
    }
}
