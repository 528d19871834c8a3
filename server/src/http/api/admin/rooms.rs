//! Listing and closing rooms.

use axum::{Json, extract::State, http::StatusCode};
use seedcade_shared::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::log;
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{rooms::RoomJson, schema},
        extract::PathParams,
    },
    listing::RoomListing,
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(list_all_rooms)).routes(routes!(close_room))
}

#[derive(Serialize, ToSchema)]
#[schema(as = AllRooms)]
struct AdminRoomListJson {
    rooms: Vec<AdminRoomJson>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = HostedRoom)]
struct AdminRoomJson {
    #[serde(flatten)]
    room: RoomJson,
    /// Whether the room is in the public list.
    public: bool,
    /// The ids of all players who are connected or have a seat.
    #[schema(value_type = Vec<schema::PlayerIdSchema>)]
    members: Vec<PlayerId>,
}

/// List every room
#[utoipa::path(
    get, path = "/api/v1/admin/rooms", tag = "Admin", security(("admin_token" = [])),
    responses(
        (status = 200, description = "All rooms, private ones included, in order of code", body = AdminRoomListJson),
    ),
)]
async fn list_all_rooms(State(app): State<AppState>) -> Result<Json<AdminRoomListJson>, ApiError> {
    let mut rooms = app.router.all().await?;
    rooms.sort_by_key(|room| room.code);
    let hosted = |room: RoomListing| AdminRoomJson {
        public: room.public,
        members: room.members.clone(),
        room: room.into(),
    };
    Ok(Json(AdminRoomListJson { rooms: rooms.into_iter().map(hosted).collect() }))
}

/// Close a room
///
/// If a match is running, it is stored as it stands, and is not ranked.
#[utoipa::path(
    delete, path = "/api/v1/admin/rooms/{code}", tag = "Admin", security(("admin_token" = [])),
    params(("code" = String, Path)),
    responses(
        (status = 204, description = "The room is closed"),
        (status = 404, description = "There is no such room"),
    ),
)]
async fn close_room(
    State(app): State<AppState>,
    PathParams(code): PathParams,
) -> Result<StatusCode, ApiError> {
    let code = code.parse()?;
    app.router.close(code).await?;
    log::record(&app, "close_room", code, None).await;
    Ok(StatusCode::NO_CONTENT)
}
