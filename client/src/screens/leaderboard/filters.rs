//! The buttons that choose a leaderboard.

use macroquad::prelude::Rect;

use crate::{
    api::boards::{ALL_TIME, Board, Choice, MEASURES, PEOPLE, PERIODS, PROGRAMS, Selection, WEEK},
    gfx::Text,
    screens::list,
    ui::{Button, GAP, Layout, TARGET, Ui},
    words::day,
};

/// Four lines, on a phone.
const NOTE_HEIGHT: f32 = 68.0;

pub(super) struct Filters {
    pub(super) selection: Selection,
    /// The first day of the present period, which the server leaves out of `later` while it is empty.
    present: Option<String>,
}

impl Filters {
    pub(super) fn new(selection: Selection) -> Self {
        Self { selection, present: None }
    }

    pub(super) fn height(&self) -> f32 {
        let rows = if self.selection.period == ALL_TIME { 3.0 } else { 4.0 };
        rows * (TARGET + GAP) + NOTE_HEIGHT
    }

    /// Says whether the player chose another board than `board`.
    pub(super) fn frame(&mut self, ui: &mut Ui, mut rect: Rect, board: Option<&Board>) -> bool {
        let before = self.selection.clone();
        let Selection { measure, period, date, who, .. } = &mut self.selection;
        if let Some(board) = board.filter(|_| date.is_none()) {
            self.present.clone_from(&board.date);
        }
        choose(ui, rect.cut_top(TARGET), &MEASURES, measure);
        choose(ui, rect.cut_top(TARGET), &[PEOPLE, PROGRAMS], who);
        if choose(ui, rect.cut_top(TARGET), &PERIODS, period) {
            *date = None;
        }
        if before.period != ALL_TIME {
            self.step_through_time(ui, rect.cut_top(TARGET), board);
        }
        draw_note(ui, rect.inset(4.0, 0.0), board.map_or("", |board| &board.counts));
        self.selection != before
    }

    /// Such as "Score, People, Week of 5 Jan 2026."
    pub(super) fn describe(&self, board: Option<&Board>) -> String {
        format!("{}, {}, {}.", self.selection.measure.label, self.selection.who.label, self.period(board))
    }

    fn step_through_time(&mut self, ui: &mut Ui, mut rect: Rect, board: Option<&Board>) {
        let dates = board.map_or([None; 2], |board| {
            let present = self.present.as_ref().filter(|_| board.date != self.present);
            [board.earlier.as_ref(), board.later.as_ref().or(present)]
        });
        let [earlier, later] = list::arrows(ui, &mut rect, ["Earlier", "Later"], dates);
        ui.canvas.paragraph(&self.period(board), rect, Text::BODY.centred());
        if let Some(date) = earlier.or(later) {
            self.selection.date = Some(date.clone());
        }
    }

    fn period(&self, board: Option<&Board>) -> String {
        let Selection { period, date, .. } = &self.selection;
        match board.map_or(date, |board| &board.date) {
            Some(date) if *period == WEEK => format!("Week of {}", day(date)),
            Some(date) => day(date),
            None => period.label.into(),
        }
    }
}

/// The sentence on what counts, or on a small screen only its first clause.
fn draw_note(ui: &mut Ui, rect: Rect, sentence: &str) {
    let style = Text::SMALL.centred();
    let height = |text| ui.canvas.paragraph_height(text, rect.w, style);
    let is_too_long = height(sentence) > rect.h + GAP;
    let text = sentence.split_once(';').filter(|_| is_too_long).map_or(sentence, |(clause, _)| clause);
    let rect = Rect { h: height(text).max(NOTE_HEIGHT).min(rect.h), ..rect };
    ui.canvas.paragraph(text, rect, style);
}

/// A row of options. Says whether one was pressed.
#[track_caller]
fn choose(ui: &mut Ui, row: Rect, options: &[Choice], chosen: &mut Choice) -> bool {
    let mut is_pressed = false;
    for (index, option) in options.iter().enumerate() {
        if ui.button(row.cell(options.len(), 1, index), Button::option(option.label, option == chosen)) {
            (*chosen, is_pressed) = (*option, true);
        }
    }
    is_pressed
}
