//! The screen that lists every game, to choose one from.

use macroquad::prelude::Rect;

use super::route::Transition;
use crate::{
    games::GAMES,
    gfx::{Align, Lettering, Text, palette},
    stage::ClientGame,
    ui::{Button, Layout, Ui},
    wording::count,
};

pub(super) struct GamePickerScreen {
    chosen: &'static dyn ClientGame,
}

impl GamePickerScreen {
    pub(super) fn new(chosen: &'static dyn ClientGame) -> Self {
        Self { chosen }
    }

    /// Lets the player choose `game`, which is the one that the title offers.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        _player: Option<&seedcade_shared::protocol::Player>,
        _bests: &crate::bests::Bests,
        _http: &mut crate::api::Http,
        game: &mut &'static dyn ClientGame,
    ) -> Option<Transition> {
        frame(ui, self.chosen, |picked| *game = picked)
    }

    /// Lets a host choose the room's next game.
    pub(super) fn switch(
        &mut self,
        ui: &mut Ui,
        connection: &mut crate::client::ServerConnection,
        _bests: &crate::bests::Bests,
        _http: &mut crate::api::Http,
    ) -> Option<Transition> {
        frame(ui, self.chosen, |picked| {
            connection.session.switch(picked.id());
            connection.dismiss_result();
        })
    }

    pub(super) fn status(&self) -> String {
        status()
    }
}

fn frame(
    ui: &mut Ui,
    chosen: &dyn ClientGame,
    mut pick: impl FnMut(&'static dyn ClientGame),
) -> Option<Transition> {
    let mut page = ui.page();
    let mut is_done = ui.header(&mut page, "Games");
    let columns = if ui.is_tall() { 1 } else { 3 };
    let rows = GAMES.len().div_ceil(columns);
    for (index, &game) in GAMES.iter().enumerate() {
        let card = page.middle(page.w, 140.0 * rows as f32).cell(columns, rows, index);
        let button = Button::card(game.newest().name);
        if ui.button(card, if game.id() == chosen.id() { button.focused_first() } else { button }) {
            pick(game);
            is_done = true;
        }
        draw_card(ui, card, game);
    }
    is_done.then_some(Transition::Back)
}

fn status() -> String {
    let line =
        |game: &&dyn ClientGame| format!(" {}, {}: {}", game.newest().name, players(*game), game.tagline());
    format!("Games.{}", GAMES.iter().map(line).collect::<String>())
}

fn draw_card(ui: &mut Ui, card: Rect, game: &dyn ClientGame) {
    let mut inside = card.inset(8.0, 5.0);
    let picture = inside.cut_left((inside.w * 0.36).min(inside.h * 1.7));
    game.draw_poster(&mut ui.canvas, picture.middle(picture.w, picture.w * 0.8), ui.time);
    let mut inside = inside.middle(inside.w, 84.0);
    let is_low = inside.h < 64.0;
    let mut name = inside.cut_top(if is_low { 24.0 } else { 14.0 });
    let (seats, align) =
        if is_low { (name.cut_right(84.0), Align::Right) } else { (inside.cut_bottom(12.0), Align::Left) };
    ui.canvas.letter(game.newest().name, name, Lettering::new(11.5, palette::WHITE).align(Align::Left));
    ui.canvas.text(&players(game), seats, Text::SMALL.color(palette::GOLD).align(align));
    ui.canvas.paragraph(
        game.tagline(),
        if is_low { inside.offset([0.0, -4.0].into()) } else { inside },
        Text::SMALL,
    );
}

fn players(game: &dyn ClientGame) -> String {
    match (game.newest().min_seats, game.newest().max_seats) {
        (least, most) if least == most => count(most, "player"),
        (least, most) => format!("{least} to {most} players"),
    }
}
