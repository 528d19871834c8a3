//! The page of one match, and lists of matches.

use std::collections::BTreeSet;

use axum::extract::State;
use maud::{Markup, html};
use seedcade_shared::PlayerId;

use super::{frame::Page, parts};
use crate::{
    app::App,
    http::{
        Problem,
        api::{
            matches,
            paging::{Limit, Paging},
        },
        extract::{Links, Path, Query},
    },
    store::{Filter, StoredMatch},
};

const MATCHES_PER_PAGE: Limit = Limit(20);

pub(super) async fn show(State(app): State<App>, Path(id): Path) -> Result<Page, Problem> {
    let found = app.store.find_match(id.parse()?).await?;
    let (game, links) = (parts::game_name(&found.game), Links::relative());
    let main = html! {
        h1 { (game) }
        p.lead { (parts::minute(found.ended)) " · " (parts::length(found.ticks)) }
        (standings(&found))
        p.actions {
            a.button.primary href=(links.watch(found.id)) { "Watch the replay" }
            a.button href=(links.replay(found.id)) { "Download it" }
        }
        dl.facts {
            div { dt { "Seed" } dd { (found.seed) } }
            @if let Some(day) = found.daily { div { dt { "Daily level" } dd { (day.strftime("%-d %b %Y")) } } }
            div { dt { "Rules" } dd { "Revision " (found.revision) } }
            @for (name, value) in &found.settings { div { dt { (parts::setting_label(&found.game, name)) } dd { (value) } } }
        }
        p.note {
            @match &found.unranked {
                Some(why) => { "This match does not count for the boards. " (why) }
                None => "This match counts for the boards.",
            }
            " To check its result yourself, download it and run " code { "seedcade-server verify " (found.id) ".seedcade" }
        }
    };
    Ok(Page { title: format!("{game}, {}", found.ended.strftime("%-d %b %Y")), main })
}

fn standings(found: &StoredMatch) -> Markup {
    let tallies: BTreeSet<_> = found.standings.iter().flat_map(|seat| seat.stats.keys()).collect();
    let is_rated = found.standings.iter().any(|seat| seat.rated.is_some());
    html! {
        table {
            thead {
                tr {
                    th.rank { "#" }
                    th.wide { "Player" }
                    @for name in &tallies { th.number.optional { (name) } }
                    th.number { "Score" }
                    @if is_rated { th.number { "Rating" } }
                }
            }
            tbody {
                @for seat in &found.standings {
                    tr {
                        td.rank data-place=(seat.place) { (seat.place) }
                        td.wide { span.seat data-seat=(seat.seat) {} (parts::sitter(seat, parts::player_link)) }
                        @for &name in &tallies { td.number.optional.muted { @if let Some(tally) = seat.stats.get(name) { (tally) } } }
                        td.number.value { (parts::number(seat.score)) }
                        @if is_rated {
                            td.number {
                                @if let Some(rated) = seat.rated {
                                    span.optional { (parts::number(rated.rating)) " " } (parts::change(rated.change))
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

pub(super) async fn list(State(app): State<App>, Query(paging): Query<Paging>) -> Result<Page, Problem> {
    let history = history(&app, None, paging, "leaderboard/matches").await?;
    Ok(Page { title: "Matches".into(), main: html! { h1 { "Matches" } (history) } })
}

/// One player's matches or everyone's, for the page at `here`.
pub(super) async fn history(
    app: &App,
    player: Option<PlayerId>,
    paging: Paging,
    here: &str,
) -> Result<Markup, Problem> {
    let paging = Paging { limit: paging.limit.or(Some(MATCHES_PER_PAGE)), ..paging };
    let (found, next) = matches::history(app, Filter { player, ..Filter::default() }, &paging).await?;
    Ok(html! {
        @if found.is_empty() {
            p.empty { "No matches yet." }
        } @else {
            table { tbody { @for one in &found { (row(one, player)) } } }
        }
        p.actions {
            @if paging.cursor.is_some() { a.button href=(here) { "Newest" } }
            @if let Some(cursor) = next {
                a.button rel="next" href={ (here) "?limit=" (paging.limit()) "&cursor=" (cursor) } { "Older ›" }
            }
        }
    })
}

/// As `player` saw it, or else as a bystander did.
fn row(found: &StoredMatch, player: Option<PlayerId>) -> Markup {
    let own = player.and_then(|_| found.standings.iter().find(|seat| seat.player_id == player));
    let others = found.standings.iter().filter(|seat| own.is_none_or(|own| own.seat != seat.seat));
    html! {
        tr {
            @if let Some(own) = own { td.rank data-place=(own.place) { (parts::ordinal(own.place)) } }
            td.wide {
                a.name.lines href={ "leaderboard/matches/" (found.id) } {
                    span {
                        @for (index, seat) in others.enumerate() {
                            @if index > 0 { ", " } @else if own.is_some() { span.muted { "vs " } }
                            (parts::sitter(seat, parts::name))
                        }
                    }
                    small {
                        span.optional { (parts::game_name(&found.game)) " · " }
                        (parts::minute(found.ended))
                        @if found.unranked.is_some() { " · unranked" }
                    }
                }
            }
            @if let Some(own) = own { td.number.optional { @if let Some(rated) = own.rated { (parts::change(rated.change)) } } }
            td.number.value { @if let Some(seat) = own.or(found.standings.first()) { (parts::number(seat.score)) } }
            td.end { (parts::watch_link(found.id)) }
        }
    }
}
