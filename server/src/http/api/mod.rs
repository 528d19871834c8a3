//! `/api/v1`. Each resource owns its routes and the types that they promise.
//!
//! Doc comments here are the text of the OpenAPI document.

mod account;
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

use axum::Router;
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;

pub(super) fn routes() -> Router<App> {
    let resources = [
        leaderboards::routes(),
        matches::routes(),
        players::routes(),
        account::routes(),
        games::routes(),
        rooms::routes(),
    ];
    openapi::publish(resources.into_iter().fold(OpenApiRouter::new(), OpenApiRouter::merge))
}
