//! Creating a player, and the routes that only that player may use.

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use seedcade_shared::{PlayerId, protocol};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{admission, schema::PlayerJson};
use crate::{
    app::AppState,
    http::{
        ApiError,
        extract::{self, AccountOwner, BearerPlayer, JsonBody},
    },
    limits::{ClientLimiter, Quota},
    names::PlayerName,
    ranking::PlayerKind,
    secrets::SecretHash,
    store::{AccountStatus, Actor},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(create_player))
        .routes(routes!(get_me, rename_me, delete_me))
        .routes(routes!(create_recovery_code))
        .routes(routes!(get_page_key))
        .routes(routes!(recover_player))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewPlayer)]
struct NewPlayerJson {
    /// From 1 to 20 characters, in any script. It must be unique, ignoring letter case. It may not imitate
    /// another player's name with letters of a second script, or be a name that the games show, such as "Bot
    /// Nova". If you leave it out, the server makes one up.
    #[schema(example = "Plucky Otter")]
    name: Option<String>,
    /// Set this if the player is a program. It cannot be changed later. Programs are labelled, and ranked
    /// apart from people.
    program: Option<bool>,
    /// On a members-only server, an invite's code or link. Any other server ignores it.
    invite: Option<String>,
}

/// A player, and a token that signs them in.
#[derive(Serialize, ToSchema)]
#[schema(as = Credentials)]
struct CredentialsJson {
    #[serde(flatten)]
    player: PlayerJson,
    /// Keep it, since it is shown only this once. It does not expire.
    token: String,
}

fn created((player, token): (protocol::Player, String)) -> (StatusCode, Json<CredentialsJson>) {
    (StatusCode::CREATED, Json(CredentialsJson { player: player.into(), token }))
}

/// Make a player
#[utoipa::path(
    post, path = "/api/v1/players", tag = "Account", request_body = Option<NewPlayerJson>,
    responses(
        (status = 201, description = "The player and their token", body = CredentialsJson),
        (status = 409, description = "The name is taken, or cannot be a name"),
    ),
)]
async fn create_player(
    State(app): State<AppState>,
    Extension(client): Extension<ClientLimiter>,
    JsonBody(new): JsonBody<NewPlayerJson>,
) -> Result<(StatusCode, Json<CredentialsJson>), ApiError> {
    // The invite comes first, so that a stranger cannot find out which names are refused.
    let admission = admission::check(&app, &client, new.invite.as_deref()).await?;
    let name = new.name.as_deref().map(|name| app.name_filter.check(name)).transpose()?;
    let kind = if new.program == Some(true) { PlayerKind::Programs } else { PlayerKind::People };
    client.spend(Quota::Players)?;
    Ok(created(app.players.create(name, kind, admission.as_ref()).await?))
}

/// Find out whose token this is
#[utoipa::path(
    get, path = "/api/v1/players/me", tag = "Account", security(("token" = [])),
    responses((status = 200, description = "The player", body = PlayerJson)),
)]
async fn get_me(BearerPlayer(caller): BearerPlayer) -> Json<PlayerJson> {
    Json(caller.into())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewName)]
pub(super) struct NewNameJson {
    #[schema(example = "Zoë")]
    pub(super) name: String,
}

/// Change your name
#[utoipa::path(
    patch, path = "/api/v1/players/me", tag = "Account", security(("token" = [])), request_body = NewNameJson,
    responses(
        (status = 200, description = "The player, with the name trimmed and normalised", body = PlayerJson),
        (status = 409, description = "The name is taken, or cannot be a name"),
    ),
)]
async fn rename_me(
    State(app): State<AppState>,
    BearerPlayer(caller): BearerPlayer,
    Extension(client): Extension<ClientLimiter>,
    JsonBody(new): JsonBody<NewNameJson>,
) -> Result<Json<PlayerJson>, ApiError> {
    client.spend(Quota::Renames)?;
    let (_, player) = rename(&app, caller.id, &app.name_filter.check(&new.name)?, Actor::Player).await?;
    Ok(Json(player.into()))
}

