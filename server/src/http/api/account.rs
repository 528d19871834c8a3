//! Making a player, and what only its owner may do.

use axum::{Extension, Json, extract::State, http::StatusCode};
use seedcade_shared::{PlayerId, labels, protocol};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::schema::Player;
use crate::{
    app::App,
    http::{
        Problem,
        extract::{Body, Caller},
    },
    limits::{Quota, Visitor},
    names::Name,
    secrets::{BadCode, SecretHash},
};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(create_player))
        .routes(routes!(get_me, rename_me, delete_me))
        .routes(routes!(create_recovery_code))
        .routes(routes!(recover_player))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPlayer {
    /// 1 to 20 characters as a person counts them, in any script, and unique without regard to case. It may not
    /// imitate another player's in a second script, or be one that the games show, such as "Bot Nova". By default
    /// one is made up.
    #[schema(example = "Plucky Otter")]
    name: Option<String>,
    /// Declares a bot, for good. It is labelled, and ranked apart from people.
    #[schema(default = false)]
    program: Option<bool>,
}

/// A player, with a token of theirs.
#[derive(Serialize, ToSchema)]
struct Credentials {
    #[serde(flatten)]
    player: Player,
    /// Shown only this once. It does not expire.
    token: String,
}

fn created((player, token): (protocol::Player, String)) -> (StatusCode, Json<Credentials>) {
    (StatusCode::CREATED, Json(Credentials { player: player.into(), token }))
}

/// Make a player
#[utoipa::path(
    post, path = "/api/v1/players", tag = "Account", request_body = Option<NewPlayer>,
    responses(
        (status = 201, description = "The player and their token", body = Credentials),
        (status = 409, description = "The name is taken, or cannot be a name"),
    ),
)]
async fn create_player(
    State(app): State<App>,
    Extension(visitor): Extension<Visitor>,
    Body(new): Body<NewPlayer>,
) -> Result<(StatusCode, Json<Credentials>), Problem> {
    let name = new.name.as_deref().map(Name::parse).transpose()?;
    visitor.spend(Quota::Players)?;
    Ok(created(app.players.create(name, new.program == Some(true)).await?))
}

/// Learn whose token this is
#[utoipa::path(
    get, path = "/api/v1/players/me", tag = "Account", security(("token" = [])),
    responses((status = 200, description = "The player", body = Player)),
)]
async fn get_me(Caller(caller): Caller) -> Json<Player> {
    Json(caller.into())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewName {
    #[schema(example = "Zoë")]
    name: String,
}

/// Change your name
#[utoipa::path(
    patch, path = "/api/v1/players/me", tag = "Account", security(("token" = [])), request_body = NewName,
    responses(
        (status = 200, description = "The player, with the name trimmed and normalised", body = Player),
        (status = 409, description = "The name is taken, or cannot be a name"),
    ),
)]
async fn rename_me(
    State(app): State<App>,
    Caller(caller): Caller,
    Body(new): Body<NewName>,
) -> Result<Json<Player>, Problem> {
    rename(&app, caller.id, &new).await
}

pub(super) async fn rename(app: &App, id: PlayerId, new: &NewName) -> Result<Json<Player>, Problem> {
    let player = app.players.rename(id, &Name::parse(&new.name)?).await?;
    app.rooms.renamed(&player).await;
    Ok(Json(player.into()))
}

/// Delete your player
///
/// The name, tokens, statistics and board entries go for good. Matches stay, with the id and without the name.
#[utoipa::path(
    delete, path = "/api/v1/players/me", tag = "Account", security(("token" = [])),
    responses((status = 204, description = "The player is deleted")),
)]
async fn delete_me(State(app): State<App>, Caller(mut caller): Caller) -> Result<StatusCode, Problem> {
    let why = app.players.delete(caller.id).await?;
    // A running match keeps their seat until it ends.
    caller.name = labels::DELETED.into();
    app.rooms.renamed(&caller).await;
    app.rooms.expel(caller.id, &why).await;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Recovery {
    /// Read in any letter case, with or without its dashes.
    #[schema(example = "7K2M-Q9XD-4TBW-R6HN-0ZCF")]
    recovery_code: String,
}

/// Get a recovery code
///
/// The code brings this player to another device, or to another address of this server. It is shown only this
/// once, and works until the next one replaces it.
#[utoipa::path(
    post, path = "/api/v1/players/me/recovery-code", tag = "Account", security(("token" = [])),
    responses((status = 201, description = "The code", body = Recovery)),
)]
async fn create_recovery_code(
    State(app): State<App>,
    Caller(caller): Caller,
) -> Result<(StatusCode, Json<Recovery>), Problem> {
    new_recovery_code(&app, caller.id).await
}

pub(super) async fn new_recovery_code(
    app: &App,
    id: PlayerId,
) -> Result<(StatusCode, Json<Recovery>), Problem> {
    Ok((StatusCode::CREATED, Json(Recovery { recovery_code: app.players.new_recovery_code(id).await? })))
}

/// Trade a recovery code for a token
///
/// The player's other tokens keep working, up to the newest 50.
#[utoipa::path(
    post, path = "/api/v1/tokens", tag = "Account", request_body = Recovery,
    responses(
        (status = 201, description = "The player and a new token", body = Credentials),
        (status = 404, description = "No player has this code"),
    ),
)]
async fn recover_player(
    State(app): State<App>,
    Extension(visitor): Extension<Visitor>,
    Body(typed): Body<Recovery>,
) -> Result<(StatusCode, Json<Credentials>), Problem> {
    let code = SecretHash::of_recovery_code(&typed.recovery_code)?;
    visitor.check(Quota::WrongCodes)?;
    let Some(recovered) = app.players.recover(&code).await? else {
        visitor.spend(Quota::WrongCodes)?;
        return Err(BadCode::Unknown.into());
    };
    Ok(created(recovered))
}
