//! `/embed`: a compact board that other sites may frame.

use axum::extract::State;
use maud::html;

use super::{
    board_view::{BoardView, Row},
    embed_layout::ThemeParam,
    game,
    page::{HtmlPage, Live},
    widgets,
};
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{board_params::BoardQuery, paging::PageLimit},
        extract::{PathParams, QueryParams},
    },
    ranking::PlayerKind,
};

const ROWS: PageLimit = PageLimit(10);

// The layout applies the theme. The handlers take it only so that a wrong one is refused.

pub(super) async fn of_game(
    State(app): State<AppState>,
    PathParams(game): PathParams,
    _: QueryParams<ThemeParam>,
    query: BoardQuery,
) -> Result<HtmlPage, ApiError> {
    show(&app, Some(&game), query).await
}

pub(super) async fn overall(
    State(app): State<AppState>,
    _: QueryParams<ThemeParam>,
    query: BoardQuery,
) -> Result<HtmlPage, ApiError> {
    show(&app, None, query).await
}

async fn show(app: &AppState, game: Option<&str>, mut query: BoardQuery) -> Result<HtmlPage, ApiError> {
    query.paging.limit.get_or_insert(ROWS);
    let view = BoardView::read(app, game, &query).await?;
    let (page, here) = (&view.page, view.here());
    let main = html! {
        .embed data-game=(view.look()) {
            header {
                (game::icon(view.look()))
                .titles {
                    h1 { (view.name()) }
                    p {
                        (view.label()) " · " bdi { (view.time_label()) }
                        @if let Some(team) = here.team { " · Team of " (team) }
                        @if here.who == PlayerKind::Programs { " · Programs" }
                    }
                }
                @if let Some(address) = game::play_address(view.look()) { a.play href=(address) { "Play" } }
            }
            .rows {
                @if page.entries.is_empty() {
                    .empty { p { (view.emptiness()) } }
                } @else {
                    table aria-label=(view.title()) {
                        tbody {
                            @for Row { first, id, is_marked, place, names } in view.rows() {
                                tr id=(id) .marked[is_marked] {
                                    td.rank { (place) }
                                    td.wide { (names) }
                                    td.number.value { (widgets::value(first.value, first.evidence.provisional)) }
                                }
                            }
                        }
                    }
                }
            }
            footer {
                span {
                    @if page.updating { "Updating…" } @else {
                        (widgets::count(page.total, "player", "players"))
                        @if page.entries.iter().any(|entry| entry.evidence.provisional) { " · ? is provisional" }
                    }
                }
                a href=(view.shown().href()) { "Full board ›" }
            }
        }
    };
    Ok(HtmlPage { live: Live::about(game), ..HtmlPage::new(view.title(), main) })
}
