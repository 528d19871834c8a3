//! The search for a player.

use axum::extract::State;
use maud::{Markup, html};
use serde::Deserialize;

use super::{page::HtmlPage, widgets};
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{paging::PagingParams, players},
        extract::QueryParams,
    },
    store::Actor,
};

pub(super) const NOBODY_FOUND: &str = "No name starts like that.";

#[derive(Deserialize)]
pub(super) struct SearchForm {
    #[serde(default)]
    pub(super) name: String,
}

pub(super) async fn show(
    State(app): State<AppState>,
    QueryParams(SearchForm { name }): QueryParams<SearchForm>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<HtmlPage, ApiError> {
    let found = if name.trim().is_empty() {
        None
    } else {
        Some(players::search(&app, &name, Actor::Player, &paging).await?)
    };
    let main = html! {
        h1 { "Players" }
        (form("leaderboard/players", &name, "", found.is_none()))
        @match found {
            None => p.note { "Find a player to see their scores, ratings, rivals and matches." },
            Some(found) => {
                @if found.players.is_empty() { p.empty { (NOBODY_FOUND) } }
                ul.found { @for player in &found.players { li { (widgets::player_link(player)) } } }
                (more("leaderboard/players?", &name, &paging, found.next))
            }
        }
    };
    Ok(HtmlPage::new("Players", main))
}

/// The form sends the parameters of the query `kept` along with the name.
pub(super) fn form(action: &str, name: &str, kept: &str, has_focus: bool) -> Markup {
    html! {
        form action=(action) role="search" {
            (widgets::hidden_fields(kept))
            input type="search" name="name" value=(name) placeholder="A name, or its start" aria-label="Name"
                autofocus[has_focus] dir="auto" required;
            button.button { "Find" }
        }
    }
}

/// The buttons that page through the results. `start` is the page's address, ready for one more parameter.
pub(super) fn more(start: &str, name: &str, paging: &PagingParams, next: Option<String>) -> Markup {
    let first = format!("{start}{}", serde_urlencoded::to_string([("name", name)]).expect("both are text"));
    widgets::paging(&first, paging, next, ["First page", "More ›"])
}
