//! One page of a game's board or of the overall board, as its page and its embed both need it.

use maud::{Markup, html};
use seedcade_shared::{PlayerId, game::GameInfo};

use super::{board_link::BoardLink, game, lineup::Lineup, widgets};
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{
            board_entry::EntryJson,
            board_page::BoardPageJson,
            board_params::BoardQuery,
            leaderboards::{self, LeaderboardJson},
            overall,
        },
        extract::Links,
    },
    ranking::{self, BoardKind, Period, SeasonStatus},
};

pub(super) struct BoardView {
    /// `None` for the overall board.
    pub(super) game: Option<&'static GameInfo>,
    pub(super) page: BoardPageJson,
    /// The revisions that have this board. It is empty unless there are several.
    pub(super) revisions: Vec<u16>,
    revision: Option<u16>,
    asked: BoardLink<'static>,
    players: Option<String>,
    around: Option<PlayerId>,
}

/// A player, or the team-mates who reached their score together.
pub(super) struct Row<'a> {
    pub(super) first: &'a EntryJson,
    /// The player whom a link to this row names.
    pub(super) id: PlayerId,
    pub(super) is_marked: bool,
    pub(super) place: Markup,
    pub(super) names: Markup,
}

impl BoardView {
    pub(super) async fn read(
        app: &AppState,
        game: Option<&str>,
        query: &BoardQuery,
    ) -> Result<Self, ApiError> {
        let game = game.map(ranking::known_game).transpose()?;
        let (page, mut asked, revision, mut revisions) = match game {
            None => {
                (overall::read(app, query, &Links::relative()).await?, BoardLink::default(), None, Vec::new())
            }
            Some(game) => {
                let LeaderboardJson { game, board, team, revision, revisions, page } =
                    leaderboards::read(app, game, query, &Links::relative()).await?;
                let (team, named) = ((team > 1).then_some(team), query.board.revision());
                let asked = BoardLink {
                    game: Some(game),
                    board: Some(board),
                    team,
                    revision: named,
                    ..Default::default()
                };
                (page, asked, revision, revisions)
            }
        };
        let revision = revision.filter(|_| revisions.len() > 1);
        revisions.retain(|_| revision.is_some());
        (asked.period, asked.who) = (page.period, page.who);
        // A cursor names its day, as a date does.
        asked.date = page.date.filter(|_| query.scope.date.is_some() || query.paging.cursor.is_some());
        asked.season = page.season.as_ref().map(|season| season.id);
        asked.provisional = (!query.scope.has_provisional()).then_some(false);
        let players = query.scope.players.as_ref().and_then(|chosen| join_ids(&chosen.0));
        Ok(Self { game, page, revisions, revision, asked, players, around: query.players.around })
    }

    /// The board as the reader asked for it, so that "today" stays today. Links to other boards start from this.
    pub(super) fn here(&self) -> BoardLink<'_> {
        BoardLink { players: self.players.as_deref(), ..self.asked }
    }

    /// Exactly the board that is shown, whenever the link is opened.
    pub(super) fn shown(&self) -> BoardLink<'_> {
        BoardLink { date: self.page.date, revision: self.revision, ..self.here() }
    }

    pub(super) fn name(&self) -> &'static str {
        self.game.map_or("Overall", |game| game.name)
    }

    /// The id of its icon and its colour.
    pub(super) fn look(&self) -> &'static str {
        self.game.map_or(game::OVERALL, |game| game.id)
    }

    pub(super) fn label(&self) -> &'static str {
        self.asked.board.map_or("Points", widgets::board_label)
    }

    pub(super) fn title(&self) -> String {
        format!("{}: {}", self.name(), self.label())
    }

    /// Whether `provisional=false` can change this board.
    pub(super) fn counts_ratings(&self) -> bool {
        matches!(self.asked.board, None | Some(BoardKind::Rating))
    }

    /// The time that the board covers.
    pub(super) fn time_label(&self) -> String {
        let BoardPageJson { period, date, today, ref season, .. } = self.page;
        let Some(date) = date else {
            return season.as_ref().map_or("All time".into(), |season| season.name.clone());
        };
        match (period, date == period.first_day(today)) {
            (Period::Month, _) => date.strftime("%B %Y").to_string(),
            (Period::Week, true) => "This week".into(),
            (Period::Week, false) => format!("Week of {}", widgets::date(date)),
            (_, true) => "Today".into(),
            (_, false) => widgets::date(date),
        }
    }

    /// Says why there are no rows.
    pub(super) fn emptiness(&self) -> Markup {
        let BoardPageJson { period, date, today, total, ref season, .. } = self.page;
        let is_over = date.is_some_and(|date| date < period.first_day(today))
            || season.as_ref().is_some_and(|season| season.status == SeasonStatus::Ended);
        html! {
            @if let Some(season) = season.as_ref().filter(|season| season.status == SeasonStatus::Upcoming) {
                "This season starts on " (widgets::date(season.from)) "."
            } @else if total > 0 {
                "Nobody is this far down the board."
            } @else if self.players.is_some() {
                "None of the chosen players is on this board."
            } @else if self.counts_ratings() && self.asked.provisional.is_some() {
                "Nobody is on this board without a provisional rating."
            } @else if is_over {
                "Nobody is on this board."
            } @else {
                "Nobody is on this board yet."
                @if let Some(address) = game::play_address(self.look()) {
                    " " a href=(address) { "Play " (self.game.map_or("a game", |game| game.name)) } " to be the first."
                }
            }
        }
    }

    pub(super) fn rows(&self) -> Vec<Row<'_>> {
        let team = usize::from(self.asked.team.unwrap_or(1));
        let mut rows = Vec::new();
        for (equals, position) in self.page.entries.chunk_by(|a, b| a.value == b.value).zip(1..) {
            let (place, last_rank) = (equals[0].place, equals[equals.len() - 1].rank);
            // A team takes a place for each of its players, so its medal goes by the order of the scores.
            let medal =
                if team == 1 { Some(place) } else { self.page.previous.is_none().then_some(position) };
            let place = html! {
                span.place data-place=[medal] {
                    (widgets::number(place)) @if team > 1 && last_rank > place { "–" (widgets::number(last_rank)) }
                }
            };
            for entries in equals.chunk_by(|a, b| team > 1 && a.match_id == b.match_id) {
                let own = entries.iter().find(|entry| self.around == Some(entry.player.id));
                let (first, names) = (&entries[0], team_names(entries, team));
                let id = own.unwrap_or(first).player.id;
                rows.push(Row { first, id, is_marked: own.is_some(), place: place.clone(), names });
            }
        }
        rows
    }
}

/// The value of the `players` parameter, which cannot be empty.
pub(super) fn join_ids<'a>(ids: impl IntoIterator<Item = &'a PlayerId>) -> Option<String> {
    ids.into_iter().map(PlayerId::to_string).reduce(|all, id| all + "," + &id)
}

/// A team-mate whose own best is from another match is in that match's row instead.
fn team_names(entries: &[EntryJson], team: usize) -> Markup {
    let missing = team.saturating_sub(entries.len());
    let rest = html! { span.muted { (missing) (if missing == 1 { "\u{a0}other" } else { "\u{a0}others" }) } };
    let names = entries.iter().map(|entry| widgets::player_link(&entry.player));
    Lineup::Team.join(names.chain((missing > 0).then_some(rest)))
}
