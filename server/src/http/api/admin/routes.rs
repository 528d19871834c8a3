//! Puts the admin's routes together, behind the admin token.

use std::time::Duration;

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderValue, header},
    middleware::{self, Next},
    response::Response,
};
use utoipa_axum::router::OpenApiRouter;

use super::{health, invites, keys, log, moderation, players, rooms, seasons, webhook};
use crate::{
    app::AppState,
    http::{ApiError, ApiErrorCode, extract, layers},
    limits::ClientLimiter,
};

/// Longer than other routes get, since an action may wait for a step of the backlog or for the webhook.
const ADMIN_TIMEOUT: Duration = Duration::from_secs(60);

pub(in crate::http::api) fn routes(app: &AppState) -> OpenApiRouter<AppState> {
    let resources = [
        rooms::routes(),
        players::routes(),
        moderation::routes(),
        invites::routes(),
        keys::routes(),
        seasons::routes(),
        webhook::routes(),
        log::routes(),
    ];
    resources
        .into_iter()
        .fold(OpenApiRouter::new(), OpenApiRouter::merge)
        .route_layer(middleware::from_fn_with_state((app.clone(), ADMIN_TIMEOUT), layers::require_database))
        // The health is most wanted while the database is down.
        .merge(health::routes())
        .route_layer(middleware::from_fn_with_state(app.clone(), require_admin_token))
}

async fn require_admin_token(
    State(app): State<AppState>,
    Extension(client): Extension<ClientLimiter>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let is_admin = extract::bearer(request.headers()).is_some_and(|sent| app.access.is_admin_token(sent));
    if client.guess(async { Ok::<_, ApiError>(is_admin.then_some(())) }).await?.is_none() {
        let detail = "Send `Authorization: Bearer TOKEN`, with the server's --admin-token.";
        return Err(ApiError::new(ApiErrorCode::BadToken, detail));
    }
    // An action runs to its end and into the log, even if the admin's connection breaks meanwhile.
    let answer = tokio::spawn(next.run(request)).await;
    let mut response =
        answer.map_err(|_| ApiError::new(ApiErrorCode::Unavailable, "The server has stopped."))?;
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Ok(response)
}
