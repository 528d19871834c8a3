//! The page of one board.

use axum::extract::State;
use jiff::{Timestamp, civil::Date};
use maud::{Markup, html};
use seedcade_shared::{PlayerId, game::GameInfo, games};
use serde::{Deserialize, Serialize};

use super::{frame::Page, parts};
use crate::{
    app::App,
    http::{
        Problem,
        api::{
            leaderboards::{self, Choice, Focus, Leaderboard},
            paging::Paging,
        },
        extract::{Links, Query},
    },
    ranking::{Kind, Period, Who},
};

#[derive(Deserialize)]
pub(super) struct Game {
    game: Option<String>,
}

/// The query that names a board.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct Address<'a> {
    #[serde(skip)]
    pub(super) game: &'a str,
    pub(super) board: Kind,
    pub(super) period: Period,
    pub(super) date: Option<Date>,
    pub(super) who: Who,
    pub(super) team: Option<u8>,
}

impl Address<'_> {
    fn query(&self) -> String {
        serde_urlencoded::to_string(self).expect("every field is plain")
    }

    pub(super) fn href(&self) -> String {
        format!("leaderboard?game={}&{}", self.game, self.query())
    }
}

pub(super) fn label(kind: Kind) -> &'static str {
    match kind {
        Kind::Score => "Best score",
        Kind::Rating => "Rating",
        Kind::Wins => "Wins",
        Kind::Daily => "Daily seed",
    }
}

pub(super) async fn show(
    State(app): State<App>,
    Query(Game { game }): Query<Game>,
    Query(choice): Query<Choice>,
    Query(focus): Query<Focus>,
    Query(paging): Query<Paging>,
) -> Result<Page, Problem> {
    let game = games::find(game.as_deref().or(games::all().next().map(|game| game.id)).unwrap_or_default())?;
    let page = leaderboards::read(&app, game, (&choice, &focus, &paging), &Links::relative()).await?;
    let Leaderboard { board, period, date, who, team, .. } = page;
    let here = Address { game: game.id, board, period, date, who, team: (team > 1).then_some(team) };
    let limit = paging.limit.map(|limit| format!("&limit={}", limit.0)).unwrap_or_default();
    let main = html! {
        h1 { (game.name) }
        (choices(game, here))
        @if let Some(date) = page.date { (calendar(here, date, &page)) }
        @if page.entries.is_empty() {
            p.empty { "Nobody is on this board yet. " a href="./" { "Play a match" } " to be the first." }
        } @else {
            (table(&page, focus.around))
        }
        p.actions {
            @if let Some(cursor) = &page.previous {
                a.button href={ (here.href()) (limit) } { "Top" }
                a.button rel="prev" href={ (here.href()) (limit) "&cursor=" (cursor) } { "‹ Higher" }
            }
            @if let Some(cursor) = &page.next {
                a.button rel="next" href={ (here.href()) (limit) "&cursor=" (cursor) } { "Lower ›" }
            }
        }
        p.note {
            (page.counts) " " (parts::number(page.total)) " on this board. "
            a href={ "api/v1/leaderboards/" (game.id) "?" (here.query()) "&format=csv" } { "Download as CSV" }
        }
    };
    Ok(Page { title: format!("{}: {}", game.name, label(page.board)), main })
}

fn choices(game: &GameInfo, here: Address<'_>) -> Markup {
    let tab = |text: &str, is_current: bool, to: Address<'_>| {
        html! { a href=(to.href()) aria-current=[is_current.then_some("page")] { (text) } }
    };
    html! {
        .choices {
            nav.tabs.games aria-label="Game" {
                @for game in games::all() {
                    (tab(game.name, game.id == here.game, Address { game: game.id, board: Kind::Score, team: None, ..here }))
                }
            }
            nav.tabs aria-label="Board" {
                @for &board in Kind::of(game) {
                    @let (period, date) = if board.periods().contains(&here.period) { (here.period, here.date) } else { (board.periods()[0], None) };
                    (tab(label(board), board == here.board, Address { board, period, date, ..here }))
                }
            }
            @if here.board.periods().len() > 1 {
                nav.tabs aria-label="Period" {
                    @for (period, text) in Period::EACH.into_iter().zip(["All time", "Week", "Day"]) {
                        (tab(text, period == here.period, Address { period, date: None, ..here }))
                    }
                }
            }
            @if game.largest_team() > 1 {
                nav.tabs aria-label="Team" {
                    @for team in (1..=game.largest_team()).map(|size| (size > 1).then_some(size)) {
                        (tab(&team.map_or("Solo".into(), |size| format!("Team of {size}")), team == here.team, Address { team, ..here }))
                    }
                }
            }
            nav.tabs aria-label="Who" {
                @for (who, text) in Who::EACH.into_iter().zip(["People", "Programs"]) {
                    (tab(text, who == here.who, Address { who, ..here }))
                }
            }
        }
    }
}

/// Steps between the periods in which anyone played, and the present one.
fn calendar(here: Address<'_>, date: Date, page: &Leaderboard) -> Markup {
    let present = page.period.first_day(Period::day_of(Timestamp::now()));
    let step = |to: Option<Date>, arrow: &str, text: &str| match to {
        Some(_) => {
            html! { a.button href=(Address { date: to, ..here }.href()) aria-label=(text) { (arrow) } }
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

fn table(page: &Leaderboard, marked: Option<PlayerId>) -> Markup {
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
                        td.rank data-place=(entry.rank) { (parts::number(entry.rank)) }
                        td.wide { (parts::player_link(&entry.player)) }
                        td.number.value { (parts::number(entry.value)) }
                        td.number.optional.muted { (parts::number(entry.played)) }
                        td.number.optional { a.muted href={ "leaderboard/matches/" (entry.match_id) } { (parts::day(entry.at)) } }
                        td.end { (parts::watch_link(entry.match_id)) }
                    }
                }
            }
        }
    }
}
