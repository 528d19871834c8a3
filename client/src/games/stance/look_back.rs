//! What a player who is planning can look up: the last turn, and the cards that their rival has shown.

use seedcade_shared::{
    Seat,
    games::stance::{SLOTS, View},
};

use super::{
    card, card_text,
    layout::{StanceLayout, card_place},
    played_turn::PlayedTurn,
};
use crate::{
    gfx::palette,
    roster::Roster,
    stage::side_of,
    ui::{Button, FocusPriority, Ui},
};

pub(super) struct LookBack {
    shows_last_turn: bool,
    /// What the card that the player last pointed at does, or did.
    detail: Option<String>,
    /// The slot of the last turn that the player last pointed at.
    pub(super) slot: Option<usize>,
}

impl LookBack {
    pub(super) fn new(last_turn: Option<&PlayedTurn>) -> Self {
        Self { shows_last_turn: last_turn.is_some(), detail: None, slot: None }
    }

    /// Draws the page. Returns its description, or `None` once the player has closed it.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        layout: &StanceLayout,
        view: &View,
        last_turn: Option<&PlayedTurn>,
        own: Seat,
        roster: &Roster,
    ) -> Option<String> {
        let (task, other) = match last_turn.filter(|_| self.shows_last_turn) {
            Some(turn) => (self.last_turn(ui, layout, turn, own, roster), "Their cards"),
            None => (self.shown_cards(ui, layout, view, own.rival(), roster), "Last turn"),
        };
        if ui.button(layout.buttons[1], Button::new(other).enabled(last_turn.is_some())) {
            *self = Self { shows_last_turn: !self.shows_last_turn, detail: None, slot: None };
        }
        let piles = [("You", own), ("They", own.rival())].map(|(who, seat)| {
            let fighter = &view.fighters[side_of(seat)];
            format!("{who} have {} cards to draw, and {} used.", fighter.deck, fighter.discard)
        });
        let detail = self.detail.clone().unwrap_or_else(|| piles.join(" "));
        layout.say(ui, &task);
        layout.explain(ui, &detail);
        let is_closed = ui.button(layout.buttons[0], Button::new("My plan").fallback()) || ui.take_escape();
        (!is_closed).then(|| format!("{task} {detail}"))
    }

    fn last_turn(
        &mut self,
        ui: &mut Ui,
        layout: &StanceLayout,
        turn: &PlayedTurn,
        own: Seat,
        roster: &Roster,
    ) -> String {
        for (seat, row) in layout.rows_of(own) {
            for slot in 0..SLOTS {
                let rect = card_place(row, SLOTS, SLOTS, slot);
                turn.draw_slot(&mut ui.canvas, rect, seat, slot);
                let Some(words) = turn.describe(seat, slot) else { continue };
                let words = format!("Slot {}, {}: {words}", slot + 1, roster.name(seat));
                let touch = ui.hotspot(rect, &words, FocusPriority::None);
                if touch.highlighted || touch.clicked {
                    (self.detail, self.slot) = (Some(words), Some(slot));
                }
                if self.slot == Some(slot) {
                    let color = if touch.highlighted { palette::WHITE } else { palette::seat(seat) };
                    card::draw_glow(&mut ui.canvas, rect, color);
                }
            }
        }
        "The last turn, with your plan on top. Press a card to see what it did.".into()
    }

    fn shown_cards(
        &mut self,
        ui: &mut Ui,
        layout: &StanceLayout,
        view: &View,
        rival: Seat,
        roster: &Roster,
    ) -> String {
        let shown = &view.fighters[side_of(rival)].shown;
        // A few cards are as large as those of a hand.
        let places = shown.len().max(6);
        for (index, &card) in shown.iter().enumerate() {
            let rect = card_place(layout.rows(), places.div_ceil(2), places, index);
            card::draw(&mut ui.canvas, rect, card, rival);
            let touch = ui.hotspot(rect, &format!("Read {}", card.face().name), FocusPriority::None);
            if touch.highlighted || touch.clicked {
                card::draw_glow(&mut ui.canvas, rect, palette::WHITE);
                self.detail = Some(card_text::card(card));
            }
        }
        let what =
            if shown.is_empty() { "only starter cards so far" } else { "these, besides starter cards" };
        format!("{} has played {what}.", roster.name(rival))
    }
}
