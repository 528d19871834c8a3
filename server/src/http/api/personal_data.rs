//! `/api/v1/players/me/data`.

use std::time::Duration;

use axum::{extract::State, http::header, middleware, response::IntoResponse};
use tokio::sync::Semaphore;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    app::AppState,
    http::{ApiError, extract::AccountOwner, layers},
};

/// A player with very many matches needs far longer than other reads get.
const TIMEOUT: Duration = Duration::from_secs(60);
/// A document is made whole in memory, and holds a connection to the database meanwhile.
static MAKING: Semaphore = Semaphore::const_new(1);

pub(super) fn routes(app: &AppState) -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(download_my_data))
        .route_layer(middleware::from_fn_with_state((app.clone(), TIMEOUT), layers::require_database))
}

/// Download all that is kept about you
///
/// A banned player may do this too. The document's form is for reading, and may change in any release.
#[utoipa::path(
    get, path = "/api/v1/players/me/data", tag = "Account", security(("token" = [])),
    responses((status = 200, description = "Lists such as `account`, `matches` and `boards`", body = Object)),
)]
async fn download_my_data(
    State(app): State<AppState>,
    AccountOwner(id): AccountOwner,
) -> Result<impl IntoResponse, ApiError> {
    let _turn = MAKING.acquire().await;
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"seedcade-data.json\""),
        (header::CACHE_CONTROL, "no-store"),
    ];
    Ok((headers, app.store.personal_data(id).await?))
}
