//! `/api/v1/rooms`.

use std::collections::BTreeMap;

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use seedcade_shared::{
    RoomCode,
    room::{RoomConfig, Summary},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::schema;
use crate::{
    app::AppState,
    http::{
        ApiError,
        extract::{BearerPlayer, JsonBody},
    },
    limits::ClientLimiter,
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(list_rooms, create_room))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"game": "five-point-five", "bots": 2})))]
#[schema(as = NewRoom)]
struct NewRoomJson {
    #[schema(value_type = schema::GameIdSchema)]
    game: String,
    /// The number of seats, including those of bots. The default is the fewest that fit the bots and one
    /// player.
    #[schema(maximum = 255)]
    seats: Option<u8>,
    /// How many seats go to the server's bots, which play at the medium level.
    #[schema(maximum = 255, default = 0)]
    bots: Option<u8>,
    /// Whether the room is in the public list.
    #[schema(default = false)]
    public: Option<bool>,
    /// Whether the room adds and drops seats as people come and go, within the game's limits.
    #[schema(default = false)]
    flexible: Option<bool>,
    /// A whole number below 2⁶⁴. Every match in the room uses this seed, and so is not ranked.
    seed: Option<String>,
    /// In a game that is played for a score, plays each match on the daily level of the day on which it
    /// starts.
    #[schema(default = false)]
    daily: Option<bool>,
    /// Settings that you leave out take their defaults. A match with any other value is not ranked.
    settings: Option<BTreeMap<String, i32>>,
    /// The revision of the game's rules. The default is the newest.
    #[schema(maximum = 65535)]
    revision: Option<u16>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Invite)]
struct InviteJson {
    /// The code to send in a `join` message.
    #[schema(value_type = String, example = "KM7QX")]
    code: RoomCode,
    /// The link to share.
    url: String,
}

/// Make a room
///
/// This does not give you a seat. For that, join the room over `/ws?format=json`. A room that stays empty
/// closes after ten minutes.
#[utoipa::path(
    post, path = "/api/v1/rooms", tag = "Rooms", security(("token" = [])), request_body = NewRoomJson,
    responses(
        (status = 201, description = "The room's code and link", body = InviteJson),
        (status = 404, description = "There is no such game"),
        (status = 409, description = "The game does not allow these seats, settings, seed, daily level or revision"),
    ),
)]
async fn create_room(
    State(app): State<AppState>,
    _: BearerPlayer,
    Extension(client): Extension<ClientLimiter>,
    headers: HeaderMap,
    JsonBody(new): JsonBody<NewRoomJson>,
) -> Result<(StatusCode, Json<InviteJson>), ApiError> {
    let mut config = RoomConfig::new(&new.game);
    (config.seats, config.bots, config.public, config.flexible) =
        (new.seats, new.bots, new.public, new.flexible);
    (config.settings, config.revision, config.daily) = (new.settings, new.revision, new.daily);
    config.seed = new.seed.as_deref().map(str::parse).transpose()?;
    let code = app.rooms.create::<ApiError>(&config, &client)?;
    let url = format!("{}?room={code}", app.address.for_invite(&headers));
    Ok((StatusCode::CREATED, Json(InviteJson { code, url })))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Rooms)]
struct RoomListJson {
    rooms: Vec<RoomJson>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Room)]
pub(super) struct RoomJson {
    #[schema(value_type = String, example = "KM7QX")]
    code: RoomCode,
    #[schema(value_type = schema::GameIdSchema)]
    game: &'static str,
    /// The name of the room's host, or null if nobody has joined yet.
    #[schema(required)]
    host: Option<String>,
    /// How many seats are taken by people and programs.
    players: usize,
    /// How many seats are taken by the server's bots.
    bots: usize,
    seats: usize,
    /// Whether someone who joins now gets a seat, in the next match at the latest.
    joinable: bool,
    /// Whether a match is running.
    playing: bool,
}

impl From<Summary> for RoomJson {
    fn from(Summary { code, game, host, players, bots, seats, joinable, playing, .. }: Summary) -> Self {
        Self { code, game, host, players, bots, seats, joinable, playing }
    }
}

/// List public rooms
///
/// The list has up to 100 rooms, and starts with those that are waiting for players. A room that everyone has
/// left is not listed.
#[utoipa::path(
    get, path = "/api/v1/rooms", tag = "Rooms",
    responses((status = 200, description = "The rooms", body = RoomListJson)),
)]
async fn list_rooms(State(app): State<AppState>) -> Json<RoomListJson> {
    Json(RoomListJson { rooms: app.rooms.public().into_iter().map(RoomJson::from).collect() })
}
