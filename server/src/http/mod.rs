//! The HTTP routes: the API, the pages, the browser client and the way into `/ws`.

mod api;
mod assets;
mod extract;
mod health;
mod pages;
mod problem;

pub(crate) use assets::HAS_CLIENT;
use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::{Method, header},
    routing::get,
};
pub(crate) use extract::Query;
use problem::Code;
pub(crate) use problem::Problem;
use tower_http::cors::{Any, CorsLayer};

use crate::{app::App, ws};

const MAX_BODY_BYTES: usize = 16 << 10;

pub(crate) fn router(app: App) -> Router {
    // Writes need a token that a page must hold, not a cookie, so any origin may try them too.
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::PATCH, Method::DELETE])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE]);
    Router::new()
        .merge(api::routes())
        .merge(pages::routes())
        .route("/ws", get(ws::upgrade))
        .merge(health::routes())
        .merge(assets::routes())
        .fallback(async || Problem::not_found("There is nothing at this address."))
        .method_not_allowed_fallback(async |method: Method| {
            Problem::new(Code::WrongMethod, format!("This address does not take {method}."))
        })
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(cors)
        .with_state(app)
}
