//! How the webhook is doing, and a post that tests it.

use axum::{Json, extract::State};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::log;
use crate::{app::AppState, http::ApiError};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(get_webhook)).routes(routes!(test_webhook))
}

/// It has nothing of the URL, which is a secret.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = Webhook)]
struct WebhookJson {
    /// `json`, `discord` or `slack`, or null if the server has no webhook.
    #[schema(required)]
    format: Option<String>,
    /// How many events have not been dealt with yet.
    waiting: i64,
    /// Why the first of them was not accepted, or null if no post has failed.
    #[schema(required)]
    failure: Option<String>,
}

/// Read the webhook's state
#[utoipa::path(
    get, path = "/api/v1/admin/webhook", tag = "Admin", security(("admin_token" = [])),
    responses((status = 200, description = "The state", body = WebhookJson)),
)]
async fn get_webhook(State(app): State<AppState>) -> Result<Json<WebhookJson>, ApiError> {
    let Some(webhook) = &app.webhook else { return Ok(Json(WebhookJson::default())) };
    let (waiting, failure) = app.store.webhook_progress().await?;
    Ok(Json(WebhookJson { format: Some(webhook.format_name()), waiting, failure }))
}

#[derive(Serialize, ToSchema)]
#[schema(as = WebhookTest)]
struct TestJson {
    /// Why the post was not accepted, or null if it was.
    #[schema(required)]
    failure: Option<String>,
}

/// Test the webhook
///
/// This posts one message at once, and does not try again. In the format `json`, its `type` is `webhook.test`.
#[utoipa::path(
    post, path = "/api/v1/admin/webhook/test", tag = "Admin", security(("admin_token" = [])),
    responses(
        (status = 200, description = "How the post went", body = TestJson),
        (status = 404, description = "The server has no webhook"),
    ),
)]
async fn test_webhook(State(app): State<AppState>) -> Result<Json<TestJson>, ApiError> {
    let webhook = app.webhook.as_ref();
    let webhook =
        webhook.ok_or_else(|| ApiError::not_found("There is no webhook, since --webhook-url is not set."))?;
    let failure = webhook.test().await.err();
    log::record(&app, "test_webhook", webhook.format_name(), None).await;
    Ok(Json(TestJson { failure }))
}
