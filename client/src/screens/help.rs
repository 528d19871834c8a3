//! A game's rules, on one screen.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::Seat;

use super::{Screen, Step};
use crate::{
    client::Client,
    games::{Game, Lesson},
    gfx::{Align, Lettering, Text, palette},
    ui::{Layout, Ui},
};

pub(super) struct Help {
    game: &'static dyn Game,
    lesson: String,
}

impl Help {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        Self { game, lesson: String::new() }
    }
}

impl Screen for Help {
    fn frame(&mut self, ui: &mut Ui, _: &mut Client) -> Option<Step> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "How to play");
        let lessons = self.game.lessons(ui);
        let (columns, rows) = if ui.is_tall() { (1, 4) } else { (2, 2) };
        for (index, lesson) in lessons.iter().enumerate() {
            draw_lesson(
                ui,
                page.middle(page.w, 150.0 * rows as f32).cell(columns, rows, index),
                lesson,
                index,
            );
        }
        self.lesson = lessons.map(|(title, text, _)| format!("{title}: {text}")).join(" ");
        went_back.then_some(Step::Back)
    }

    fn status(&self, _: &Client) -> String {
        format!("How to play. {}", self.lesson)
    }
}

fn draw_lesson(ui: &mut Ui, card: Rect, (title, text, illustrate): &Lesson, index: usize) {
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
