//! `/api/v1/matches`.

use std::collections::{BTreeMap, BTreeSet};

use axum::{Extension, Json, extract::State, http::header, response::IntoResponse};
use jiff::{Timestamp, civil::Date};
use seedcade_shared::{MatchId, PlayerId, games};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    cursor,
    paging::PagingParams,
    rooms::look_up_code,
    schema::{self, PlayerJson},
    time::QueryTime,
};
use crate::{
    app::AppState,
    http::{
        ApiError,
        extract::{Links, PathParams, QueryParams},
    },
    limits::ClientLimiter,
    store::{HistoryCursor, MatchFilter, StoredMatch, StoredStanding},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(list_matches)).routes(routes!(get_match)).routes(routes!(get_replay))
}

/// A finished match.
#[derive(Serialize, ToSchema)]
#[schema(as = Match)]
struct MatchJson {
    #[schema(value_type = schema::MatchIdSchema)]
    id: MatchId,
    #[schema(value_type = schema::GameIdSchema)]
    game: String,
    /// The revision of the game's rules.
    #[schema(value_type = i64)]
    revision: u16,
    /// The seed from which the level was generated.
    seed: String,
    /// For a daily run, the day whose level was played. Otherwise null.
    #[schema(required)]
    daily: Option<Date>,
    settings: BTreeMap<String, i32>,
    /// The length of the match, at 60 ticks a second.
    ticks: i64,
    /// When the match ended.
    at: Timestamp,
    /// Why the match does not count for the leaderboards, or null if it counts.
    #[schema(required)]
    unranked: Option<String>,
    /// How each seat finished, best place first.
    standings: Vec<StandingJson>,
    /// The players in `standings`, under their present names. Deleted players are left out.
    players: Vec<PlayerJson>,
    /// One item for each player whose rating this match affected.
    ratings: Vec<RatingChangeJson>,
    /// The URL of the replay file.
    replay: String,
    /// The URL that plays the match in a browser.
    watch: String,
}

/// How one seat finished.
#[derive(Serialize, ToSchema)]
#[schema(as = Standing)]
struct StandingJson {
    /// The seat's number, counting from 0.
    seat: i64,
    /// The player's id, or null for one of the server's bots. People who share one device have the same id.
    #[schema(required, value_type = Option<schema::PlayerIdSchema>)]
    player: Option<PlayerId>,
    /// For one of the server's bots, its level: `easy`, `medium` or `hard`. Null for a player.
    #[schema(required)]
    bot: Option<String>,
    /// The best place is 1. Seats that tie share a place.
    place: i64,
    score: i64,
    /// The game's own tallies, such as `rounds` and `kills`.
    stats: BTreeMap<String, i64>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Rated)]
struct RatingChangeJson {
    #[schema(value_type = schema::PlayerIdSchema)]
    player: PlayerId,
    /// The player's rating after the match.
    rating: i64,
    change: i64,
}

