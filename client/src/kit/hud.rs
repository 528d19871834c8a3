//! Lays out a match's screen, and draws the names, the scores and the status round the world.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{Millis, Seat};

use super::captions::Captions;
use crate::{
    gfx::{Align, Lettering, Text, palette},
    roster::Roster,
    ui::{GAP, Layout, TARGET, Ui},
    wording::clock,
};

const SEAT_HEIGHT: f32 = 44.0;
/// A seat's card needs this width, and a column of it also has room for a thumb's controls.
const NARROWEST_COLUMN: f32 = 140.0;
const WIDEST_COLUMN: f32 = 200.0;
const NARROWEST_CARD: f32 = 105.0;
/// A turn's clock turns red for its last seconds.
const HURRY: Millis = 5000;

pub(super) struct Hud {
    pub(super) world: Rect,
    pub(super) button: Rect,
    clock: Rect,
    status: Rect,
    seats: Rect,
    /// The columns and the rows of the seats' cards.
    grid: (usize, usize),
}

impl Hud {
    /// Puts everything above a world of this `size` or beside it, whichever leaves the world larger. `has_thumbs`
    /// keeps the foot of a tall screen free for them.
    pub(super) fn arrange(area: Rect, size: Vec2, seats: usize, has_thumbs: bool) -> Self {
        let (area, seats) = (area.inset(GAP, GAP), seats.max(1));
        let scale = |hud: &Self| (hud.world.size() / size).min_element();
        let (mut above, beside) = (Self::above(area, seats), Self::beside(area, size, seats));
        if has_thumbs {
            above.world.h = size.y * scale(&above);
        }
        if scale(&beside) > scale(&above) { beside } else { above }
    }

    fn above(mut area: Rect, seats: usize) -> Self {
        let mut status = area.cut_top(TARGET);
        let (button, clock) = (status.cut_right(TARGET), status.cut_left(TARGET));
        let rows = seats.div_ceil(((area.w / NARROWEST_CARD) as usize).max(1));
        let columns = seats.div_ceil(rows);
        let seats = area.cut_top(cards_height(rows)).middle(WIDEST_COLUMN * columns as f32, f32::MAX);
        Self { world: area, button, clock, status, seats, grid: (columns, rows) }
    }

    fn beside(mut area: Rect, size: Vec2, seats: usize) -> Self {
        let spare = (area.w - area.h * size.x / size.y) / 2.0 - GAP;
        let width = spare.clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
        let (mut left, mut right) = (area.cut_left(width), area.cut_right(width));
        let mut clock = right.cut_top(TARGET);
        let (button, status) = (clock.cut_right(TARGET), right.cut_top(2.0 * TARGET));
        let cards = left.cut_top(cards_height(seats).min(left.h));
        Self { world: area, button, clock, status, seats: cards, grid: (1, seats) }
    }

    /// `holder` is the seat whose card stands out, and `ms_left` is the time for its move.
    pub(super) fn draw(
        &self,
        ui: &mut Ui,
        roster: &Roster,
        captions: &Captions,
        status: &str,
        holder: Option<Seat>,
        ms_left: Option<Millis>,
    ) {
        let is_long = ui.canvas.paragraph_height(status, self.status.w, Text::BODY) > self.status.h;
        let style = if is_long { Text::SMALL.color(palette::WHITE) } else { Text::BODY };
        ui.canvas.paragraph(status, self.status, style.centred());
        if let Some(ms_left) = ms_left {
            let color = if ms_left < HURRY { palette::RED } else { palette::GOLD };
            ui.canvas.letter(&clock(ms_left.div_ceil(1000) as u32), self.clock, Lettering::new(13.0, color));
        }
        for seat in roster.seats() {
            let card = self.seats.cell(self.grid.0, self.grid.1, seat.index());
            ui.card_in(card, palette::seat(seat), Some(seat) == holder);
            let (inside, style) = (card.inset(9.0, 0.0), Text::SMALL.color(palette::seat(seat)));
            let Some(score) = captions.score(seat) else {
                ui.name(inside, &roster.name(seat), style);
                continue;
            };
            let [upper, mut lower] = inside.two_lines();
            ui.name(upper, &roster.name(seat), style);
            if let Some(best) = roster.best.filter(|_| roster.is_own(seat)) {
                let (text, style) =
                    (format!("{} {}", best.label, best.score), Text::TINY.color(palette::MUTED));
                let width = ui.canvas.text_width(&text, style);
                if width + GAP + ui.canvas.text_width(score, Text::BODY) <= lower.w {
                    ui.canvas.text(&text, lower.cut_right(width), style.align(Align::Right));
                }
            }
            ui.canvas.text(score, lower, ui.canvas.fitted(score, lower.w, Text::BODY, 10.0));
        }
    }
}

fn cards_height(rows: usize) -> f32 {
    (SEAT_HEIGHT + GAP) * rows as f32 - GAP
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::vec2;

    use super::*;

    #[test]
    fn any_world_gets_most_of_any_screen_and_nothing_covers_it() {
        for screen in [vec2(360.0, 640.0), vec2(667.0, 331.0), vec2(960.0, 540.0), vec2(540.0, 720.0)] {
            for (size, seats) in [(vec2(1.0, 1.0), 6), (vec2(16.0, 9.0), 2), (vec2(9.0, 16.0), 4)] {
                let hud = Hud::arrange(Rect::new(0.0, 0.0, screen.x, screen.y), size, seats, true);
                let parts = [hud.button, hud.clock, hud.status, hud.seats];
                assert!(parts.iter().all(|part| !part.overlaps(&hud.world)), "{size} on {screen}");
                let share = (hud.world.size() / size).min_element() / (screen / size).min_element();
                assert!(share > 0.6, "{size} on {screen} gets {share}");
            }
        }
    }
}
