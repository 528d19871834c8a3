//! `/api/v1`. Each resource owns its routes and the types that they promise.
//!
//! Doc comments here are the text of the OpenAPI document.

mod account;
mod admin;
mod cursor;
mod export;
mod games;
pub(super) mod leaderboards;
pub(super) mod matches;
mod openapi;
pub(super) mod paging;
pub(super) mod players;
mod rooms;
pub(super) mod schema;
pub(super) mod time;

use axum::{Router, middleware};
use utoipa_axum::router::OpenApiRouter;

use super::guards;
use crate::{app::App, store};

pub(super) fn routes(app: &App, admin_token: Option<&str>) -> Router<App> {
    let resources = [
        leaderboards::routes(),
        matches::routes(),
        players::routes(),
        account::routes(),
        games::routes(),
        rooms::routes(),
    ];
    let public = resources
        .into_iter()
        .fold(OpenApiRouter::new(), OpenApiRouter::merge)
        .route_layer(middleware::from_fn_with_state((app.clone(), store::PATIENCE), guards::promptly));
    openapi::publish(public.merge(admin_token.map(|token| admin::routes(app, token)).unwrap_or_default()))
}
