//! The buttons that choose a leaderboard.

use macroquad::prelude::Rect;
use seedcade_shared::game::GameInfo;

use crate::{
    api::boards::{
        ALL_TIME, Board, BoardOption, BoardQuery, DAILY, PEOPLE, PERIODS, PROGRAMS, TEAMS, WEEK, measures,
    },
    gfx::Text,
    screens::list,
    ui::{Button, GAP, Layout, TARGET, Ui},
    wording::day,
};

/// The height of the note under the filters, which takes four lines on a phone.
const NOTE_HEIGHT: f32 = 68.0;

pub(super) struct Filters {
    game: &'static GameInfo,
    pub(super) query: BoardQuery,
    /// The first day of the present period. It is remembered because the server does not offer an empty
    /// period as `later`.
    present: Option<String>,
}

impl Filters {
    pub(super) fn new(game: &'static GameInfo, query: BoardQuery) -> Self {
        Self { game, query, present: None }
    }

    pub(super) fn height(&self) -> f32 {
        let BoardQuery { measure, period, .. } = self.query;
        let optional = [measure != DAILY, period != ALL_TIME, self.game.largest_team() > 1];
        f32::from(2 + optional.map(u8::from).iter().sum::<u8>()) * (TARGET + GAP) + NOTE_HEIGHT
    }

    /// Draws the filters, and returns whether the player chose another board.
    pub(super) fn frame(&mut self, ui: &mut Ui, mut rect: Rect, board: Option<&Board>) -> bool {
        let before = self.query.clone();
        let BoardQuery { measure, period, date, who, team, .. } = &mut self.query;
        if let Some(board) = board.filter(|_| date.is_none()) {
            self.present.clone_from(&board.date);
        }
        if choose(ui, rect.cut_top(TARGET), measures(self.game), measure)
            && [*measure, before.measure].contains(&DAILY)
        {
            (*period, *date) = (BoardQuery::new(self.game.id, *measure).period, None);
        }
        choose(ui, rect.cut_top(TARGET), &[PEOPLE, PROGRAMS], who);
        if let Some(teams) = TEAMS.get(..self.game.largest_team().into()).filter(|teams| teams.len() > 1) {
            choose(ui, rect.cut_top(TARGET), teams, team);
        }
        if before.measure != DAILY && choose(ui, rect.cut_top(TARGET), &PERIODS, period) {
            *date = None;
        }
        if before.period != ALL_TIME {
            self.step_through_time(ui, rect.cut_top(TARGET), board);
        }
        draw_note(ui, rect.inset(4.0, 0.0), board.map_or("", |board| &board.counts));
        self.query != before
    }

    /// Describes the chosen board, such as "Score, People, Week of 5 Jan 2026."
    pub(super) fn describe(&self, board: Option<&Board>) -> String {
        let BoardQuery { measure, who, team, .. } = self.query;
        let team = if self.game.largest_team() > 1 { format!(", {}", team.label) } else { String::new() };
        format!("{}, {}{team}, {}.", measure.label, who.label, self.period(board))
    }

    fn step_through_time(&mut self, ui: &mut Ui, mut rect: Rect, board: Option<&Board>) {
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

    fn period(&self, board: Option<&Board>) -> String {
        let BoardQuery { period, date, .. } = &self.query;
        match board.map_or(date, |board| &board.date) {
            Some(date) if *period == WEEK => format!("Week of {}", day(date)),
            Some(date) => day(date),
            None => period.label.into(),
        }
    }
}

/// Draws the sentence that says which matches count, or only its first clause if the whole does not fit.
fn draw_note(ui: &mut Ui, rect: Rect, sentence: &str) {
    let style = Text::SMALL.centred();
    let height = |text| ui.canvas.paragraph_height(text, rect.w, style);
    let is_too_long = height(sentence) > rect.h + GAP;
    let text = sentence.split_once(';').filter(|_| is_too_long).map_or(sentence, |(clause, _)| clause);
    let rect = Rect { h: height(text).max(NOTE_HEIGHT).min(rect.h), ..rect };
    ui.canvas.paragraph(text, rect, style);
}

/// Draws a row of options, and returns whether one was pressed.
#[track_caller]
fn choose(ui: &mut Ui, row: Rect, options: &[BoardOption], chosen: &mut BoardOption) -> bool {
    let mut is_pressed = false;
    for (index, option) in options.iter().enumerate() {
        if ui.button(row.cell(options.len(), 1, index), Button::option(option.label, option == chosen)) {
            (*chosen, is_pressed) = (*option, true);
        }
    }
    is_pressed
}
