//! A game's leaderboards, a page at a time.

mod filters;

use macroquad::prelude::Rect;
use seedcade_shared::{labels, protocol::Player, session::Session};

use self::filters::Filters;
use super::{
    list,
    route::{ReplayOrigin, Route, Transition},
};
use crate::{
    api::{
        Failure, Http, Remote,
        boards::{Board, BoardEntry, BoardOption, BoardPage, BoardQuery, PEOPLE, PROGRAMS, Rank},
    },
    gfx::{Align, Lettering, Text, palette},
    roster::Name,
    ui::{Button, Icon, Layout, TARGET, Ui},
    wording::ordinal,
};

pub(super) struct LeaderboardScreen {
    filters: Filters,
    page: BoardPage,
    board: Remote<Board>,
    own: Remote<Rank>,
    /// Whether the room's last result had been saved in the last frame. Saving it changes the boards, so they
    /// are loaded again.
    was_saved: bool,
}

impl LeaderboardScreen {
    pub(super) fn new(query: BoardQuery, page: BoardPage) -> Self {
        let game = crate::games::find(query.game).unwrap_or(crate::games::GAMES[0]);
        let filters =
            Filters::new(query.revision.map_or(game.newest(), |revision| game.revision(revision)), query);
        Self { filters, page, board: Remote::default(), own: Remote::default(), was_saved: false }
    }

    /// The board that is shown.
    pub(super) fn query(&self) -> &BoardQuery {
        &self.filters.query
    }

    pub(super) fn frame(&mut self, ui: &mut Ui, session: &Session, http: &mut Http) -> Option<Transition> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Leaderboard");
        let side =
            if ui.is_tall() { page.cut_top(self.filters.height()) } else { page.cut_left(page.w * 0.4) };
        let mut rows = if ui.is_tall() { page } else { page.inset(4.0, 0.0).offset([4.0, 0.0].into()) };
        let pager = rows.cut_bottom(TARGET);

        if self.filters.frame(ui, side, self.board.value()) {
            self.page = BoardPage::Top;
        }
        self.load(session, http, rows.rows_of_targets());
        let transition = self.list(ui, session, rows);
        self.pager(ui, session, pager);
        transition.or(went_back.then_some(Transition::Back))
    }

    pub(super) fn status(&self, session: &Session) -> String {
        let line = |entry: &BoardEntry| {
            let you = if is_own(session, entry) { " (you)" } else { "" };
            format!("{}. {} {}{you}", entry.rank, Name::of(&entry.player), entry.value)
        };
        let contents = match (self.board.value(), self.board.failure()) {
            (Some(board), _) if board.entries.is_empty() => format!("Nobody yet. {}", board.counts),
            (Some(Board { entries, counts, .. }), _) => {
                let lines: Vec<_> = entries.iter().map(line).collect();
                format!("{}. {}. {counts}", lines.join(", "), self.standing())
            }
            (_, Some(failure)) => failure.why.clone(),
            _ => "Loading.".into(),
        };
        format!("Leaderboard. {} {contents}", self.filters.describe(self.board.value()))
    }

    fn load(&mut self, session: &Session, http: &mut Http, rows: usize) {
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
        let query = &self.filters.query;
        self.board.ask(http, query.page(&self.page, rows));
        match session.player().filter(|player| kind(player) == query.who) {
            Some(player) => self.own.ask(http, query.rank_of(player.id)),
            None => self.own.forget(),
        }
    }

    fn list(&mut self, ui: &mut Ui, session: &Session, rect: Rect) -> Option<Transition> {
        let entries = self.board.value().map(|board| board.entries.as_slice());
        let mut transition = None;
        for (entry, row) in list::rows(ui, rect, entries, "Nobody is on this board yet.") {
            if draw_entry(ui, row, entry, is_own(session, entry)) {
                transition = Some(Transition::Open(Route::Replay(ReplayOrigin::Server(entry.match_id))));
            }
        }
        list::offer_retry(ui, rect, &mut self.board);
        transition
    }

    fn pager(&mut self, ui: &mut Ui, session: &Session, mut rect: Rect) {
        let board = self.board.value();
        let cursors = board.map_or([None; 2], |board| [board.previous.as_ref(), board.next.as_ref()]);
        let [previous, next] = list::arrows(ui, &mut rect, ["Previous page", "Next page"], cursors);
        if let Some(cursor) = previous.or(next) {
            self.page = BoardPage::At(cursor.clone());
            // A cursor belongs to one period, so the date is pinned in case midnight passes.
            self.filters.query.date = board.and_then(|board| board.date.clone());
        }
        let standing = self.standing();
        match session.player().filter(|_| self.own.value().is_some()) {
            Some(player) => {
                if ui.button(rect, Button::text(&standing).spoken("Find me")) {
                    self.page = BoardPage::Around(player.id);
                }
            }
            None => ui.canvas.paragraph(&standing, rect, Text::SMALL.centred()),
        }
    }

    /// Where the player stands, and among how many.
    fn standing(&self) -> String {
        let total = self.board.value().map_or(0, |board| board.total);
        match (self.own.value(), self.own.failure()) {
            (Some(Rank { rank, total, .. }), _) => format!("You are {} of {total}", ordinal(*rank)),
            _ if total == 0 => String::new(),
            (_, Some(failure)) if failure.is_not_found() => format!("{total} on this board, but not you"),
            _ => format!("{total} on this board"),
        }
    }
}

/// Whether a player is ranked among people or among programs.
fn kind(player: &Player) -> BoardOption {
    if player.program { PROGRAMS } else { PEOPLE }
}

fn is_own(session: &Session, entry: &BoardEntry) -> bool {
    session.player().is_some_and(|player| player.id == entry.player.id)
}

/// Draws the row, and returns whether it was pressed.
fn draw_entry(ui: &mut Ui, row: Rect, entry: &BoardEntry, is_own: bool) -> bool {
    let name = Name::of(&entry.player);
    let is_pressed = ui.button(row, Button::card(&format!("Watch {name}")).marked(is_own));
    let mut inside = row.inset(12.0, 0.0);
    let rank = Lettering::new(14.0, palette::medal(entry.rank));
    let digits = entry.rank.to_string();
    ui.canvas.letter(&digits, inside.cut_left(rank.width(&digits).clamp(30.0, 56.0)), rank);
    Icon::Play.draw(&mut ui.canvas, inside.cut_right(20.0).center(), palette::CYAN);
    let value = Lettering::new(13.0, palette::WHITE).align(Align::Right);
    ui.canvas.letter(&entry.value.to_string(), inside.cut_right(60.0), value);
    if is_own {
        ui.canvas.letter(labels::YOU, inside.cut_right(26.0), Lettering::new(8.0, palette::CYAN));
    }
    ui.name(inside, &name, Text::BODY);
    is_pressed
}
