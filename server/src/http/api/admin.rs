//! `/api/v1/admin`, which is there only if the host has set a token.

use std::time::Duration;

use axum::{
    Extension, Json,
    extract::{Request, State},
    http::StatusCode,
    middleware::{self, Next},
    response::Response,
};
use seedcade_shared::{PlayerId, room::Summary};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    account::{self, NewName, Recovery},
    rooms::Room,
    schema::{self, Player},
};
use crate::{
    app::App,
    http::{
        Code, Problem,
        extract::{self, Body, Path},
        guards,
    },
    limits::{Quota, Visitor},
    secrets::SecretHash,
    values,
};

/// Voiding reads all the matches of all its players.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) fn routes(app: &App, token: &str) -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_all_rooms))
        .routes(routes!(close_room))
        .routes(routes!(rename_player))
        .routes(routes!(ban_player, unban_player))
        .routes(routes!(issue_recovery_code))
        .routes(routes!(void_match))
        .route_layer(middleware::from_fn_with_state((app.clone(), PATIENCE), guards::promptly))
        .route_layer(middleware::from_fn_with_state(SecretHash::of(token), only_the_host))
}

/// Hashes are compared, so the time that it takes says nothing of the token.
async fn only_the_host(
    State(expected): State<SecretHash>,
    Extension(visitor): Extension<Visitor>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    visitor.check(Quota::WrongCodes)?;
    // The setting loses its quotes, and a script may have read them from the same file.
    if extract::bearer(request.headers()).map(values::unquote).map(SecretHash::of) != Some(expected) {
        visitor.spend(Quota::WrongCodes)?;
        return Err(Problem::new(
            Code::BadToken,
            "Send `Authorization: Bearer TOKEN`, with the server's --admin-token.",
        ));
    }
    Ok(next.run(request).await)
}

#[derive(Serialize, ToSchema)]
struct AllRooms {
    rooms: Vec<HostedRoom>,
}

#[derive(Serialize, ToSchema)]
struct HostedRoom {
    #[serde(flatten)]
    room: Room,
    /// Whether anyone can see it listed.
    public: bool,
    /// Everyone who is connected or has a seat.
    #[schema(value_type = Vec<schema::PlayerId>)]
    members: Vec<PlayerId>,
}

/// List every room
#[utoipa::path(
    get, path = "/api/v1/admin/rooms", tag = "Admin", security(("admin_token" = [])),
    responses((status = 200, description = "Private ones too, by code", body = AllRooms)),
)]
async fn list_all_rooms(State(app): State<App>) -> Json<AllRooms> {
    let mut rooms = app.rooms.all();
    rooms.sort_by_key(|room| room.code);
    let hosted =
        |room: Summary| HostedRoom { public: room.public, members: room.members.clone(), room: room.into() };
    Json(AllRooms { rooms: rooms.into_iter().map(hosted).collect() })
}

/// Close a room
///
/// A running match is stored as it stands, unranked.
#[utoipa::path(
    delete, path = "/api/v1/admin/rooms/{code}", tag = "Admin", security(("admin_token" = [])),
    params(("code" = String, Path)),
    responses((status = 204, description = "It is closed"), (status = 404, description = "There is no such room")),
)]
async fn close_room(State(app): State<App>, Path(code): Path) -> Result<StatusCode, Problem> {
    let code = code.parse()?;
    app.rooms.close(code).await?;
    tracing::info!(%code, "the host closed a room");
    Ok(StatusCode::NO_CONTENT)
}

/// Rename a player
#[utoipa::path(
    patch, path = "/api/v1/admin/players/{id}", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerId, Path)), request_body = NewName,
    responses(
        (status = 200, description = "The player", body = Player),
        (status = 404, description = "There is no such player"),
        (status = 409, description = "The name is taken, or cannot be a name"),
    ),
)]
async fn rename_player(
    State(app): State<App>,
    Path(id): Path,
    Body(new): Body<NewName>,
) -> Result<Json<Player>, Problem> {
    let player = id.parse()?;
    account::rename(&app, player, &new)
        .await
        .inspect(|_| tracing::info!(%player, "the host renamed a player"))
}

/// Ban a player
///
/// They are taken out of their rooms and off the boards, and their tokens are refused.
#[utoipa::path(
    put, path = "/api/v1/admin/players/{id}/ban", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerId, Path)),
    responses((status = 204, description = "They are banned"), (status = 404, description = "There is no such player")),
)]
async fn ban_player(State(app): State<App>, Path(id): Path) -> Result<StatusCode, Problem> {
    let player = id.parse()?;
    app.rooms.expel(player, &app.players.ban(player).await?).await;
    tracing::info!(%player, "the host banned a player");
    Ok(StatusCode::NO_CONTENT)
}

/// Lift a ban
///
/// Their board entries come back.
#[utoipa::path(
    delete, path = "/api/v1/admin/players/{id}/ban", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerId, Path)),
    responses((status = 204, description = "They are not banned"), (status = 404, description = "There is no such player")),
)]
async fn unban_player(State(app): State<App>, Path(id): Path) -> Result<StatusCode, Problem> {
    let player = id.parse()?;
    app.store.set_banned(player, false).await?;
    tracing::info!(%player, "the host lifted a ban");
    Ok(StatusCode::NO_CONTENT)
}

/// Issue a recovery code
///
/// For a player who has lost their device. It replaces their own code.
#[utoipa::path(
    post, path = "/api/v1/admin/players/{id}/recovery-code", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::PlayerId, Path)),
    responses((status = 201, description = "The code", body = Recovery), (status = 404, description = "There is no such player")),
)]
async fn issue_recovery_code(
    State(app): State<App>,
    Path(id): Path,
) -> Result<(StatusCode, Json<Recovery>), Problem> {
    let player = id.parse()?;
    account::new_recovery_code(&app, player)
        .await
        .inspect(|_| tracing::info!(%player, "the host issued a recovery code"))
}

/// Void a match
///
/// It becomes unranked for good: its scores and wins leave the boards, and the rating that it gave or took is
/// taken back. Later matches are not rated again.
#[utoipa::path(
    post, path = "/api/v1/admin/matches/{id}/void", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::MatchId, Path)),
    responses((status = 204, description = "It does not count"), (status = 404, description = "There is no such match")),
)]
async fn void_match(State(app): State<App>, Path(id): Path) -> Result<StatusCode, Problem> {
    let id = id.parse()?;
    app.store.void_match(id).await?;
    tracing::info!(%id, "the host voided a match");
    Ok(StatusCode::NO_CONTENT)
}
