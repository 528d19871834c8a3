//! The page that picks the players of a board. The choice lives in the address, so it needs no script or account.

use std::{collections::BTreeSet, mem};

use axum::extract::State;
use maud::html;

use super::{
    board::GameParam,
    board_link::BoardLink,
    board_view::{BoardView, join_ids},
    page::HtmlPage,
    search::{self, SearchForm},
    widgets,
};
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{board_params::BoardQuery, players, schema::PlayerJson, scope_params::MAX_CHOSEN_PLAYERS},
        extract::QueryParams,
    },
    store::{Actor, StoreError},
};

pub(super) async fn show(
    State(app): State<AppState>,
    QueryParams(GameParam { game }): QueryParams<GameParam>,
    QueryParams(SearchForm { name }): QueryParams<SearchForm>,
    mut query: BoardQuery,
) -> Result<HtmlPage, ApiError> {
    let mut chosen: Vec<PlayerJson> = Vec::new();
    for id in query.scope.players.take().into_iter().flat_map(|ids| ids.0) {
        match app.store.player(id).await {
            // A deleted player drops out of the choice.
            Err(StoreError::NoPlayer(_)) => {}
            found => chosen.push(found?.0.into()),
        }
    }
    chosen.sort_by_key(|player| player.name.to_lowercase());
    let paging = mem::take(&mut query.paging);
    let mut view = BoardView::read(&app, game.as_deref(), &query).await?;
    let is_search = !name.trim().is_empty();
    let (offered, next) = if is_search {
        let found = players::search(&app, &name, Actor::Player, &paging).await?;
        (found.players, found.next)
    } else {
        (mem::take(&mut view.page.entries).into_iter().map(|entry| entry.player).collect(), None)
    };

    let ids: BTreeSet<_> = chosen.iter().map(|player| player.id).collect();
    let all = join_ids(&ids);
    let here = BoardLink { players: all.as_deref(), ..view.here() };
    let toggle = |id| {
        BoardLink { players: join_ids(&(&ids ^ &BTreeSet::from([id]))).as_deref(), ..view.here() }.chooser()
    };
    let is_full = chosen.len() >= MAX_CHOSEN_PLAYERS;
    let main = html! {
        h1 { "Choose players" }
        p.lead { "Rank your friends, class or club among themselves, on " a href=(view.here().href()) { (view.title()) } "." }
        p.panel.chips {
            @for player in &chosen {
                a.button.chip href=(toggle(player.id)) { span.unseen { "Remove " } (widgets::name(player)) }
            }
            @if chosen.is_empty() { span.muted { "Nobody is chosen yet. Add players from below." } }
        }
        @if is_full {
            p.note { "A board can have up to " (MAX_CHOSEN_PLAYERS) " chosen players. Remove one to add another." }
        } @else {
            (search::form("leaderboard/choose", &name, &here.page_query(), false))
            @if is_search && offered.is_empty() { p.empty { (search::NOBODY_FOUND) } }
            @if !is_search && !offered.is_empty() { h2 { "From the top of the board" } }
            ul.found {
                @for player in &offered {
                    @let is_chosen = ids.contains(&player.id);
                    li id=(player.id) {
                        // The fragment brings the reader back to this part of the list.
                        a.name.toggle.on[is_chosen] href={ (toggle(player.id)) "#" (player.id) } {
                            span.unseen { (if is_chosen { "Remove " } else { "Add " }) } (widgets::name(player))
                        }
                    }
                }
            }
            (search::more(&format!("{}&", here.chooser()), &name, &paging, next))
        }
        @if !chosen.is_empty() {
            p.actions.sticky { a.button.primary href=(here.href()) { "Show their board (" (chosen.len()) ")" } }
        }
    };
    Ok(HtmlPage::new("Choose players", main))
}
