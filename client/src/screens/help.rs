//! A game's rules, on one screen.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::Seat;

use super::route::Transition;
use crate::{
    gfx::{Align, Lettering, Text, palette},
    stage::{ClientGame, HelpCard},
    ui::{Layout, Ui},
};

pub(super) struct HelpScreen {
    game: &'static dyn ClientGame,
    text_of_cards: String,
}

impl HelpScreen {
    pub(super) fn new(game: &'static dyn ClientGame) -> Self {
        Self { game, text_of_cards: String::new() }
    }

    pub(super) fn frame(&mut self, ui: &mut Ui) -> Option<Transition> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "How to play");
        let help_cards = self.game.help_cards(ui);
        let (columns, rows) = if ui.is_tall() { (1, 4) } else { (2, 2) };
        for (index, help_card) in help_cards.iter().enumerate() {
            draw_help_card(
                ui,
                page.middle(page.w, 150.0 * rows as f32).cell(columns, rows, index),
                help_card,
                index,
            );
        }
        self.text_of_cards = help_cards.map(|(title, text, _)| format!("{title}: {text}")).join(" ");
        went_back.then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("How to play. {}", self.text_of_cards)
    }
}

fn draw_help_card(ui: &mut Ui, card: Rect, (title, text, illustrate): &HelpCard, index: usize) {
    ui.card(card);
    let mut inside = card.inset(14.0, 0.0);
    illustrate(&mut ui.canvas, inside.cut_left(92.0).center() - Vec2::X * 4.0, ui.time);
    let heading = Lettering::new(12.0, palette::seat(Seat(index as u8))).align(Align::Left);
    let height = |style| 24.0 + ui.canvas.paragraph_height(text, inside.w, style);
    let style =
        if height(Text::BODY) > card.h - 12.0 { Text::SMALL.color(palette::WHITE) } else { Text::BODY };
    inside = inside.middle(inside.w, height(style));
    ui.canvas.letter(title, inside.cut_top(16.0), heading);
    ui.canvas.paragraph(text, inside, style);
}
