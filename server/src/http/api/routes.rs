//! Puts the API's resources together. A new resource needs one line here.

use axum::{Router, middleware};
use utoipa_axum::router::OpenApiRouter;

use super::{
    account, admin, events, games, leaderboards, matches, openapi, overall, personal_data, players, rooms,
    seasons, versus,
};
use crate::{app::AppState, http::layers, store};

pub(in crate::http) fn routes(app: &AppState) -> Router<AppState> {
    let resources = [
        leaderboards::routes(),
        overall::routes(),
        seasons::routes(),
        matches::routes(),
        events::routes(app),
        players::routes(),
        versus::routes(),
        account::routes(),
        games::routes(),
        rooms::routes(),
    ];
    let public = resources.into_iter().fold(OpenApiRouter::new(), OpenApiRouter::merge).route_layer(
        middleware::from_fn_with_state((app.clone(), store::REQUEST_TIMEOUT), layers::require_database),
    );
    let admin = if app.access.has_admin() { admin::routes(app) } else { OpenApiRouter::new() };
    openapi::publish(public.merge(personal_data::routes(app)).merge(admin), &app.access)
}
