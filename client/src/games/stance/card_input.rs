//! Cards that can be pressed.

use macroquad::prelude::Rect;
use seedcade_shared::{
    Seat,
    games::stance::{Card, Move},
};

use super::{card, sounds};
use crate::{
    gfx::palette,
    ui::{Interaction, Ui},
};

/// Collects what the player does to the cards on the table in one frame.
pub(super) struct CardInput<'a> {
    pub(super) seat: Seat,
    pub(super) choice: Option<Move>,
    pub(super) inspected: &'a mut Option<Card>,
}

impl CardInput<'_> {
    /// Draws a card, which makes the move `play` when it is pressed.
    pub(super) fn card(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        card: Card,
        touch: Interaction,
        play: Option<Move>,
    ) {
        card::draw(&mut ui.canvas, rect, card, self.seat);
        if touch.highlighted || touch.clicked {
            card::draw_glow(&mut ui.canvas, rect, palette::WHITE);
            *self.inspected = Some(card);
        }
        if touch.clicked && play.is_some() {
            ui.audio.play(sounds::CARD);
            self.choice = play;
        }
    }
}
