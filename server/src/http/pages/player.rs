//! The page of one player, and the search that finds it.

use axum::extract::State;
use maud::{Markup, html};
use seedcade_shared::games;
use serde::Deserialize;

use super::{
    board::{self, Address},
    chart,
    frame::Page,
    parts, result,
};
use crate::{
    app::App,
    http::{
        Problem,
        api::{
            paging::{Limit, Paging},
            players::{self, Rating, Statistics},
            schema::Player,
        },
        extract::{Path, Query},
    },
    ranking::{Kind, Period, Who},
    store::Filter,
};

const CHARTED_MATCHES: u32 = 100;

#[derive(Deserialize)]
pub(super) struct Search {
    #[serde(default)]
    name: String,
}

pub(super) async fn search(
    State(app): State<App>,
    Query(Search { name }): Query<Search>,
) -> Result<Page, Problem> {
    let Limit(limit) = Limit::default();
    let found =
        if name.trim().is_empty() { None } else { Some(app.store.search_players(&name, limit).await?) };
    let main = html! {
        h1 { "Players" }
        form action="leaderboard/players" role="search" {
            input type="search" name="name" value=(name) placeholder="A name, or its start" aria-label="Name"
                autofocus[found.is_none()] dir="auto" required;
            button.button { "Find" }
        }
        @match found {
            None => {}
            Some(found) if found.is_empty() => p.empty { "No name starts like that." },
            Some(found) => {
                @let is_cut = found.len() == limit as usize;
                ul.found { @for player in found { li { (parts::player_link(&player.into())) } } }
                @if is_cut { p.note { "These are the first " (limit) ". Type more of the name to narrow them down." } }
            }
        }
    };
    Ok(Page { title: "Players".into(), main })
}

pub(super) async fn show(
    State(app): State<App>,
    Path(id): Path,
    Query(paging): Query<Paging>,
) -> Result<Page, Problem> {
    let id = id.parse()?;
    let profile = players::profile(&app, id).await?;
    let mut sections = Vec::new();
    // Someone who is paging through old matches has seen these.
    for statistics in profile.games.iter().filter(|_| paging.cursor.is_none()) {
        let filter = Filter { game: Some(games::find(&statistics.game)?.id), ..Filter::default() };
        let latest = Paging { limit: Some(Limit(CHARTED_MATCHES)), cursor: None };
        let ratings = players::ratings(&app, id, filter, &latest).await?.ratings;
        sections.push(career(&profile.player, statistics, &ratings));
    }
    let history = result::history(&app, Some(id), paging, &format!("leaderboard/players/{id}")).await?;
    let main = html! {
        h1.player { (parts::name(&profile.player)) }
        p.lead { "Here since " (parts::day(profile.created)) }
        @for section in sections { (section) }
        h2 { "Matches" }
        (history)
    };
    Ok(Page { title: profile.player.name, main })
}

fn career(player: &Player, statistics: &Statistics, ratings: &[Rating]) -> Markup {
    let address = |board| Address {
        game: &statistics.game,
        board,
        period: Period::All,
        date: None,
        who: Who::of(player.program),
        team: None,
    };
    let kinds = games::find(&statistics.game).map(Kind::of).unwrap_or_default();
    html! {
        h2 { (parts::game_name(&statistics.game)) }
        .cards {
            @for &kind in kinds.iter().filter(|kind| kind.periods().contains(&Period::All)) {
                @if let Some(position) = statistics.boards.get(&kind.to_string()) {
                    a.card href={ (address(kind).href()) "&around=" (player.id) "#" (player.id) } {
                        span.label { (board::label(kind)) }
                        strong { (parts::number(position.value)) }
                        span { (parts::ordinal(position.rank)) " of " (parts::number(position.total)) }
                    }
                } @else {
                    .card.off { span.label { (board::label(kind)) } strong { "–" } span { "None yet" } }
                }
            }
        }
        (chart::draw(ratings))
        dl.facts {
            div { dt { "Matches" } dd { (parts::number(statistics.played)) } }
            @if kinds.contains(&Kind::Wins) { div { dt { "First places" } dd { (parts::number(statistics.first_places)) } } }
            div { dt { "Time in play" } dd { (parts::duration(statistics.seconds)) } }
            @for (name, &sum) in &statistics.stats { div { dt { (name) } dd { (parts::number(sum)) } } }
        }
    }
}
