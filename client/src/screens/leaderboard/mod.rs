//! The overall board and every game's leaderboards, a page at a time.

mod filters;
mod period;
mod rows;
mod seasons;
mod sheets;

use macroquad::prelude::Rect;
use seedcade_shared::{Millis, PlayerId, session::Session};

use self::{filters::Filters, rows::BoardRow, sheets::Sheet};
use super::{list, route::Transition};
use crate::{
    api::{
        Failure, Http, Remote,
        boards::{Board, BoardPage, BoardQuery, Rank, kind_of},
    },
    client::Command,
    gfx::Text,
    ui::{Button, GAP, Layout, TARGET, Ui},
    wording::ordinal,
};

const WEB_BUTTON_WIDTH: f32 = 112.0;
/// A board that the server is still working out is loaded again this often.
const REFRESH_EVERY: Millis = 3000;
const UPDATING: &str = "This board is being worked out again, and will change.";
const PROVISIONAL: &str = "A provisional rating (?) was earned against fewer than three people.";

/// Which rows to show when a page has more than fit. A page of teams can, because the server counts players.
#[derive(Clone, Copy)]
enum Part {
    /// The screenful with this number, from 0, or the last if there are fewer.
    Nth(usize),
    /// The screenful that has this player.
    With(PlayerId),
}

pub(super) struct LeaderboardScreen {
    filters: Filters,
    sheet: Option<Sheet>,
    page: BoardPage,
    part: Part,
    /// How many rows the list had room for in the last frame.
    row_count: usize,
    board: Remote<Board>,
    own: Remote<Rank>,
    /// Whether the room's last result had been saved in the last frame. Saving it changes the boards, so they
    /// are loaded again.
    was_saved: bool,
    /// When to load the board again, if the server is still working it out.
    refresh_at: Option<Millis>,
}

impl LeaderboardScreen {
    pub(super) fn new(query: BoardQuery, page: BoardPage) -> Self {
        Self {
            filters: Filters::new(query),
            sheet: None,
            part: if let BoardPage::Around(player) = page { Part::With(player) } else { Part::Nth(0) },
            page,
            row_count: 1,
            board: Remote::default(),
            own: Remote::default(),
            was_saved: false,
            refresh_at: None,
        }
    }

    /// The board that is shown.
    pub(super) fn query(&self) -> &BoardQuery {
        &self.filters.query
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        http: &mut Http,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let sheet = self.sheet.take();
        let transition = ui.disabled_if(sheet.is_some(), |ui| self.draw_page(ui, session, http, commands));
        if let Some(sheet) = sheet {
            self.sheet = self.filter(|screen| sheet.frame(ui, http, &mut screen.filters));
        }
        transition
    }

    pub(super) fn status(&self, session: &Session) -> String {
        let contents = match (&self.sheet, self.board.value(), self.board.failure()) {
            (Some(sheet), ..) => sheet.status(),
            (_, Some(board), _) if board.entries.is_empty() => format!("Nobody yet. {}", Self::note(board)),
            (_, Some(board), _) => {
                let rows = self.shown_rows(board);
                let lines: Vec<_> = rows.iter().map(|row| row.describe(own_id(session))).collect();
                format!("{}. {}. {}", lines.join(", "), self.standing(session), Self::note(board))
            }
            (.., Some(failure)) => failure.why.clone(),
            _ => "Loading.".into(),
        };
        format!("Leaderboard. {} {contents}", self.filters.describe(self.board.value()))
    }

