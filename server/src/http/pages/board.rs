//! The page of one leaderboard.

use axum::extract::State;
use maud::{Markup, html};
use seedcade_shared::games;
use serde::Deserialize;

use super::{
    board_choices,
    board_link::BoardLink,
    board_table,
    board_view::BoardView,
    game,
    page::{HtmlPage, Live},
    preview::Preview,
    widgets,
};
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{board_params::BoardQuery, paging::PagingParams},
        extract::{Links, QueryParams},
    },
    ranking::BoardKind,
};

#[derive(Deserialize)]
pub(super) struct GameParam {
    pub(super) game: Option<String>,
}

pub(super) async fn of_game(
    State(app): State<AppState>,
    QueryParams(GameParam { game }): QueryParams<GameParam>,
    query: BoardQuery,
    links: Links,
) -> Result<HtmlPage, ApiError> {
    show(&app, game.as_deref().or(games::all().next().map(|game| game.id)), &query, &links).await
}

pub(super) async fn overall(
    State(app): State<AppState>,
    query: BoardQuery,
    links: Links,
) -> Result<HtmlPage, ApiError> {
    show(&app, None, &query, &links).await
}

async fn show(
    app: &AppState,
    game: Option<&str>,
    query: &BoardQuery,
    links: &Links,
) -> Result<HtmlPage, ApiError> {
    let view = BoardView::read(app, game, query).await?;
    let (page, here, seasons) = (&view.page, view.here(), app.store.seasons().await?);
    let games = game::tiles_with_overall(view.look(), |game| here.for_game(game, BoardKind::Score).href());
    let summary = view.game.map_or("Every game counts. Who is the best in the arcade?", |game| game.summary);
    let main = html! {
        .wide-only { (games) }
        (game::banner(view.look(), &html! { span.wide-only { (summary) } }, &html! { .menu-space.narrow-only {} }))
        details.game-menu.narrow-only { summary.button.drop { "All games" } (games) }
        (board_choices::all(&view, &seasons))
        @if page.entries.is_empty() {
            p.empty { (view.emptiness()) }
        } @else {
            (board_table::draw(&view, &app.store.calendar()))
        }
        (page_buttons(&view, &query.paging))
        @if page.entries.iter().any(|entry| entry.evidence.provisional) {
            p.note #provisional {
                "A rating with a ? is provisional: it was earned against fewer than three different players. "
                a href=(BoardLink { provisional: Some(false), ..here }.href()) { "Leave those out" }
            }
        }
        p.note #counts { (page.counts) " " a href="leaderboard/rules" { "See the details" } }
        @if page.total > 0 {
            p.note #total {
                (widgets::count(page.total, "player is", "players are")) " on this board. "
                a href=(view.shown().csv()) { "Download as CSV" }
            }
        }
        (snippet(&view, links, app.access.is_members_only()))
    };
    let preview =
        Preview { title: view.title(), description: format!("{}. {}", view.time_label(), page.counts) };
    Ok(HtmlPage { preview: Some(preview), live: Live::about(game), ..HtmlPage::new(view.title(), main) })
}

fn page_buttons(view: &BoardView, paging: &PagingParams) -> Markup {
    let limit = paging.limit.map(|limit| format!("&limit={}", limit.0)).unwrap_or_default();
    let top = view.shown().href() + &limit;
    html! {
        p.actions {
            @if let Some(cursor) = &view.page.previous {
                a.button #top href=(top) { "Top" }
                a.button #higher rel="prev" href={ (top) "&cursor=" (cursor) } { "‹ Higher" }
            }
            @if let Some(cursor) = &view.page.next {
                a.button #lower rel="next" href={ (top) "&cursor=" (cursor) } { "Lower ›" }
            }
        }
    }
}

/// The HTML that puts this board on another site.
fn snippet(view: &BoardView, Links(root): &Links, needs_key: bool) -> Markup {
    let embed = view.here().embed();
    let code = html! {
        iframe src={ (root) (embed) } title=(view.title()) width="400" height="560" style="border: 0; max-width: 100%" {}
    };
    html! {
        details.panel {
            summary { "Put this board on your site" }
            p { "Paste this into your page. The board updates by itself." }
            pre.snippet { (code.into_string()) }
            @if needs_key { p { "This arcade is members only. Ask its host for a read key, and add " code { "&key=KEY" } " to the address." } }
            p {
                "It is light or dark to suit each reader. To choose, add " code { "&theme=light" } " or "
                code { "&theme=dark" } " to its address."
            }
            p.actions {
                @for theme in ["light", "dark"] { a.button href={ (embed) "&theme=" (theme) } { "See it " (theme) } }
            }
        }
    }
}
