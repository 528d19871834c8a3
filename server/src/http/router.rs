//! Puts all the routes of the main listener together.

use axum::{Router, extract::DefaultBodyLimit, http::Method, middleware, routing::get};

use super::{ApiError, ApiErrorCode, api, assets, gate, health, layers, pages, token_cookie, websocket};
use crate::app::AppState;

pub(crate) fn router(app: AppState) -> Router {
    Router::new()
        .merge(api::routes(&app))
        .merge(pages::routes(&app))
        .route("/ws", get(websocket::upgrade))
        .merge(health::routes(&app))
        .merge(assets::routes())
        .merge(token_cookie::routes())
        .fallback(async || ApiError::not_found("There is nothing at this address."))
        .method_not_allowed_fallback(async |method: Method| {
            ApiError::new(ApiErrorCode::WrongMethod, format!("This address does not take {method}."))
        })
        .layer(DefaultBodyLimit::max(app.limiter.limits.max_body_bytes as usize))
        .layer(middleware::from_fn_with_state(app.clone(), gate::keep_strangers_out))
        .layer(middleware::from_fn(layers::apply_limits))
        .layer(middleware::from_fn(pages::explain_to_browsers))
        .layer(layers::cors())
        .layer(middleware::map_response(layers::add_security_headers))
        .with_state(app)
}
