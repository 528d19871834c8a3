//! A game's goal and rules, on one screen.

use macroquad::prelude::Rect;
use seedcade_shared::{Seat, game::GameInfo};

use super::{game_picture, help_sheet, route::Transition};
use crate::{
    gfx::{Align, Canvas, Lettering, Text, palette},
    stage::{ClientGame, Help, HelpCard},
    ui::{Button, GAP, Layout, TARGET, Ui},
    wording::list,
};

const HEADING: f32 = 12.0;

pub(super) struct HelpScreen {
    game: &'static dyn ClientGame,
    rules: &'static GameInfo,
    text: String,
}

impl HelpScreen {
    pub(super) fn new(game: &'static dyn ClientGame, rules: &'static GameInfo) -> Self {
        Self { game, rules, text: String::new() }
    }

    pub(super) fn frame(&mut self, ui: &mut Ui) -> Option<Transition> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "How to play");
        let help = self.game.help(ui, self.rules);
        let foot = ui.is_tall().then(|| page.cut_bottom(TARGET));
        let corner = match &help {
            Help::Cards(cards) => self.draw_cards(ui, page, cards),
            Help::Sheet { lessons, legends } => {
                help_sheet::draw(ui, page, lessons, legends);
                ui.page().cut_top(TARGET).cut_right(110.0)
            }
        };
        self.text = describe(&help);
        let has_understood =
            ui.button(foot.unwrap_or(corner), Button::primary("Got it").color(palette::GREEN));
        (went_back || has_understood).then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("How to play. {}. {} {}", self.rules.name, self.game.goal(), self.text)
    }

    /// Draws the introduction and the cards. Returns the place that a wide screen has for the button.
    fn draw_cards(&self, ui: &mut Ui, mut page: Rect, help_cards: &[HelpCard]) -> Rect {
        let mut introduction = page.cut_top(if ui.is_tall() { 64.0 } else { (page.h * 0.17).max(52.0) });
        let (button, columns) = if ui.is_tall() {
            (Rect::default(), 1)
        } else {
            (introduction.cut_right(150.0).middle(150.0, 52.0), 2)
        };
        draw_introduction(ui, introduction, self.game);
        let card = |index| page.cell(columns, Help::CARD_PLACES / columns, index);
        let style = largest_style(&ui.canvas, card(0), help_cards);
        for (index, help_card) in help_cards.iter().enumerate() {
            draw_help_card(ui, card(index), help_card, index, style);
        }
        button
    }
}

fn describe(help: &Help) -> String {
    let parts: Vec<_> = match help {
        Help::Cards(cards) => cards.iter().map(|(title, text, _)| format!("{title}: {text}")).collect(),
        Help::Sheet { lessons, legends } => {
            let lessons = lessons.iter().map(|(title, text, _)| format!("{title}: {text}"));
            let legends =
                legends.iter().map(|it| format!("{}: {}. {}", it.heading, list(&it.names), it.note));
            lessons.chain(legends).collect()
        }
    };
    parts.join(" ")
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
