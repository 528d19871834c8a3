//! The HTTP routes: the API, the pages, the browser client and the way into `/ws`.

mod api;
mod assets;
mod extract;
mod guards;
mod health;
mod pages;
mod problem;

pub(crate) use assets::HAS_CLIENT;
use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::{Method, header},
    middleware,
    routing::get,
};
pub(crate) use extract::Query;
use problem::Code;
pub(crate) use problem::Problem;
use tower_http::cors::{Any, CorsLayer};

use crate::{app::App, ws};

pub(crate) fn router(app: App, admin_token: Option<&str>) -> Router {
    Router::new()
        .merge(api::routes(&app, admin_token))
        .merge(pages::routes(&app))
        .route("/ws", get(ws::upgrade))
        .merge(health::routes(&app))
        .merge(assets::routes())
        .fallback(async || Problem::not_found("There is nothing at this address."))
        .method_not_allowed_fallback(async |method: Method| {
            Problem::new(Code::WrongMethod, format!("This address does not take {method}."))
        })
        .layer(DefaultBodyLimit::max(app.gate.limits.max_body_bytes as usize))
        .layer(middleware::from_fn(guards::admit))
        .layer(cors())
        .layer(middleware::map_response(guards::secure))
        .with_state(app)
}

/// Writes need a token that a page must hold, not a cookie, so any origin may try them too.
pub(crate) fn cors() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .expose_headers([header::RETRY_AFTER, header::CONTENT_DISPOSITION, header::WWW_AUTHENTICATE])
}
