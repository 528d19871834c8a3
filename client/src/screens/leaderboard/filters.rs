//! The buttons that choose a leaderboard.

use macroquad::prelude::Rect;
use seedcade_shared::game::GameInfo;

use crate::{
    api::boards::{
        ALL_TIME, Board, BoardOption, BoardQuery, DAILY, PEOPLE, PERIODS, PROGRAMS, SCORE, TEAMS, WEEK,
        measures,
    },
    games::{self, GAMES},
    gfx::{Text, palette},
    screens::{game_icon, list},
    stage::ClientGame,
    ui::{Button, GAP, Icon, Layout, TARGET, Ui},
    wording::day,
};

pub(super) struct Filters {
    game: &'static dyn ClientGame,
    pub(super) query: BoardQuery,
    /// The first day of the present period. It is remembered because the server does not offer an empty
    /// period as `later`.
    present: Option<String>,
}

impl Filters {
    pub(super) fn new(query: BoardQuery) -> Self {
        Self { game: games::find(query.game).unwrap_or(GAMES[0]), query, present: None }
    }

    /// The number of players who share each score on the chosen board.
    pub(super) fn team_size(&self) -> usize {
        1 + TEAMS.iter().position(|&team| team == self.query.team).unwrap_or(0)
    }

    /// Moves to the board of `game` that is most like the chosen one.
    pub(super) fn change_game(&mut self, game: &'static dyn ClientGame) {
        if game.id() == self.game.id() {
            return;
        }
        let is_team_too_large = self.team_size() > game.newest().largest_team().into();
        let team = if is_team_too_large { TEAMS[0] } else { self.query.team };
        self.query = BoardQuery { game: game.id(), team, date: None, revision: None, ..self.query };
        self.game = game;
        if !measures(game.newest()).contains(&self.query.measure) {
            self.change_measure(SCORE);
        }
    }

    /// Draws the button that names the game, and returns whether it was pressed.
    pub(super) fn game_button(&self, ui: &mut Ui, rect: Rect) -> bool {
        let name = self.rules().name;
        let is_pressed = ui.button(rect, Button::card(&format!("Change game: {name}")));
        let mut inside = rect.inset(9.0, 0.0);
        game_icon::draw(ui, inside.cut_left(26.0), self.game);
        Icon::Down.draw(&mut ui.canvas, inside.cut_right(16.0).center(), palette::CYAN);
        ui.canvas.text(name, inside, ui.canvas.fitted(name, inside.w, Text::BODY, 12.0));
        is_pressed
    }

    /// Draws the button that stands for all the options, and returns whether it was pressed.
    pub(super) fn folded_button(&self, ui: &mut Ui, rect: Rect) -> bool {
        let is_pressed = ui.button(rect, Button::card("Filters"));
        let mut inside = rect.inset(10.0, 0.0);
        Icon::Sliders.draw(&mut ui.canvas, inside.cut_right(18.0).center(), palette::CYAN);
        let BoardQuery { measure, period, who, team, .. } = self.query;
        let team = if team == TEAMS[0] { team.label.into() } else { format!("Team of {}", team.id) };
        // The row with the date names any other period.
        let period = (period == ALL_TIME).then_some(period.label);
        let team = self.has_teams().then_some(team.as_str());
        let details: Vec<_> =
            [period, team, (who == PROGRAMS).then_some(who.label)].into_iter().flatten().collect();
        let details = if details.is_empty() { who.label.into() } else { details.join(" · ") };
        let [upper, lower] = inside.two_lines();
        ui.canvas.text(measure.label, upper, Text::BODY);
        ui.canvas.text(&details, lower, ui.canvas.fitted(&details, lower.w, Text::SMALL, 11.0));
        is_pressed
    }

    /// The height of [`Self::options`]. It is the same for all a game's boards, so that no button moves from
    /// under a finger.
    pub(super) fn options_height(&self) -> f32 {
        f32::from(3 + u8::from(self.has_teams())) * (TARGET + GAP) - GAP
    }

    /// Draws a row of options for each filter.
    pub(super) fn options(&mut self, ui: &mut Ui, mut rect: Rect) {
        let BoardQuery { measure, period, who, team, .. } = self.query;
        if let Some(measure) = choose(ui, rect.cut_top(TARGET), measures(self.rules()), measure, true) {
            self.change_measure(measure);
        }
        if let Some(period) = choose(ui, rect.cut_top(TARGET), &PERIODS, period, measure != DAILY) {
            (self.query.period, self.query.date) = (period, None);
        }
        if let Some(teams) = TEAMS.get(..self.rules().largest_team().into()).filter(|_| self.has_teams()) {
            self.query.team = choose(ui, rect.cut_top(TARGET), teams, team, true).unwrap_or(team);
        }
        self.query.who = choose(ui, rect.cut_top(TARGET), &[PEOPLE, PROGRAMS], who, true).unwrap_or(who);
    }

    pub(super) fn has_dates(&self) -> bool {
        self.query.period != ALL_TIME
    }

    /// Draws the board's week or day, between arrows that lead to others.
    pub(super) fn dates(&mut self, ui: &mut Ui, mut rect: Rect, board: Option<&Board>) {
        if let Some(board) = board.filter(|_| self.query.date.is_none()) {
            self.present.clone_from(&board.date);
        }
        let dates = board.map_or([None; 2], |board| {
            let present = self.present.as_ref().filter(|_| board.date != self.present);
            [board.earlier.as_ref(), board.later.as_ref().or(present)]
        });
        let [earlier, later] = list::arrows(ui, &mut rect, ["Earlier", "Later"], dates);
        ui.canvas.paragraph(&self.period(board), rect, Text::BODY.centred());
        if let Some(date) = earlier.or(later) {
            self.query.date = Some(date.clone());
        }
    }

    /// Describes the chosen board, such as "Acorn: Score, People, Week of 5 Jan 2026."
    pub(super) fn describe(&self, board: Option<&Board>) -> String {
        let BoardQuery { measure, who, team, .. } = self.query;
        let team = if self.has_teams() { format!(", {}", team.label) } else { String::new() };
        format!("{}: {}, {}{team}, {}.", self.rules().name, measure.label, who.label, self.period(board))
    }

    fn rules(&self) -> &'static GameInfo {
        self.query.revision.map_or(self.game.newest(), |revision| self.game.revision(revision))
    }

    fn has_teams(&self) -> bool {
        self.rules().largest_team() > 1
    }

    /// A Daily run's board always covers one day, so the period starts again on the way to or from it.
    fn change_measure(&mut self, measure: BoardOption) {
        let before = std::mem::replace(&mut self.query.measure, measure);
        if [before, measure].contains(&DAILY) {
            (self.query.period, self.query.date) = (BoardQuery::new(self.query.game, measure).period, None);
        }
    }

    fn period(&self, board: Option<&Board>) -> String {
        let BoardQuery { period, date, .. } = &self.query;
        match board.map_or(date, |board| &board.date) {
            Some(date) if *period == WEEK => format!("Week of {}", day(date)),
            Some(date) => day(date),
            None => period.label.into(),
        }
    }
}

/// Draws a row of options, and returns the one that was pressed.
#[track_caller]
fn choose(
    ui: &mut Ui,
    row: Rect,
    options: &[BoardOption],
    chosen: BoardOption,
    is_enabled: bool,
) -> Option<BoardOption> {
    let mut pressed = None;
    for (index, &option) in options.iter().enumerate() {
        let button = Button::option(option.label, option == chosen).enabled(is_enabled);
        if ui.button(row.cell(options.len(), 1, index), button) {
            pressed = Some(option);
        }
    }
    pressed
}
