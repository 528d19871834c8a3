//! Which page is at which path.

use axum::{Router, http::header, middleware, response::Redirect, routing::get};

use super::{board, layout, matches, player};
use crate::{app::AppState, http::layers, store};

pub(in crate::http) fn routes(app: &AppState) -> Router<AppState> {
    let asset = |kind, text: &'static str| {
        get(([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-cache")], text))
    };
    Router::new()
        .route("/leaderboard", get(board::show))
        .route("/leaderboard/players", get(player::search))
        .route("/leaderboard/players/{id}", get(player::show))
        .route("/leaderboard/matches", get(matches::list))
        .route("/leaderboard/matches/{id}", get(matches::show))
        .route_layer(middleware::from_fn_with_state(
            (app.clone(), store::REQUEST_TIMEOUT),
            layers::require_database,
        ))
        .route_layer(middleware::from_fn(layout::wrap))
        .route("/leaderboard/", get(Redirect::permanent("../leaderboard")))
        .route(
            "/leaderboard/style.css",
            asset("text/css; charset=utf-8", include_str!("../../../web/pages.css")),
        )
        .route("/leaderboard/logo.svg", asset("image/svg+xml", include_str!("../../../web/logo.svg")))
}
