//! Cards over the screen that ask something of the player.

use macroquad::prelude::{Color, Rect};

use super::{Button, Layout, Ui};
use crate::gfx::{Lettering, Text, Tint, palette};

/// What the player is asked before they do something that cannot be undone.
pub(crate) struct Question {
    pub(crate) heading: &'static str,
    /// Says what would be lost.
    pub(crate) text: String,
    /// The label of the button that changes nothing, and then of the one that goes ahead.
    pub(crate) answers: [&'static str; 2],
}

impl Question {
    pub(crate) fn describe(&self) -> String {
        format!("{} {}", self.heading, self.text)
    }
}

impl Ui {
    /// Draws a question over the screen. Once the player has answered, returns whether to go ahead.
    pub(crate) fn ask(&mut self, Question { heading, text, answers: [no, yes] }: &Question) -> Option<bool> {
        self.dim_screen(0.7);
        let [left, right] = self.dialog(heading, text, palette::GOLD).columns();
        let declines = self.button(left, Button::primary(no)) || self.take_escape();
        let accepts = self.button(right, Button::new(yes).color(palette::ORANGE).marked(true));
        // The button that asked may have been in the same place.
        self.guard.delay_last_control();
        (declines || accepts).then_some(!declines)
    }

    /// Draws a card in the middle of the screen, with a heading and a few sentences. Returns the row for its
    /// buttons.
    pub(crate) fn dialog(&mut self, heading: &str, text: &str, color: Color) -> Rect {
        self.dialog_with_rows(heading, text, color, 1)
    }

    /// Like [`Self::dialog`], with room for several rows of buttons.
    pub(crate) fn dialog_with_rows(&mut self, heading: &str, text: &str, color: Color, rows: u8) -> Rect {
        let buttons_height = 52.0 * f32::from(rows);
        const MARGIN: f32 = 18.0;
        let style = Text::BODY.color(palette::MUTED.mixed(palette::WHITE, 0.4)).centred();
        let width = self.page().w.min(420.0);
        let height = self.canvas.paragraph_height(text, width - 2.0 * MARGIN, style);
        let card = self.page().middle(width, height + buttons_height + 98.0);
        self.marked_card(card, color);
        let mut inside = card.inset(MARGIN, MARGIN);
        self.canvas.letter(heading, inside.cut_top(30.0), Lettering::new(17.0, palette::WHITE));
        let buttons = inside.cut_bottom(buttons_height);
        self.canvas.paragraph(text, inside, style);
        buttons
    }
}