impl MatchJson {
    fn new(stored: StoredMatch, links: &Links) -> Self {
        let StoredMatch { id, game, revision, seed, daily, settings, ticks, ended: at, unranked, standings } =
            stored;
        let mut listed = BTreeSet::new();
        let players = standings.iter().filter_map(|seat| seat.player.clone());
        let players = players.filter(|player| listed.insert(player.id)).map(PlayerJson::from).collect();
        let ratings = standings
            .iter()
            .filter_map(|seat| seat.player_id.zip(seat.rated))
            .map(|(player, rated)| RatingChangeJson { player, rating: rated.rating, change: rated.change })
            .collect();
        let standing = |StoredStanding { seat, player_id: player, bot, place, score, stats, .. }| {
            StandingJson { seat, player, bot, place, score, stats }
        };
        let standings = standings.into_iter().map(standing).collect();
        let (replay, watch) = (links.replay(id), links.watch(id));
        Self {
            id,
            game,
            revision,
            seed,
            daily,
            settings,
            ticks,
            at,
            unranked,
            standings,
            players,
            ratings,
            replay,
            watch,
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct HistoryParams {
    /// Lists only matches of this game.
    #[param(value_type = Option<schema::GameIdSchema>)]
    game: Option<String>,
    /// Lists only matches that ended at or after this time. A date means the start of that day in UTC.
    #[param(schema_with = QueryTime::schema)]
    since: Option<QueryTime>,
}

impl HistoryParams {
    pub(super) fn filter(&self) -> Result<MatchFilter, ApiError> {
        let game = self.game.as_deref().map(games::find).transpose()?.map(|game| game.id);
        Ok(MatchFilter { game, since_ms: self.since.map_or(0, |since| since.0), ..MatchFilter::default() })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ListParams {
    /// Lists only this player's matches.
    #[param(value_type = Option<schema::PlayerIdSchema>)]
    player: Option<PlayerId>,
    /// Lists only the matches of the room that has this code, or that had it last. A code that no room has had
    /// counts towards the limit on wrong codes.
    room: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Matches)]
struct MatchListJson {
    /// Newest first.
    matches: Vec<MatchJson>,
    /// The `cursor` for older matches, or null if there are none.
    #[schema(required)]
    next: Option<String>,
}

/// List finished matches
///
/// The list has both ranked and unranked matches.
#[utoipa::path(
    get, path = "/api/v1/matches", tag = "Matches", params(ListParams, HistoryParams, PagingParams),
    responses(
        (status = 200, description = "Newest first", body = MatchListJson),
        (status = 404, description = "There is no such game, player or room"),
        (status = 409, description = "The cursor is not this list's"),
    ),
)]
async fn list_matches(
    State(app): State<AppState>,
    Extension(client): Extension<ClientLimiter>,
    QueryParams(ListParams { player, room }): QueryParams<ListParams>,
    QueryParams(scope): QueryParams<HistoryParams>,
    QueryParams(paging): QueryParams<PagingParams>,
    links: Links,
) -> Result<Json<MatchListJson>, ApiError> {
    let find_room = async |code| match app.rooms.key_of(code) {
        None => Ok(app.store.last_room(code).await?),
        live => Ok(live),
    };
    let room = match room {
        Some(code) => Some(look_up_code(&code, &client, find_room).await?),
        None => None,
    };
    let (found, next) = history(&app, MatchFilter { player, room, ..scope.filter()? }, &paging).await?;
    Ok(Json(MatchListJson {
        matches: found.into_iter().map(|stored| MatchJson::new(stored, &links)).collect(),
        next,
    }))
}

/// One page of matches, and the cursor for the next page. The HTML pages use this too.
pub(crate) async fn history(
    app: &AppState,
    filter: MatchFilter,
    paging: &PagingParams,
) -> Result<(Vec<StoredMatch>, Option<String>), ApiError> {
    if let Some(player) = filter.player {
        // A mistyped id must get an error, not the empty list of a player who has never played.
        app.store.player(player).await?;
    }
    let before = paging.position(&filter)?.unwrap_or(HistoryCursor::NEWEST);
    let (found, next) = app.store.history(filter, before, paging.limit()).await?;
    Ok((found, next.map(|before| cursor::write(before, &filter))))
}

/// Read a match
#[utoipa::path(
    get, path = "/api/v1/matches/{id}", tag = "Matches", params(("id" = schema::MatchIdSchema, Path)),
    responses(
        (status = 200, description = "The match", body = MatchJson),
        (status = 404, description = "No finished match has this id"),
    ),
)]
async fn get_match(
    State(app): State<AppState>,
    PathParams(id): PathParams,
    links: Links,
) -> Result<Json<MatchJson>, ApiError> {
    Ok(Json(MatchJson::new(app.store.find_match(id.parse()?).await?, &links)))
}

/// Download a replay
///
/// `seedcade FILE` shows the match. `seedcade-server verify FILE` plays it again and checks its result.
#[utoipa::path(
    get, path = "/api/v1/matches/{id}/replay", tag = "Matches", params(("id" = schema::MatchIdSchema, Path)),
    responses(
        (status = 200, description = "The replay file", content(("application/octet-stream"))),
        (status = 404, description = "No finished match has this id"),
    ),
)]
async fn get_replay(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<impl IntoResponse, ApiError> {
    let id = id.parse()?;
    let file = app.store.replay_file(id).await?;
    Ok(([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{id}.seedcade\""))], file))
}
