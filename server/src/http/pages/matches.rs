//! The page of one match, and lists of matches.

use std::collections::BTreeSet;

use axum::extract::State;
use maud::{Markup, html};
use seedcade_shared::PlayerId;

use super::{layout::HtmlPage, widgets};
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{
            matches,
            paging::{PageLimit, PagingParams},
        },
        extract::{Links, PathParams, QueryParams},
    },
    store::{MatchFilter, StoredMatch},
};

const MATCHES_PER_PAGE: PageLimit = PageLimit(20);

pub(super) async fn show(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<HtmlPage, ApiError> {
    let found = app.store.find_match(id.parse()?).await?;
    let (game, links) = (widgets::game_name(&found.game), Links::relative());
    let main = html! {
        h1 { (game) }
        p.lead { (widgets::minute(found.ended)) " · " (widgets::length(found.ticks)) }
        (standings(&found))
        p.actions {
            a.button.primary href=(links.watch(found.id)) { "Watch the replay" }
            a.button href=(links.replay(found.id)) { "Download it" }
        }
        dl.facts {
            div { dt { "Seed" } dd { (found.seed) } }
            @if let Some(day) = found.daily { div { dt { "Daily level" } dd { (day.strftime("%-d %b %Y")) } } }
            div { dt { "Rules" } dd { "Revision " (found.revision) } }
            @for (name, value) in &found.settings { div { dt { (widgets::setting_label(&found, name)) } dd { (value) } } }
        }
        p.note {
            @match &found.unranked {
                Some(why) => { "This match does not count for the boards. " (why) }
                None => "This match counts for the boards.",
            }
            " To check its result yourself, download it and run " code { "seedcade-server verify " (found.id) ".seedcade" }
        }
    };
    Ok(HtmlPage { title: format!("{game}, {}", found.ended.strftime("%-d %b %Y")), main })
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
                        td.wide { span.seat data-seat=(seat.seat) {} (widgets::seat_owner(seat, widgets::player_link)) }
                        @for &name in &tallies { td.number.optional.muted { @if let Some(tally) = seat.stats.get(name) { (tally) } } }
                        td.number.value { (widgets::number(seat.score)) }
                        @if is_rated {
                            td.number {
                                @if let Some(rated) = seat.rated {
                                    span.optional { (widgets::number(rated.rating)) " " } (widgets::change(rated.change))
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

pub(super) async fn list(
    State(app): State<AppState>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<HtmlPage, ApiError> {
    let history = history(&app, None, paging, "leaderboard/matches").await?;
    Ok(HtmlPage { title: "Matches".into(), main: html! { h1 { "Matches" } (history) } })
}

/// A list of one player's matches, or of everyone's. `here` is the path of the page that shows it.
pub(super) async fn history(
    app: &AppState,
    player: Option<PlayerId>,
    paging: PagingParams,
    here: &str,
) -> Result<Markup, ApiError> {
    let paging = PagingParams { limit: paging.limit.or(Some(MATCHES_PER_PAGE)), ..paging };
    let (found, next) =
        matches::history(app, MatchFilter { player, ..MatchFilter::default() }, &paging).await?;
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

/// One match in a list. On a player's own page, it leads with their place and names only their rivals.
fn row(found: &StoredMatch, player: Option<PlayerId>) -> Markup {
    let own = player.and_then(|_| found.standings.iter().find(|seat| seat.player_id == player));
    let others = found.standings.iter().filter(|seat| own.is_none_or(|own| own.seat != seat.seat));
    html! {
        tr {
            @if let Some(own) = own { td.rank data-place=(own.place) { (widgets::ordinal(own.place)) } }
            td.wide {
                a.name.lines href={ "leaderboard/matches/" (found.id) } {
                    span {
                        @for (index, seat) in others.enumerate() {
                            @if index > 0 { ", " } @else if own.is_some() { span.muted { "vs " } }
                            (widgets::seat_owner(seat, widgets::name))
                        }
                    }
                    small {
                        span.optional { (widgets::game_name(&found.game)) " · " }
                        (widgets::minute(found.ended))
                        @if found.unranked.is_some() { " · unranked" }
                    }
                }
            }
            @if let Some(own) = own { td.number.optional { @if let Some(rated) = own.rated { (widgets::change(rated.change)) } } }
            td.number.value { @if let Some(seat) = own.or(found.standings.first()) { (widgets::number(seat.score)) } }
            td.end { (widgets::watch_link(found.id)) }
        }
    }
}
