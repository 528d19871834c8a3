//! The page of one leaderboard.

use axum::extract::State;
use jiff::{Timestamp, civil::Date};
use maud::{Markup, html};
use seedcade_shared::{PlayerId, game::GameInfo, games};
use serde::{Deserialize, Serialize};

use super::{layout::HtmlPage, widgets};
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{
            board_params::{BoardParams, PlayerParams},
            leaderboards::{self, LeaderboardJson},
            paging::PagingParams,
        },
        extract::{Links, QueryParams},
    },
    ranking::{self, BoardKind, Period, PlayerKind},
};

#[derive(Deserialize)]
pub(super) struct GameParam {
    game: Option<String>,
}

/// A link to one board. It serializes to the query parameters that choose that board.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct BoardLink<'a> {
    #[serde(skip)]
    pub(super) game: &'a str,
    pub(super) board: BoardKind,
    pub(super) period: Period,
    pub(super) date: Option<Date>,
    pub(super) who: PlayerKind,
    pub(super) team: Option<u8>,
    /// With `None`, the link leads to the newest revision that has entries.
    pub(super) revision: Option<u16>,
}

impl BoardLink<'_> {
    fn query(&self) -> String {
        serde_urlencoded::to_string(self).expect("every field is plain")
    }

    pub(super) fn href(&self) -> String {
        format!("leaderboard?game={}&{}", self.game, self.query())
    }
}

pub(super) fn label(kind: BoardKind) -> &'static str {
    match kind {
        BoardKind::Score => "Best score",
        BoardKind::Rating => "Rating",
        BoardKind::Wins => "Wins",
        BoardKind::Daily => "Daily seed",
    }
}

