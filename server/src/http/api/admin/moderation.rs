//! What the admin can do to a player or a match.

use axum::{Json, extract::State, http::StatusCode};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::log;
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{
            account::{self, NewNameJson, RecoveryCodeJson},
            schema::{self, PlayerJson},
        },
        extract::{JsonBody, PathParams},
    },
    names::PlayerName,
    store::{AccountStatus, Actor},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(rename_player, delete_player))
        .routes(routes!(unlock_name))
        .routes(routes!(ban_player, unban_player))
        .routes(routes!(issue_recovery_code))
        .routes(routes!(void_player))
        .routes(routes!(void_match))
}

/// Rename a player
///
/// This also locks the name, so that the player cannot change it.
#[utoipa::path(
    patch, path = "/api/v1/admin/players/{id}", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerIdSchema, Path)), request_body = NewNameJson,
    responses(
        (status = 200, description = "The player", body = PlayerJson),
        (status = 404, description = "There is no such player"),
        (status = 409, description = "The name is taken, or cannot be a name"),
    ),
)]
async fn rename_player(
    State(app): State<AppState>,
    PathParams(id): PathParams,
    JsonBody(new): JsonBody<NewNameJson>,
) -> Result<Json<PlayerJson>, ApiError> {
    let (former, player) =
        account::rename(&app, id.parse()?, &PlayerName::parse(&new.name)?, Actor::Admin).await?;
    log::record(&app, "rename_player", player.id, Some(&former)).await;
    Ok(Json(player.into()))
}

/// Let a player change their name again
#[utoipa::path(
    delete, path = "/api/v1/admin/players/{id}/name-lock", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerIdSchema, Path)),
    responses(
        (status = 204, description = "The name is not locked"),
        (status = 404, description = "There is no such player"),
    ),
)]
async fn unlock_name(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<StatusCode, ApiError> {
    let player = id.parse()?;
    app.store.unlock_name(player).await?;
    log::record(&app, "unlock_name", player, None).await;
    Ok(StatusCode::NO_CONTENT)
}

/// Ban a player
///
/// The player is taken out of their rooms and off the leaderboards, and their name is hidden as a deleted
/// player's is. Their tokens can then only download their data and delete the player.
#[utoipa::path(
    put, path = "/api/v1/admin/players/{id}/ban", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerIdSchema, Path)),
    responses(
        (status = 204, description = "The player is banned"),
        (status = 404, description = "There is no such player"),
    ),
)]
async fn ban_player(State(app): State<AppState>, PathParams(id): PathParams) -> Result<StatusCode, ApiError> {
    let player = id.parse()?;
    app.rooms.expel(player, &app.players.ban(player).await?).await;
    log::record(&app, "ban_player", player, None).await;
    Ok(StatusCode::NO_CONTENT)
}

/// Lift a ban
///
/// The player's name and leaderboard entries come back. After many matches the entries take a while, during which
/// boards say `updating`.
#[utoipa::path(
    delete, path = "/api/v1/admin/players/{id}/ban", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerIdSchema, Path)),
    responses(
        (status = 204, description = "The player is not banned"),
        (status = 404, description = "There is no such player"),
    ),
)]
async fn unban_player(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<StatusCode, ApiError> {
    let player = id.parse()?;
    app.store.set_account_status(player, AccountStatus::Active).await?;
    log::record(&app, "unban_player", player, None).await;
    app.backlog.hurry().await;
    Ok(StatusCode::NO_CONTENT)
}

/// Delete a player
///
/// It does the same as when the player deletes themselves.
#[utoipa::path(
    delete, path = "/api/v1/admin/players/{id}", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerIdSchema, Path)),
    responses(
        (status = 204, description = "The player is deleted"),
        (status = 404, description = "There is no such player"),
    ),
)]
async fn delete_player(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<StatusCode, ApiError> {
    let player = id.parse()?;
    account::delete(&app, player).await?;
    log::record(&app, "delete_player", player, None).await;
    Ok(StatusCode::NO_CONTENT)
}

/// Issue a recovery code
///
/// Use this for a player who has lost their device. The new code replaces any that they had.
#[utoipa::path(
    post, path = "/api/v1/admin/players/{id}/recovery-code", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerIdSchema, Path)),
    responses(
        (status = 201, description = "The code", body = RecoveryCodeJson),
        (status = 404, description = "There is no such player"),
    ),
)]
async fn issue_recovery_code(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<(StatusCode, Json<RecoveryCodeJson>), ApiError> {
    let player = id.parse()?;
    let code = account::new_recovery_code(&app, player).await?;
    log::record(&app, "issue_recovery_code", player, None).await;
    Ok(code)
}

/// Void all of a player's matches
///
/// The player leaves the boards at once. In the background, every match that they have played so far then
/// becomes unranked for good, and the later matches of others are rated again. Meanwhile boards say `updating`.
/// This does not ban the player.
#[utoipa::path(
    post, path = "/api/v1/admin/players/{id}/void", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerIdSchema, Path)),
    responses(
        (status = 204, description = "The work has begun"),
        (status = 404, description = "There is no such player"),
    ),
)]
async fn void_player(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<StatusCode, ApiError> {
    let player = id.parse()?;
    app.store.void_matches_of(player).await?;
    log::record(&app, "void_player", player, None).await;
    app.backlog.hurry().await;
    Ok(StatusCode::NO_CONTENT)
}

/// Void a match
///
/// The match becomes unranked for good. Its scores and wins leave the leaderboards, and the later matches that it
/// affected are rated again. What takes long is done in the background, during which boards say `updating`.
#[utoipa::path(
    post, path = "/api/v1/admin/matches/{id}/void", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::MatchIdSchema, Path)),
    responses(
        (status = 204, description = "The match no longer counts"),
        (status = 404, description = "There is no such match"),
    ),
)]
async fn void_match(State(app): State<AppState>, PathParams(id): PathParams) -> Result<StatusCode, ApiError> {
    let id = id.parse()?;
    app.store.void_match(id).await?;
    log::record(&app, "void_match", id, None).await;
    app.backlog.hurry().await;
    Ok(StatusCode::NO_CONTENT)
}
