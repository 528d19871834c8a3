//! The cards that open over a leaderboard, to choose its game, its filters or its season.

use macroquad::prelude::Rect;

use super::{
    filters::{Filters, SeasonRequest},
    seasons::{Champions, SeasonPicker},
};
use crate::{
    api::Http,
    games,
    gfx::{Lettering, Text, palette},
    screens::game_icon,
    ui::{Button, GAP, Icon, Layout, TARGET, Ui},
};

const MARGIN: f32 = 12.0;
const HEADING_HEIGHT: f32 = 22.0;
const GAME_HEIGHT: f32 = 84.0;
/// A list has room for this many rows, its pager among them, unless the screen is too low.
const LIST_ROWS: f32 = 7.0;

pub(super) enum Sheet {
    Games,
    Filters,
    Seasons(SeasonPicker),
    Champions(Champions),
}

impl From<SeasonRequest> for Sheet {
    fn from(request: SeasonRequest) -> Self {
        match request {
            SeasonRequest::Choose => Self::Seasons(SeasonPicker::default()),
            SeasonRequest::Champions(season) => Self::Champions(Champions::of(season)),
        }
    }
}

impl Sheet {
    pub(super) fn status(&self) -> String {
        match self {
            Self::Games | Self::Filters => format!("{}.", self.heading()),
            Self::Seasons(seasons) => format!("{}. {}", self.heading(), seasons.status()),
            Self::Champions(champions) => format!("{}. {}", self.heading(), champions.status()),
        }
    }

    /// Draws the sheet, and returns the one that is open afterwards.
    pub(super) fn frame(mut self, ui: &mut Ui, http: &mut Http, filters: &mut Filters) -> Option<Self> {
        let width = ui.page().w.min(if ui.is_tall() { 440.0 } else { 580.0 });
        let list_height = LIST_ROWS * (TARGET + GAP) - GAP;
        let (height, close) = match self {
            Self::Games => {
                let overall = if filters.has_league() { TARGET + GAP } else { 0.0 };
                (
                    overall + (GAME_HEIGHT + GAP) * game_grid(ui).1 as f32 - GAP,
                    Button::new("Cancel").fallback(),
                )
            }
            Self::Filters => (filters.options_height(width - 2.0 * MARGIN), Button::primary("Done")),
            Self::Seasons(_) => (list_height, Button::new("Cancel").fallback()),
            Self::Champions(_) => (list_height, Button::primary("Done")),
        };
        ui.dim_screen(0.8);
        // On a screen that lies on its side, a list needs the height, so its button goes beside the heading.
        let is_compact = !ui.is_tall() && matches!(self, Self::Seasons(_) | Self::Champions(_));
        let frame_height = TARGET + GAP + 2.0 * MARGIN + if is_compact { 0.0 } else { HEADING_HEIGHT + GAP };
        let card = ui.page().middle(width, height + frame_height);
        ui.canvas.panel(card, 10.0, palette::NIGHT);
        ui.marked_card(card, palette::INDIGO);
        let mut inside = card.inset(MARGIN, MARGIN);
        let mut heading = inside.cut_top(if is_compact { TARGET } else { HEADING_HEIGHT });
        ui.canvas.letter(self.heading(), heading, Lettering::new(13.0, palette::WHITE));
        let close_rect = if is_compact { heading.cut_right(104.0) } else { inside.cut_bottom(TARGET) };

        let has_chosen = match &mut self {
            Self::Games => choose_game(ui, inside, filters),
            Self::Filters => {
                if let Some(request) = filters.options(ui, inside) {
                    self = request.into();
                }
                false
            }
            Self::Seasons(seasons) => {
                let season = seasons.frame(ui, http, inside, filters.query.season.as_deref());
                season.map(|season| filters.change_season(season)).is_some()
            }
            Self::Champions(champions) => {
                champions.frame(ui, http, inside).map(|board| filters.query = board).is_some()
            }
        };
        let is_finished = ui.button(close_rect, close.changeable()) || has_chosen || ui.take_escape();
        (!is_finished).then_some(self)
    }

    fn heading(&self) -> &'static str {
        match self {
            Self::Games => "Choose a game",
            Self::Filters => "Choose a board",
            Self::Seasons(_) => "Choose a season",
            Self::Champions(_) => "Champions",
        }
    }
}

/// The number of columns and of rows that the games are laid out in.
fn game_grid(ui: &Ui) -> (usize, usize) {
    let columns = if ui.is_tall() { 3 } else { 5 };
    (columns, games::all().len().div_ceil(columns))
}

/// Draws a button for the overall board and for each game, and returns whether one was pressed.
fn choose_game(ui: &mut Ui, mut rect: Rect, filters: &mut Filters) -> bool {
    let shown = filters.query.game;
    let button = |name, game| {
        let button = Button::card(name).chosen(game == shown);
        if game == shown { button.focused_first() } else { button }
    };
    let mut pressed = None;
    if filters.has_league() {
        let row = rect.cut_top(TARGET);
        if ui.button(row, button("Overall", None)) {
            pressed = Some(None);
        }
        let label = "Overall, across all games";
        let mut inside = row.middle(22.0 + GAP + ui.canvas.text_width(label, Text::BODY), TARGET);
        Icon::Trophy.draw(&mut ui.canvas, inside.cut_left(22.0).center(), palette::GOLD);
        ui.canvas.text(label, inside, Text::BODY);
    }
    let (columns, rows) = game_grid(ui);
    for (index, &game) in games::all().iter().enumerate() {
        let (cell, name) = (rect.cell(columns, rows, index), game.newest().name);
        if ui.button(cell, button(name, Some(game.id()))) {
            pressed = Some(Some(game));
        }
        let mut inside = cell.inset(2.0, 8.0);
        let style = ui.canvas.fitted(name, inside.w, Text::SMALL.color(palette::WHITE).centred(), 11.0);
        ui.canvas.text(name, inside.cut_bottom(12.0), style);
        game_icon::draw(ui, inside.middle(42.0, 42.0), game);
    }
    pressed.map(|game| filters.change_game(game)).is_some()
}
