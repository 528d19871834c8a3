//! `/leaderboard`: what the API knows, as plain pages with no script.

mod board;
mod chart;
mod frame;
mod parts;
mod player;
mod result;

use axum::{Router, http::header, middleware, response::Redirect, routing::get};

use super::guards;
use crate::{app::App, store};

pub(super) fn routes(app: &App) -> Router<App> {
    let asset = |kind, text: &'static str| {
        get(([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-cache")], text))
    };
    Router::new()
        .route("/leaderboard", get(board::show))
        .route("/leaderboard/players", get(player::search))
        .route("/leaderboard/players/{id}", get(player::show))
        .route("/leaderboard/matches", get(result::list))
        .route("/leaderboard/matches/{id}", get(result::show))
        .route_layer(middleware::from_fn_with_state((app.clone(), store::PATIENCE), guards::promptly))
        .route_layer(middleware::from_fn(frame::wrap))
        .route("/leaderboard/", get(Redirect::permanent("../leaderboard")))
        .route(
            "/leaderboard/style.css",
            asset("text/css; charset=utf-8", include_str!("../../../web/pages.css")),
        )
        .route("/leaderboard/logo.svg", asset("image/svg+xml", include_str!("../../../web/logo.svg")))
}
