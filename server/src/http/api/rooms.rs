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
    app::App,
    http::{
        Problem,
        extract::{Body, Caller},
    },
    limits::Visitor,
};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_rooms, create_room))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"game": "five-point-five", "bots": 2})))]
struct NewRoom {
    #[schema(value_type = schema::GameId)]
    game: String,
    /// Bots included. By default the fewest that fit the bots and one player.
    #[schema(maximum = 255)]
    seats: Option<u8>,
    /// How many seats go to the server's medium bots.
    #[schema(maximum = 255, default = 0)]
    bots: Option<u8>,
    /// Whether the room is listed.
    #[schema(default = false)]
    public: Option<bool>,
    /// Whether seats come and go with people, up to the game's limits.
    #[schema(default = false)]
    flexible: Option<bool>,
    /// A whole number below 2⁶⁴, for every match in the room, which makes them unranked.
    seed: Option<String>,
    /// In a score game, plays each match on the level of the day on which it starts.
    #[schema(default = false)]
    daily: Option<bool>,
    /// Those left out take their defaults. Any other value makes a match unranked.
    settings: Option<BTreeMap<String, i32>>,
    /// The revision of the rules; by default the newest.
    #[schema(maximum = 65535)]
    revision: Option<u16>,
}

#[derive(Serialize, ToSchema)]
struct Invite {
    /// What `join` takes.
    #[schema(value_type = String, example = "KM7QX")]
    code: RoomCode,
    /// The link to share.
    url: String,
}

/// Make a room
///
/// This seats nobody: join it over `/ws?format=json`. A room that stays empty closes after ten minutes.
#[utoipa::path(
    post, path = "/api/v1/rooms", tag = "Rooms", security(("token" = [])), request_body = NewRoom,
    responses(
        (status = 201, description = "Its code and link", body = Invite),
        (status = 404, description = "There is no such game"),
        (status = 409, description = "The game does not allow these seats, settings, seed, daily level or revision"),
    ),
)]
async fn create_room(
    State(app): State<App>,
    _: Caller,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
    Body(new): Body<NewRoom>,
) -> Result<(StatusCode, Json<Invite>), Problem> {
    let mut config = RoomConfig::new(&new.game);
    (config.seats, config.bots, config.public, config.flexible) =
        (new.seats, new.bots, new.public, new.flexible);
    (config.settings, config.revision, config.daily) = (new.settings, new.revision, new.daily);
    config.seed = new.seed.as_deref().map(str::parse).transpose()?;
    let code = app.rooms.create::<Problem>(&config, &visitor)?.code;
    let url = format!("{}?room={code}", app.address.for_visitor(&headers));
    Ok((StatusCode::CREATED, Json(Invite { code, url })))
}

#[derive(Serialize, ToSchema)]
struct Rooms {
    rooms: Vec<Room>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Room {
    #[schema(value_type = String, example = "KM7QX")]
    code: RoomCode,
    #[schema(value_type = schema::GameId)]
    game: &'static str,
    /// The host's name, once there is one.
    #[schema(required)]
    host: Option<String>,
    /// How many seats people and programs have.
    players: usize,
    /// How many seats the server's bots have.
    bots: usize,
    seats: usize,
    /// Whether a newcomer gets a seat, at the latest in the next match.
    joinable: bool,
    /// Whether a match is running.
    playing: bool,
}

impl From<Summary> for Room {
    fn from(Summary { code, game, host, players, bots, seats, joinable, playing, .. }: Summary) -> Self {
        Self { code, game, host, players, bots, seats, joinable, playing }
    }
}

/// List public rooms
///
/// Up to 100, starting with those that are waiting for players. A room that everyone has left is not listed.
#[utoipa::path(
    get, path = "/api/v1/rooms", tag = "Rooms",
    responses((status = 200, description = "The rooms", body = Rooms)),
)]
async fn list_rooms(State(app): State<App>) -> Json<Rooms> {
    Json(Rooms { rooms: app.rooms.public().into_iter().map(Room::from).collect() })
}
