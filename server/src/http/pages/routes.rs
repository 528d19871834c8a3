//! Which page is at which path.

use axum::{Router, middleware, response::Redirect, routing::get};

use super::{
    admin, api_reference, board, choose, client, embed, error, files, layout, live, match_list, match_result,
    player, rules, search, seasons, versus,
};
use crate::{app::AppState, http::layers, store};

/// Each layer wraps the routes above it.
pub(in crate::http) fn routes(app: &AppState) -> Router<AppState> {
    Router::new()
        .route("/leaderboard", get(board::of_game))
        .route("/leaderboard/overall", get(board::overall))
        .route("/leaderboard/seasons", get(seasons::show))
        .route("/leaderboard/players/{id}", get(player::show))
        .route("/leaderboard/players/{id}/versus/{other}", get(versus::show))
        .route("/leaderboard/matches", get(match_list::show))
        .route("/leaderboard/matches/{id}", get(match_result::show))
        .route("/embed", get(embed::overall))
        .route("/embed/", get(embed::overall))
        .route("/embed/{game}", get(embed::of_game))
        .route_layer(middleware::from_fn_with_state(app.clone(), live::mark))
        .route("/leaderboard/players", get(search::show))
        .route("/leaderboard/choose", get(choose::show))
        .route_layer(middleware::from_fn_with_state(
            (app.clone(), store::REQUEST_TIMEOUT),
            layers::require_database,
        ))
        .route("/leaderboard/rules", get(rules::show))
        .route_layer(middleware::from_fn_with_state(app.clone(), layout::wrap))
        .route_layer(middleware::from_fn(error::explain))
        .route("/", get(client::show))
        .route("/admin", get(admin::show))
        .route("/admin/", get(Redirect::permanent("../admin")))
        .route("/leaderboard/", get(Redirect::permanent("../leaderboard")))
        .route("/api/v1/docs/", get(api_reference::show))
        .route("/api/v1/docs/index.html", get(api_reference::show))
        .merge(files::routes())
}