pub(super) async fn show(
    State(app): State<AppState>,
    QueryParams(GameParam { game }): QueryParams<GameParam>,
    QueryParams(params): QueryParams<BoardParams>,
    QueryParams(players): QueryParams<PlayerParams>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<HtmlPage, ApiError> {
    let game = games::find(game.as_deref().or(games::all().next().map(|game| game.id)).unwrap_or_default())?;
    let page = leaderboards::read(&app, game, (&params, &players, &paging), &Links::relative()).await?;
    let LeaderboardJson { board, period, date, who, team, .. } = page;
    let team = (team > 1).then_some(team);
    // Links to other boards keep a revision only if the reader chose it. Links within this board keep the one
    // that is shown.
    let here = BoardLink { game: game.id, board, period, date, who, team, revision: params.revision() };
    let shown = BoardLink { revision: page.revision.filter(|_| page.revisions.len() > 1), ..here };
    let rules = page.revision.and_then(|revision| ranking::rules_of(game.id, revision)).unwrap_or(game);
    let limit = paging.limit.map(|limit| format!("&limit={}", limit.0)).unwrap_or_default();
    let main = html! {
        h1 { (game.name) }
        .choices {
            (tabs(rules, here))
            @if shown.revision.is_some() { (revision_tabs(&page.revisions, shown)) }
        }
        @if let Some(date) = page.date { (calendar(here, date, &page)) }
        @if page.entries.is_empty() {
            p.empty { "Nobody is on this board yet. " a href="./" { "Play a match" } " to be the first." }
        } @else {
            (table(&page, players.around))
        }
        p.actions {
            @if let Some(cursor) = &page.previous {
                a.button href={ (shown.href()) (limit) } { "Top" }
                a.button rel="prev" href={ (shown.href()) (limit) "&cursor=" (cursor) } { "‹ Higher" }
            }
            @if let Some(cursor) = &page.next {
                a.button rel="next" href={ (shown.href()) (limit) "&cursor=" (cursor) } { "Lower ›" }
            }
        }
        p.note {
            (page.counts) " " (widgets::number(page.total)) " on this board. "
            a href={ "api/v1/leaderboards/" (game.id) "?" (shown.query()) "&format=csv" } { "Download as CSV" }
        }
    };
    Ok(HtmlPage { title: format!("{}: {}", game.name, label(page.board)), main })
}

/// The rows of tabs that lead to other boards. `here` is the board that is shown.
fn tabs(game: &GameInfo, here: BoardLink<'_>) -> Markup {
    html! {
        nav.tabs.games aria-label="Game" {
            @for game in games::all() {
                @let scores = BoardLink { board: BoardKind::Score, team: None, revision: None, ..here };
                @let to = BoardLink { game: game.id, ..scores };
                (tab(game.name, here, to, |link| link.game))
            }
        }
        nav.tabs aria-label="Board" {
            @for &board in BoardKind::of(game) {
                @let has_period = board.periods().contains(&here.period);
                @let period = if has_period { here.period } else { board.periods()[0] };
                @let date = here.date.filter(|_| has_period);
                (tab(label(board), here, BoardLink { board, period, date, ..here }, |link| link.board))
            }
        }
        @if here.board.periods().len() > 1 {
            nav.tabs aria-label="Period" {
                @for (period, text) in Period::EACH.into_iter().zip(["All time", "Week", "Day"]) {
                    (tab(text, here, BoardLink { period, date: None, ..here }, |link| link.period))
                }
            }
        }
        @if game.largest_team() > 1 {
            nav.tabs aria-label="Team" {
                @for team in (1..=game.largest_team()).map(|size| (size > 1).then_some(size)) {
                    @let text = team.map_or("Solo".into(), |size| format!("Team of {size}"));
                    (tab(&text, here, BoardLink { team, ..here }, |link| link.team))
                }
            }
        }
        nav.tabs aria-label="Who" {
            @for (who, text) in PlayerKind::EACH.into_iter().zip(["People", "Programs"]) {
                (tab(text, here, BoardLink { who, ..here }, |link| link.who))
            }
        }
    }
}

fn revision_tabs(revisions: &[u16], shown: BoardLink<'_>) -> Markup {
    html! {
        nav.tabs aria-label="Revision" {
            @for &revision in revisions {
                @let to = BoardLink { revision: Some(revision), ..shown };
                (tab(&format!("Revision {revision}"), shown, to, |link| link.revision))
            }
        }
    }
}

/// One tab. It is marked as current if `chosen`, the value that its row chooses, is the same in both links.
fn tab<'a, T: PartialEq>(
    text: &str,
    here: BoardLink<'a>,
    to: BoardLink<'a>,
    chosen: fn(BoardLink<'a>) -> T,
) -> Markup {
    html! { a href=(to.href()) aria-current=[(chosen(to) == chosen(here)).then_some("page")] { (text) } }
}

/// The arrows that step to an earlier or a later period. They skip periods in which nobody played, except the
/// present one.
fn calendar(here: BoardLink<'_>, date: Date, page: &LeaderboardJson) -> Markup {
    let present = page.period.first_day(Period::day_of(Timestamp::now()));
    let step = |to: Option<Date>, arrow: &str, text: &str| match to {
        Some(_) => {
            html! { a.button href=(BoardLink { date: to, ..here }.href()) aria-label=(text) { (arrow) } }
        }
        None => html! { span.button.off aria-hidden="true" { (arrow) } },
    };
    let written = date.strftime("%-d %b %Y");
    html! {
        nav.calendar aria-label="Date" {
            (step(page.earlier, "‹", "Earlier"))
            strong {
                @match (page.period, date == present) {
                    (Period::Week, true) => "This week",
                    (Period::Week, false) => { "Week of " (written) }
                    (_, true) => "Today",
                    (_, false) => (written),
                }
            }
            (step(page.later.or((date < present).then_some(present)), "›", "Later"))
        }
    }
}

fn table(page: &LeaderboardJson, marked: Option<PlayerId>) -> Markup {
    html! {
        table {
            thead {
                tr {
                    th.rank { "#" }
                    th.wide { "Player" }
                    th.number { (label(page.board)) }
                    th.number.optional { "Played" }
                    th.number.optional { "Match" }
                    th { span.unseen { "Replay" } }
                }
            }
            tbody {
                @for entry in &page.entries {
                    tr id=(entry.player.id) .marked[marked == Some(entry.player.id)] {
                        td.rank data-place=(entry.rank) { (widgets::number(entry.rank)) }
                        td.wide { (widgets::player_link(&entry.player)) }
                        td.number.value { (widgets::number(entry.value)) }
                        td.number.optional.muted { (widgets::number(entry.played)) }
                        td.number.optional { a.muted href={ "leaderboard/matches/" (entry.match_id) } { (widgets::day(entry.at)) } }
                        td.end { (widgets::watch_link(entry.match_id)) }
                    }
                }
            }
        }
    }
}
