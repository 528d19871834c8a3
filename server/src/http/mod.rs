//! The HTTP routes. Each resource owns its own.

mod assets;
mod extract;
mod games;
mod health;
mod leaderboards;
mod matches;
mod players;
mod problem;
mod rooms;

pub(crate) use assets::HAS_CLIENT;
use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::{Method, StatusCode, header},
    routing::get,
};
pub(crate) use extract::Query;
pub(crate) use problem::Problem;
use tower_http::cors::{Any, CorsLayer};

use crate::{app::App, ws};

const MAX_BODY_BYTES: usize = 16 << 10;

pub(crate) fn router(app: App) -> Router {
    let api =
        [games::routes(), players::routes(), rooms::routes(), leaderboards::routes(), matches::routes()];
    // Writes need a token that a page must hold, not a cookie, so any origin may try them too.
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::PATCH])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE]);
    Router::new()
        .nest("/api/v1", api.into_iter().fold(Router::new(), Router::merge))
        .route("/ws", get(ws::upgrade))
        .merge(health::routes())
        .merge(assets::routes())
        .fallback(async || Problem::not_found("There is nothing at this address."))
        .method_not_allowed_fallback(async |method: Method| {
            Problem::new(StatusCode::METHOD_NOT_ALLOWED, format!("This address does not take {method}."))
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(cors)
        .with_state(app)
}