/// Returns the former name, and the player under the new one.
pub(super) async fn rename(
    app: &AppState,
    id: PlayerId,
    name: &PlayerName,
    actor: Actor,
) -> Result<(String, protocol::Player), ApiError> {
    let (mut player, status) = app.store.rename_player(id, name, actor).await?;
    let former = std::mem::replace(&mut player.name, name.as_str().into());
    if status == AccountStatus::Active {
        app.players.show_name(&player);
        app.rooms.renamed(&player).await;
    }
    Ok((former, player))
}

/// Delete your player
///
/// This removes your name, tokens, statistics and leaderboard entries for good. Your matches stay, with your
/// id and without your name. A banned player may do this too.
#[utoipa::path(
    delete, path = "/api/v1/players/me", tag = "Account", security(("token" = [])),
    responses((status = 204, description = "The player is deleted")),
)]
async fn delete_me(
    State(app): State<AppState>,
    AccountOwner(id): AccountOwner,
) -> Result<StatusCode, ApiError> {
    delete(&app, id).await.map(|()| StatusCode::NO_CONTENT)
}

pub(super) async fn delete(app: &AppState, id: PlayerId) -> Result<(), ApiError> {
    app.rooms.expel(id, &app.players.delete(id).await?).await;
    Ok(())
}

#[derive(Serialize, ToSchema)]
#[schema(as = PageKey)]
struct PageKeyJson {
    /// It is null unless the server is members only.
    #[schema(required)]
    key: Option<String>,
}

/// Get a key for the web pages
///
/// Add it to the address of a page under `/leaderboard` as `key`, and a browser that has no player can read the
/// pages. It can only read, and works for as long as this token does.
#[utoipa::path(
    post, path = "/api/v1/players/me/page-key", tag = "Account", security(("token" = [])),
    responses((status = 200, description = "The key, which is the same each time", body = PageKeyJson)),
)]
async fn get_page_key(
    State(app): State<AppState>,
    _: BearerPlayer,
    headers: HeaderMap,
) -> Result<Json<PageKeyJson>, ApiError> {
    if !app.access.is_members_only() {
        return Ok(Json(PageKeyJson { key: None }));
    }
    Ok(Json(PageKeyJson { key: Some(app.players.page_key(extract::bearer_token(&headers)?).await?) }))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Recovery)]
pub(super) struct RecoveryCodeJson {
    /// Letter case and dashes do not matter.
    #[schema(example = "7K2M-Q9XD-4TBW-R6HN-0ZCF")]
    recovery_code: String,
}

/// Get a recovery code
///
/// The code signs this player in on another device, or at another address of this server. It is shown only
/// this once, and works until you ask for a new one.
#[utoipa::path(
    post, path = "/api/v1/players/me/recovery-code", tag = "Account", security(("token" = [])),
    responses((status = 201, description = "The code", body = RecoveryCodeJson)),
)]
async fn create_recovery_code(
    State(app): State<AppState>,
    BearerPlayer(caller): BearerPlayer,
) -> Result<(StatusCode, Json<RecoveryCodeJson>), ApiError> {
    new_recovery_code(&app, caller.id).await
}

pub(super) async fn new_recovery_code(
    app: &AppState,
    id: PlayerId,
) -> Result<(StatusCode, Json<RecoveryCodeJson>), ApiError> {
    Ok((
        StatusCode::CREATED,
        Json(RecoveryCodeJson { recovery_code: app.players.new_recovery_code(id).await? }),
    ))
}

/// Trade a recovery code for a token
///
/// The player's other tokens keep working. Only the newest 50 are kept.
#[utoipa::path(
    post, path = "/api/v1/tokens", tag = "Account", request_body = RecoveryCodeJson,
    responses(
        (status = 201, description = "The player and a new token", body = CredentialsJson),
        (status = 404, description = "No player has this code"),
    ),
)]
async fn recover_player(
    State(app): State<AppState>,
    Extension(client): Extension<ClientLimiter>,
    JsonBody(typed): JsonBody<RecoveryCodeJson>,
) -> Result<(StatusCode, Json<CredentialsJson>), ApiError> {
    let code = SecretHash::of_code(&typed.recovery_code)
        .map_err(|why| ApiError::not_found(format!("A recovery code {why}")))?;
    let recovered = client.guess(async { app.players.recover(&code).await.map_err(ApiError::from) }).await?;
    let unknown = "No player on this server has that recovery code. A newer code replaces an older one.";
    recovered.map(created).ok_or_else(|| ApiError::not_found(unknown))
}
