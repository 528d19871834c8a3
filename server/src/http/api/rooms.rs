//! `/api/v1/rooms`.

use std::collections::BTreeMap;

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use seedcade_shared::{
    RoomCode,
    game::BotLevel,
    protocol::{Member, MemberStatus, Party, TableScore},
    room::RoomConfig,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::schema::{self, PlayerJson};
use crate::{
    app::AppState,
    http::{
        ApiError,
        extract::{BearerPlayer, JsonBody, PathParams},
    },
    limits::ClientLimiter,
    listing::RoomListing,
    rooms::RoomDetails,
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(list_rooms, create_room)).routes(routes!(get_room))
}

/// Each true-or-false field is false unless you set it.
// No field has a `default` in the schema, since openapi-typescript would make it a required one.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"game": seedcade_shared::games::all().next().map(|game| game.id)})))]
#[schema(as = NewRoom)]
struct NewRoomJson {
    #[schema(value_type = schema::GameIdSchema)]
    game: String,
    /// The number of seats, including those of bots. The default is the fewest that fit the bots and one
    /// player. In a party it is the most seats at one table, and the default is as many as the game has.
    #[schema(maximum = 255)]
    seats: Option<u8>,
    /// How many seats go to the server's bots. The default is none.
    #[schema(maximum = 255)]
    bots: Option<u8>,
    /// How well those bots play. The default is `medium`. An easy bot makes a match unranked.
    #[schema(value_type = Option<schema::BotLevelSchema>)]
    bot_level: Option<BotLevel>,
    /// Whether the room is in the public list.
    public: Option<bool>,
    /// Whether the room adds and drops seats as people come and go, within the game's limits.
    flexible: Option<bool>,
    /// A whole number below 2⁶⁴. Every match in the room uses this seed, and so is not ranked.
    seed: Option<String>,
    /// In a game that is played for a score, plays each match on the daily level of the day on which it
    /// starts.
    daily: Option<bool>,
    /// Settings that you leave out take their defaults. A match with any other value is not ranked.
    settings: Option<BTreeMap<String, i32>>,
    /// The revision of the game's rules. The default is the newest, unless the first player to join has a
    /// client that lacks it. The room then plays the newest that this client has.
    #[schema(maximum = 65535)]
    revision: Option<u16>,
    /// Whether the room is a party. A party takes up to 32 people, deals them to as many tables as its game
    /// needs, and keeps a score. You are its host whenever you are in it.
    party: Option<bool>,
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
    BearerPlayer(maker): BearerPlayer,
    Extension(client): Extension<ClientLimiter>,
    headers: HeaderMap,
    JsonBody(new): JsonBody<NewRoomJson>,
) -> Result<(StatusCode, Json<InviteJson>), ApiError> {
    let mut config = RoomConfig::new(&new.game);
    (config.seats, config.bots, config.public, config.flexible) =
        (new.seats, new.bots, new.public, new.flexible);
    (config.settings, config.revision, config.daily) = (new.settings, new.revision, new.daily);
    (config.party, config.maker) = (new.party, (new.party == Some(true)).then_some(maker.id));
    config.bot_level = new.bot_level;
    config.seed = new.seed.as_deref().map(str::parse).transpose()?;
    let code = app.router.create::<ApiError>(&config, &client).await?;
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
    game: String,
    /// The revision of the game's rules. A client that lacks it cannot enter.
    revision: u16,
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

impl From<RoomListing> for RoomJson {
    fn from(
        RoomListing { code, game, revision, host, players, bots, seats, joinable, playing, .. }: RoomListing,
    ) -> Self {
        Self { code, game, revision, host, players, bots, seats, joinable, playing }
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
async fn list_rooms(State(app): State<AppState>) -> Result<Json<RoomListJson>, ApiError> {
    Ok(Json(RoomListJson { rooms: app.router.public().await?.into_iter().map(RoomJson::from).collect() }))
}

/// A live room, for someone who has its code.
#[derive(Serialize, ToSchema)]
#[schema(as = RoomDetails)]
struct RoomDetailsJson {
    #[schema(value_type = String, example = "KM7QX")]
    code: RoomCode,
    #[schema(value_type = schema::GameIdSchema)]
    game: String,
    /// The revision of the game's rules.
    revision: u16,
    /// Those who are in the room, in order of arrival. Spectators are not listed.
    players: Vec<MemberJson>,
    /// The players whom a party remembers after they have gone, so that its score can be read.
    gone: Vec<MemberJson>,
    /// The matches of the running round, as in the protocol's `tables` message. Between rounds it is empty.
    #[schema(value_type = Vec<Object>)]
    tables: Vec<TableScore>,
    /// The score and the format, as in the protocol's `party` message. It is null unless the room is a party.
    #[schema(required, value_type = Option<Object>)]
    party: Option<Party>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Member)]
struct MemberJson {
    #[serde(flatten)]
    player: PlayerJson,
    /// One of `not_ready`, `ready`, `playing`, `sitting_out`, `not_drawn`, `away` and `gone`.
    #[schema(value_type = String)]
    status: MemberStatus,
}

/// Read a room
///
/// A code that no room has counts towards the limit on wrong codes.
#[utoipa::path(
    get, path = "/api/v1/rooms/{code}", tag = "Rooms", params(("code" = String, Path, example = "KM7QX")),
    responses(
        (status = 200, description = "The room", body = RoomDetailsJson),
        (status = 404, description = "No live room has this code"),
    ),
)]
async fn get_room(
    State(app): State<AppState>,
    Extension(client): Extension<ClientLimiter>,
    PathParams(code): PathParams,
) -> Result<Json<RoomDetailsJson>, ApiError> {
    let found = look_up_code(&code, &client, async |code| Ok(app.router.describe(code).await?));
    let RoomDetails { listing, members, party, tables } = found.await?;
    let members =
        members.into_iter().map(|Member { player, status, .. }| MemberJson { player: player.into(), status });
    let (gone, players) = members.partition(|member| member.status == MemberStatus::Gone);
    let RoomListing { code, game, revision, .. } = listing;
    Ok(Json(RoomDetailsJson { code, game, revision, players, gone, tables, party }))
}

/// Finds something by a room's code, within the limit that keeps private codes from being guessed.
pub(crate) async fn look_up_code<T>(
    typed: &str,
    client: &ClientLimiter,
    find: impl AsyncFnOnce(RoomCode) -> Result<Option<T>, ApiError>,
) -> Result<T, ApiError> {
    let code = typed.parse()?;
    client
        .guess(find(code))
        .await?
        .ok_or_else(|| ApiError::not_found(format!("No room has the code {code}.")))
}