    /// Runs `change`, and goes to the top of the board if that chose another one.
    fn filter<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.query().clone();
        let outcome = change(self);
        if *self.query() != before {
            (self.page, self.part) = (BoardPage::Top, Part::Nth(0));
            self.board.forget();
        }
        outcome
    }

    fn draw_page(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        http: &mut Http,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let mut page = ui.page();
        let mut header = Rect { h: TARGET, ..page };
        let went_back = ui.header(&mut page, "Leaderboard");
        let (note, web);
        if ui.is_tall() {
            let mut footer = page.cut_bottom(TARGET);
            (web, note) = (footer.cut_right(WEB_BUTTON_WIDTH), footer);
            self.filter(|screen| screen.draw_filters(ui, &mut page));
        } else {
            let mut side = page.cut_left(page.w * 0.4);
            page.cut_left(0.0);
            self.filter(|screen| screen.draw_filters(ui, &mut side));
            (web, note) = (header.cut_right(WEB_BUTTON_WIDTH), side);
        }
        let pager = page.cut_bottom(TARGET);
        self.row_count = page.rows_of_targets();
        self.load(session, http, ui.now);
        let transition = self.list(ui, session, page);
        self.pager(ui, session, pager);
        draw_note(ui, note, &self.board.value().map(Self::note).unwrap_or_default());
        if ui.button(web, Button::new("Web page").spoken("Open this board as a web page")) {
            commands.push(Command::OpenPage(self.query().web_page()));
        }
        transition.or(went_back.then_some(Transition::Back))
    }

    /// Cuts the filters off the top of `rect`. Their options fold into one button unless they fit beside the
    /// board, with the game, the dates and the note.
    fn draw_filters(&mut self, ui: &mut Ui, rect: &mut Rect) {
        let options_height = self.filters.options_height(rect.w);
        let has_room = !ui.is_tall() && rect.h >= options_height + 3.0 * (TARGET + GAP);
        let mut game = rect.cut_top(TARGET);
        let folded = ui.is_tall().then(|| game.cut_right(game.w * 0.42));
        if self.filters.game_button(ui, game) {
            self.sheet = Some(Sheet::Games);
        }
        let mut request = None;
        if has_room {
            request = self.filters.options(ui, rect.cut_top(options_height));
        } else if self.filters.folded_button(ui, folded.unwrap_or_else(|| rect.cut_top(TARGET))) {
            self.sheet = Some(Sheet::Filters);
        }
        if let Some(request) = self.filters.period_row(ui, rect, self.board.value()).or(request) {
            self.sheet = Some(request.into());
        }
    }

    fn load(&mut self, session: &Session, http: &mut Http, now: Millis) {
        if std::mem::replace(&mut self.was_saved, session.is_saved()) != self.was_saved {
            self.board.forget();
            self.own.forget();
        }
        // A player who is not on this board has no page round them, so the top is shown.
        if matches!(self.page, BoardPage::Around(_))
            && self.board.failure().is_some_and(Failure::is_not_found)
        {
            self.page = BoardPage::Top;
        }
        let (query, limit) = (&self.filters.query, self.row_count * self.filters.team_size());
        let is_due = self.refresh_at.take_if(|at| *at <= now).is_some();
        if is_due {
            self.board.refresh(http, query.page(&self.page, limit));
        }
        self.board.ask(http, query.page(&self.page, limit));
        match session.player().filter(|player| kind_of(player) == query.who) {
            Some(player) if is_due => self.own.refresh(http, query.rank_of(player.id)),
            Some(player) => self.own.ask(http, query.rank_of(player.id)),
            None => self.own.forget(),
        }
        if let Some(board) = self.board.value() {
            self.filters.learn_from(board);
            self.refresh_at = board.updating.then(|| self.refresh_at.unwrap_or(now + REFRESH_EVERY));
        }
    }

    /// What there is to know about the board. The most pressing sentence is first, since only one may fit.
    fn note(board: &Board) -> String {
        let has_provisional = board.entries.iter().any(|entry| entry.provisional);
        let sentences =
            [board.updating.then_some(UPDATING), has_provisional.then_some(PROVISIONAL), Some(&board.counts)];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn rows<'a>(&self, board: &'a Board) -> Vec<BoardRow<'a>> {
        BoardRow::all(board, self.filters.team_size())
    }

    /// The number of the screenful that is shown, and of the page's last one.
    fn parts(&self, board: &Board) -> (usize, usize) {
        let rows = self.rows(board);
        let last = rows.len().saturating_sub(1) / self.row_count;
        let shown = match self.part {
            Part::Nth(nth) => nth.min(last),
            Part::With(player) => {
                rows.iter().position(|row| row.has(Some(player))).unwrap_or(0) / self.row_count
            }
        };
        (shown, last)
    }

    fn shown_rows<'a>(&self, board: &'a Board) -> Vec<BoardRow<'a>> {
        let first = self.parts(board).0 * self.row_count;
        self.rows(board).into_iter().skip(first).take(self.row_count).collect()
    }

    fn list(&mut self, ui: &mut Ui, session: &Session, rect: Rect) -> Option<Transition> {
        let rows = self.board.value().map(|board| self.shown_rows(board));
        let mut transition = None;
        for (row, cell) in list::rows(ui, rect, rows.as_deref(), "Nobody is on this board yet.") {
            transition = row.draw(ui, cell, own_id(session)).map(Transition::Open).or(transition);
        }
        if list::offer_retry(ui, rect, &mut self.board) {
            self.own.forget();
        }
        transition
    }

    fn pager(&mut self, ui: &mut Ui, session: &Session, mut rect: Rect) {
        let board = self.board.value();
        let neighbours = board.map_or([None, None], |board| {
            let (shown, last) = self.parts(board);
            let here = |nth| (self.page.clone(), nth);
            let at = |cursor: &Option<String>, nth| Some((BoardPage::At(cursor.clone()?), nth));
            [
                shown.checked_sub(1).map(here).or(at(&board.previous, usize::MAX)),
                (shown < last).then(|| here(shown + 1)).or(at(&board.next, 0)),
            ]
        });
        let [previous, next] = list::arrows(ui, &mut rect, ["Previous page", "Next page"], neighbours);
        if let Some((page, nth)) = previous.or(next) {
            (self.page, self.part) = (page, Part::Nth(nth));
            // A cursor belongs to one period, so the date is pinned in case midnight passes.
            self.filters.query.date = board.and_then(|board| board.date.clone());
        }

        let standing = self.standing(session);
        let has_lost_rank = self.own.failure().is_some_and(|failure| !failure.is_not_found());
        match own_id(session).filter(|_| self.own.value().is_some()) {
            Some(player) => {
                if ui.button(rect, Button::text(&standing).spoken("Find me")) {
                    (self.page, self.part) = (BoardPage::Around(player), Part::With(player));
                }
            }
            None if has_lost_rank && board.is_some() => {
                if ui.button(rect.cut_right(84.0), "Retry") {
                    self.own.forget();
                }
                ui.canvas.paragraph(&standing, rect, Text::SMALL.centred());
            }
            None => ui.canvas.paragraph(&standing, rect, Text::SMALL.centred()),
        }
    }

    /// Where the player stands, and among how many.
    fn standing(&self, session: &Session) -> String {
        let board = self.board.value();
        let total = board.map_or(0, |board| board.total);
        match (self.own.value(), self.own.failure()) {
            (Some(own), _) => {
                let rows = board.map(|board| self.rows(board)).unwrap_or_default();
                let place =
                    rows.iter().find(|row| row.has(own_id(session))).map_or(own.place(), BoardRow::place);
                format!("You are {} of {}", ordinal(place), own.total)
            }
            (_, Some(failure)) if board.is_some() && !failure.is_not_found() => {
                "Your rank did not load".into()
            }
            _ if total == 0 => String::new(),
            (_, Some(_)) => format!("{total} on this board, but not you"),
            _ => format!("{total} on this board"),
        }
    }
}

fn own_id(session: &Session) -> Option<PlayerId> {
    session.player().map(|player| player.id)
}

/// Draws the note, or only its first clause if the whole does not fit. That is made smaller if it must be.
fn draw_note(ui: &mut Ui, rect: Rect, note: &str) {
    let (rect, style) = (rect.inset(4.0, 0.0), Text::SMALL.centred());
    let height = |text, style| ui.canvas.paragraph_height(text, rect.w, style);
    let clause = note.split_inclusive('.').next().and_then(|first| first.split(';').next()).unwrap_or(note);
    let choices = [(note, style), (clause, style), (clause, style.sized(12.0)), (clause, style.sized(11.0))];
    if let Some((text, style)) =
        choices.into_iter().find(|&(text, style)| height(text, style) <= rect.h + GAP)
    {
        let rect = Rect { h: height(text, style).max(TARGET).min(rect.h), ..rect };
        ui.canvas.paragraph(text, rect, style);
    }
}
