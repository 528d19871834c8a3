//! Lists of matches: everyone's, and one player's.

use axum::extract::State;
use maud::{Markup, html};
use seedcade_shared::PlayerId;
use serde::{Deserialize, Serialize};

use super::{
    game,
    lineup::Lineup,
    page::{HtmlPage, Live},
    widgets,
};
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{
            matches::{self, HistoryParams},
            paging::{PageLimit, PagingParams},
            schema::PlayerJson,
        },
        extract::QueryParams,
    },
    ranking::{self, BoardKind, Calendar},
    store::{MatchFilter, StoredMatch},
};

const MATCHES_PER_PAGE: PageLimit = PageLimit(20);

/// A browser sends a form's empty fields too. They are left out when this is written for the API.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct FilterForm {
    player: Option<PlayerId>,
    #[serde(skip_serializing_if = "String::is_empty")]
    game: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    since: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    until: String,
}

pub(super) async fn show(
    State(app): State<AppState>,
    QueryParams(form): QueryParams<FilterForm>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<HtmlPage, ApiError> {
    let query = serde_urlencoded::to_string(&form).expect("every field is plain");
    let QueryParams::<HistoryParams>(params) = QueryParams::parse(&query)?;
    let filter = MatchFilter { player: form.player, ..params.filter(&app.store.calendar())? };
    let here = format!("leaderboard/matches{}{query}", if query.is_empty() { "" } else { "?" });
    let history = history(&app, filter, paging, &here).await?;
    let player: Option<PlayerJson> = match form.player {
        Some(id) => Some(app.store.player(id).await?.0.into()),
        None => None,
    };
    let main = html! {
        h1 { "Matches" }
        @if let Some(player) = &player { p.lead { "Played by " (widgets::player_link(player)) } }
        details.panel.filter open[!query.is_empty()] {
            summary { "Filter by game or date" }
            (filter_form(&form))
        }
        (history)
        p.note { a href={ "api/v1/matches?format=csv" @if !query.is_empty() { "&" (query) } } { "Download as CSV" } }
    };
    Ok(HtmlPage { live: Live::about(filter.game), ..HtmlPage::new("Matches", main) })
}

fn filter_form(form: &FilterForm) -> Markup {
    // A link may give a time where the form asks for a day. A date field would show nothing, and drop it.
    let field = |name: &str, value: &str| {
        html! { input type=(if value.contains(':') { "text" } else { "date" }) name=(name) value=(value); }
    };
    html! {
        form action="leaderboard/matches" {
            @if let Some(id) = form.player { input type="hidden" name="player" value=(id); }
            label {
                span.label { "Game" }
                select name="game" {
                    option value="" { "Every game" }
                    @for game in ranking::known_games() { option value=(game.id) selected[form.game == game.id] { (game.name) } }
                }
            }
            label { span.label { "From" } (field("since", &form.since)) }
            label { span.label { "Until" } (field("until", &form.until)) }
            button.button.primary { "Show" }
            a.button href="leaderboard/matches" { "Clear" }
        }
    }
}

/// A list of matches. `here` is the address of the page that shows it.
pub(super) async fn history(
    app: &AppState,
    filter: MatchFilter,
    paging: PagingParams,
    here: &str,
) -> Result<Markup, ApiError> {
    let paging = PagingParams { limit: paging.limit.or(Some(MATCHES_PER_PAGE)), ..paging };
    let (found, next) = matches::history(app, filter, &paging).await?;
    let calendar = app.store.calendar();
    Ok(html! {
        @if !found.is_empty() {
            table.matches { tbody { @for one in &found { (row(one, filter.player, &calendar)) } } }
        } @else if filter.game.is_some() || filter.since_ms != 0 || filter.until_ms.is_some() {
            p.empty { "No match fits this filter." }
        } @else {
            p.empty { "No matches yet. " a href="./" { "Choose a game" } " to play one." }
        }
        (widgets::paging(here, &paging, next, ["Newest", "Older ›"]))
    })
}

/// One match in a list. On a player's own page, it gives their result and names only the others.
fn row(found: &StoredMatch, player: Option<PlayerId>, calendar: &Calendar) -> Markup {
    let lineup = Lineup::of(found);
    let own = player.and_then(|_| found.standings.iter().find(|seat| seat.player_id == player));
    let others = found.standings.iter().filter(|seat| own.is_none_or(|own| own.seat != seat.seat));
    let names =
        own.map(|_| html! {}).into_iter().chain(others.map(|seat| widgets::seat_owner(seat, widgets::name)));
    html! {
        tr id=(found.id) data-game=(found.game) {
            td.picture { (game::icon(&found.game)) }
            td.wide {
                a.lines href={ "leaderboard/matches/" (found.id) } {
                    span.heading {
                        strong { (game::name(&found.game)) }
                        @if found.daily.is_some() { " " span.tag.daily { (widgets::board_label(BoardKind::Daily)) } }
                        @if found.unranked.is_some() { " " span.tag.muted { "Not counted" } }
                    }
                    span.names {
                        @if own.is_some() && lineup == Lineup::Solo { span.muted { "Solo run" } } @else { (lineup.join(names)) }
                    }
                    small.narrow-only { (widgets::minute(found.ended, calendar)) }
                }
            }
            td.number.wide-only.muted { (widgets::minute(found.ended, calendar)) }
            td.number {
                @if let Some(seat) = own.or(found.standings.first()) { span.value { (widgets::number(seat.score)) } }
                @if let Some(own) = own.filter(|_| lineup == Lineup::Rivals) {
                    small.outcome {
                        span data-place=(own.place) { (widgets::ordinal(own.place)) }
                        @if let Some(rated) = own.rated { " " (widgets::change(rated.change)) }
                    }
                }
            }
            td.end { (widgets::watch_link(found.id)) }
        }
    }
}
