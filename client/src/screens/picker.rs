//! Every game, to choose from.

use macroquad::prelude::Rect;

use super::{Screen, Step};
use crate::{
    client::Client,
    games::{GAMES, Game},
    gfx::{Align, Lettering, Text, palette},
    ui::{Button, Layout, Ui},
    words::count,
};

pub(super) struct Picker;

impl Screen for Picker {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        let mut page = ui.page();
        let mut is_done = ui.header(&mut page, "Games");
        let columns = if ui.is_tall() { 1 } else { 3 };
        let rows = GAMES.len().div_ceil(columns);
        for (index, &game) in GAMES.iter().enumerate() {
            let card = page.middle(page.w, 140.0 * rows as f32).cell(columns, rows, index);
            let button = Button::card(game.info().name);
            if ui.button(card, if game.id() == client.game.id() { button.favoured() } else { button }) {
                (client.game, is_done) = (game, true);
            }
            draw_card(ui, card, game);
        }
        is_done.then_some(Step::Back)
    }

    fn status(&self, _: &Client) -> String {
        let line =
            |game: &&dyn Game| format!(" {}, {}: {}", game.info().name, players(*game), game.tagline());
        format!("Games.{}", GAMES.iter().map(line).collect::<String>())
    }
}

fn draw_card(ui: &mut Ui, card: Rect, game: &dyn Game) {
    let mut inside = card.inset(8.0, 5.0);
    let picture = inside.cut_left((inside.w * 0.36).min(inside.h * 1.7));
    game.draw_poster(&mut ui.canvas, picture.middle(picture.w, picture.w * 0.8), ui.time);
    let mut inside = inside.middle(inside.w, 84.0);
    let is_low = inside.h < 64.0;
    let mut name = inside.cut_top(if is_low { 24.0 } else { 14.0 });
    let (seats, align) =
        if is_low { (name.cut_right(84.0), Align::Right) } else { (inside.cut_bottom(12.0), Align::Left) };
    ui.canvas.letter(game.info().name, name, Lettering::new(11.5, palette::WHITE).align(Align::Left));
    ui.canvas.text(&players(game), seats, Text::SMALL.color(palette::GOLD).align(align));
    ui.canvas.paragraph(
        game.tagline(),
        if is_low { inside.offset([0.0, -4.0].into()) } else { inside },
        Text::SMALL,
    );
}

fn players(game: &dyn Game) -> String {
    match (game.info().min_seats, game.info().max_seats) {
        (least, most) if least == most => count(most, "player"),
        (least, most) => format!("{least} to {most} players"),
    }
}
