//! The log of the admin's actions. Every route that changes something calls [`record`].

use axum::{Json, extract::State};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    app::AppState,
    http::{ApiError, api::paging::PagingParams, extract::QueryParams},
    json_time::JsonTime,
    store::LogEntry,
};

const LIST: &str = "admin log";

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(list_actions))
}

/// Logs an action that has been done, so a failure here must not look like its failure. `note` is a name, which
/// stays out of the server's own log.
pub(super) async fn record(app: &AppState, action: &str, subject: impl ToString, note: Option<&str>) {
    let subject = subject.to_string();
    tracing::info!(action, subject, "the admin acted");
    if let Err(error) = app.store.log_action(action, &subject, note).await {
        tracing::error!(action, subject, "the admin's log lacks this action: {error}");
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = AdminLog)]
struct LogJson {
    /// Newest first.
    actions: Vec<ActionJson>,
    /// The `cursor` for earlier actions, or null if there are none.
    #[schema(required)]
    next: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = AdminAction)]
struct ActionJson {
    at: JsonTime,
    /// The id of the operation, as this document has it.
    #[schema(example = "ban_player")]
    action: String,
    /// The id or the code of what was acted on.
    subject: String,
    /// The present name of a player who is the subject. It is null once they are deleted.
    #[schema(required)]
    player_name: Option<String>,
    /// The name of an invite, a key or a season, or the name that a renamed player had before.
    #[schema(required)]
    note: Option<String>,
}

/// List what the admin has done
///
/// The newest 10,000 actions are kept.
#[utoipa::path(
    get, path = "/api/v1/admin/log", tag = "Admin", security(("admin_token" = [])), params(PagingParams),
    responses(
        (status = 200, description = "The actions", body = LogJson),
        (status = 409, description = "The cursor is not this list's"),
    ),
)]
async fn list_actions(
    State(app): State<AppState>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<Json<LogJson>, ApiError> {
    let before = paging.position(&LIST)?.unwrap_or(i64::MAX);
    let mut entries = app.store.admin_log(before, paging.limit() + 1).await?;
    let next = paging.cut(&mut entries, &LIST, |last| last.number);
    let action = |LogEntry { at, action, subject, player_name, note, .. }| ActionJson {
        at: JsonTime(at),
        action,
        subject,
        player_name,
        note,
    };
    Ok(Json(LogJson { actions: entries.into_iter().map(action).collect(), next }))
}
