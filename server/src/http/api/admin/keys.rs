//! Making, listing and revoking read keys.

use axum::{Json, extract::State, http::StatusCode};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::log;
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::schema,
        extract::{JsonBody, PathParams},
    },
    ids::KeyId,
    json_time::JsonTime,
    names, secrets,
    store::ReadKey,
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(list_keys, create_key)).routes(routes!(revoke_key))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewReadKey)]
struct NewKeyJson {
    /// From 1 to 60 characters that say where the key is used.
    #[schema(example = "Hall screen")]
    name: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ReadKey)]
struct KeyJson {
    #[schema(value_type = schema::KeyIdSchema)]
    id: KeyId,
    name: String,
    created: JsonTime,
}

impl From<ReadKey> for KeyJson {
    fn from(ReadKey { id, name, created }: ReadKey) -> Self {
        Self { id, name, created: JsonTime(created) }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = MadeReadKey)]
struct MadeKeyJson {
    #[serde(flatten)]
    key: KeyJson,
    /// Send it as a bearer token, or as the parameter `key`. It is shown only this once.
    token: String,
}

/// Make a read key
///
/// On a members-only server, it reads all that a member can read, and watches rooms. It changes nothing.
#[utoipa::path(
    post, path = "/api/v1/admin/keys", tag = "Admin", security(("admin_token" = [])), request_body = NewKeyJson,
    responses(
        (status = 201, description = "The key", body = MadeKeyJson),
        (status = 409, description = "The name cannot be a name, or the server has 100 keys"),
    ),
)]
async fn create_key(
    State(app): State<AppState>,
    JsonBody(new): JsonBody<NewKeyJson>,
) -> Result<(StatusCode, Json<MadeKeyJson>), ApiError> {
    let key = ReadKey { id: KeyId::random(), name: names::label(&new.name)?, created: Timestamp::now() };
    let (token, hash) = secrets::new_read_key();
    app.store.create_read_key(&key, &hash).await?;
    log::record(&app, "create_key", key.id, Some(&key.name)).await;
    Ok((StatusCode::CREATED, Json(MadeKeyJson { key: key.into(), token })))
}

#[derive(Serialize, ToSchema)]
#[schema(as = ReadKeys)]
struct KeyListJson {
    /// Newest first.
    keys: Vec<KeyJson>,
}

/// List the read keys
#[utoipa::path(
    get, path = "/api/v1/admin/keys", tag = "Admin", security(("admin_token" = [])),
    responses((status = 200, description = "The keys, without their tokens", body = KeyListJson)),
)]
async fn list_keys(State(app): State<AppState>) -> Result<Json<KeyListJson>, ApiError> {
    Ok(Json(KeyListJson { keys: app.store.read_keys().await?.into_iter().map(KeyJson::from).collect() }))
}

/// Revoke a read key
///
/// Its streams of events end, and the screens that watch with it are taken out of their rooms.
#[utoipa::path(
    delete, path = "/api/v1/admin/keys/{id}", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::KeyIdSchema, Path)),
    responses(
        (status = 204, description = "The key reads nothing"),
        (status = 404, description = "There is no such key"),
    ),
)]
async fn revoke_key(State(app): State<AppState>, PathParams(id): PathParams) -> Result<StatusCode, ApiError> {
    let id: KeyId = id.parse()?;
    let name = app.store.delete_read_key(id).await?;
    app.rooms.expel(id.as_spectator(), &app.players.revoke_deleted(id.as_spectator())).await;
    log::record(&app, "revoke_key", id, Some(&name)).await;
    Ok(StatusCode::NO_CONTENT)
}
