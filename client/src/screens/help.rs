//! A game's goal and rules, on one screen.

use macroquad::prelude::Rect;
use seedcade_shared::Seat;

use super::{game_picture, route::Transition};
use crate::{
    gfx::{Align, Canvas, Lettering, Text, palette},
    stage::{ClientGame, HelpCard},
    ui::{Button, GAP, Layout, TARGET, Ui},
};

const HEADING: f32 = 12.0;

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
        let mut introduction = page.cut_top(if ui.is_tall() { 64.0 } else { (page.h * 0.17).max(52.0) });
        let (button, columns) = if ui.is_tall() {
            (page.cut_bottom(TARGET), 1)
        } else {
            (introduction.cut_right(150.0).middle(150.0, 52.0), 2)
        };
        draw_introduction(ui, introduction, self.game);
        let help_cards = self.game.help_cards(ui);
        let card = |index| page.cell(columns, help_cards.len() / columns, index);
        let style = largest_style(&ui.canvas, card(0), &help_cards);
        for (index, help_card) in help_cards.iter().enumerate() {
            draw_help_card(ui, card(index), help_card, index, style);
        }
        self.text_of_cards = help_cards.map(|(title, text, _)| format!("{title}: {text}")).join(" ");
        let has_understood = ui.button(button, Button::primary("Got it").color(palette::GREEN));
        (went_back || has_understood).then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("How to play. {}. {} {}", self.game.newest().name, self.game.goal(), self.text_of_cards)
    }
}

/// Draws the game's picture, its name and its goal.
fn draw_introduction(ui: &mut Ui, mut rect: Rect, game: &dyn ClientGame) {
    let canvas = &mut ui.canvas;
    game_picture::draw(canvas, rect.cut_left(rect.h * 1.55), game, ui.time);
    let rect = rect.inset(2.0, 0.0);
    let is_one_line = canvas.text_width(game.goal(), Text::BODY) <= rect.w;
    let style = if is_one_line { Text::BODY } else { Text::SMALL.color(palette::WHITE) };
    let mut words = rect.middle(rect.w, 22.0 + canvas.paragraph_height(game.goal(), rect.w, style));
    let name = Lettering::new(14.0, palette::GOLD).align(Align::Left);
    canvas.letter(game.newest().name, words.cut_top(14.0), name);
    canvas.paragraph(game.goal(), words, style);
}

/// Splits a card into the place of its picture and that of its words.
fn split(card: Rect) -> [Rect; 2] {
    let mut words = card.inset(10.0, 6.0);
    [words.cut_left(88.0), words]
}

/// The largest text in which every card fits, so that they all look alike.
fn largest_style(canvas: &Canvas, card: Rect, help_cards: &[HelpCard]) -> Text {
    let [_, words] = split(card);
    let fits = |style: &Text| {
        help_cards
            .iter()
            .all(|(_, text, _)| HEADING + GAP + canvas.paragraph_height(text, words.w, *style) <= words.h)
    };
    [Text::BODY, Text::SMALL.color(palette::WHITE)].into_iter().find(fits).unwrap_or(Text::TINY)
}

fn draw_help_card(ui: &mut Ui, card: Rect, (title, text, illustrate): &HelpCard, index: usize, style: Text) {
    ui.card(card);
    let [picture, words] = split(card);
    illustrate(&mut ui.canvas, picture.center(), ui.time);
    let mut words = words.middle(words.w, HEADING + GAP + ui.canvas.paragraph_height(text, words.w, style));
    let heading = Lettering::new(HEADING, palette::seat(Seat(index as u8))).align(Align::Left);
    ui.canvas.letter(title, words.cut_top(HEADING), heading);
    ui.canvas.paragraph(text, words, style);
}
