//! The cards that open over a leaderboard, to choose its game or its filters.

use macroquad::prelude::Rect;

use super::filters::Filters;
use crate::{
    games::GAMES,
    gfx::{Lettering, Text, palette},
    screens::game_icon,
    ui::{Button, GAP, Layout, TARGET, Ui},
};

const MARGIN: f32 = 12.0;
const HEADING_HEIGHT: f32 = 22.0;
const GAME_COLUMNS: usize = 3;
const GAME_HEIGHT: f32 = 84.0;

#[derive(Clone, Copy)]
pub(super) enum Sheet {
    Games,
    Filters,
}

impl Sheet {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Games => "Choose a game",
            Self::Filters => "Choose a board",
        }
    }

    /// Draws the sheet, and returns whether it is finished with.
    pub(super) fn frame(self, ui: &mut Ui, filters: &mut Filters) -> bool {
        let (height, close) = match self {
            Self::Games => ((GAME_HEIGHT + GAP) * game_rows() as f32 - GAP, Button::new("Cancel")),
            Self::Filters => (filters.options_height(), Button::primary("Done")),
        };
        ui.dim_screen(0.8);
        let card = ui.page().middle(440.0, height + HEADING_HEIGHT + TARGET + 2.0 * (GAP + MARGIN));
        ui.canvas.panel(card, 10.0, palette::NIGHT);
        ui.marked_card(card, palette::INDIGO);
        let mut inside = card.inset(MARGIN, MARGIN);
        ui.canvas.letter(
            self.heading(),
            inside.cut_top(HEADING_HEIGHT),
            Lettering::new(13.0, palette::WHITE),
        );
        let bottom = inside.cut_bottom(TARGET);
        let has_chosen = match self {
            Self::Games => choose_game(ui, inside, filters),
            Self::Filters => {
                filters.options(ui, inside);
                false
            }
        };
        ui.button(bottom, close) || has_chosen || ui.take_escape()
    }
}

fn game_rows() -> usize {
    GAMES.len().div_ceil(GAME_COLUMNS)
}

/// Draws a button for each game, and returns whether one was pressed.
fn choose_game(ui: &mut Ui, rect: Rect, filters: &mut Filters) -> bool {
    let mut has_chosen = false;
    for (index, &game) in GAMES.iter().enumerate() {
        let (cell, name) = (rect.cell(GAME_COLUMNS, game_rows(), index), game.newest().name);
        let is_shown = game.id() == filters.query.game;
        let button = Button::card(name).chosen(is_shown);
        if ui.button(cell, if is_shown { button.focused_first() } else { button }) {
            filters.change_game(game);
            has_chosen = true;
        }
        let mut inside = cell.inset(2.0, 8.0);
        let style = ui.canvas.fitted(name, inside.w, Text::SMALL.color(palette::WHITE).centred(), 11.0);
        ui.canvas.text(name, inside.cut_bottom(12.0), style);
        game_icon::draw(ui, inside.middle(42.0, 42.0), game);
    }
    has_chosen
}
