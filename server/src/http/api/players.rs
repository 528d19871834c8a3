//! The routes of `/api/v1/players` that anyone may read.

use std::collections::BTreeMap;

use axum::{Json, extract::State};
use seedcade_shared::{MatchId, PlayerId, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    board_entry::EvidenceJson,
    cursor,
    matches::{self, HistoryParams},
    paging::PagingParams,
    schema::{self, PlayerJson},
};
use crate::{
    app::AppState,
    http::{
        ApiError,
        extract::{PathParams, QueryParams},
    },
    json_time::JsonTime,
    names::keys,
    ranking::{BoardKey, BoardKind, BoardScope, PlayerKind, PlayerStats, RankedRow},
    store::{Actor, MatchFilter, StoredMatch},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(find_players))
        .routes(routes!(get_player))
        .routes(routes!(list_ratings))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PlayerSearchParams {
    /// A name, or the start of one. Letter case and accents do not matter.
    name: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Players)]
pub(crate) struct PlayerListJson {
    /// An exact match comes first, and then the others in order of name.
    pub(crate) players: Vec<PlayerJson>,
    /// The `cursor` for more players, or null if there are none.
    #[schema(required)]
    pub(crate) next: Option<String>,
}

/// Find players by name
#[utoipa::path(
    get, path = "/api/v1/players", tag = "Players", params(PlayerSearchParams, PagingParams),
    responses(
        (status = 200, description = "The players whose name starts with this text", body = PlayerListJson),
        (status = 409, description = "The cursor is not this search's"),
    ),
)]
async fn find_players(
    State(app): State<AppState>,
    QueryParams(PlayerSearchParams { name }): QueryParams<PlayerSearchParams>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<Json<PlayerListJson>, ApiError> {
    search(&app, &name, Actor::Player, &paging).await.map(Json)
}

pub(crate) async fn search(
    app: &AppState,
    name: &str,
    searcher: Actor,
    paging: &PagingParams,
) -> Result<PlayerListJson, ApiError> {
    let list = ("players", keys::identity(name));
    let (found, next) =
        app.store.search_players(name, searcher, paging.position(&list)?, paging.limit()).await?;
    let players = found.into_iter().map(PlayerJson::from).collect();
    Ok(PlayerListJson { players, next: next.map(|after| cursor::write(after, &list)) })
}

/// A player, with statistics about their matches.
#[derive(Serialize, ToSchema)]
#[schema(as = Profile)]
pub(crate) struct ProfileJson {
    #[serde(flatten)]
    pub(crate) player: PlayerJson,
    pub(crate) created: JsonTime,
    /// One item for each game that the player has played.
    pub(crate) games: Vec<StatisticsJson>,
}

/// Totals over all of a player's matches of one game, ranked or not.
#[derive(Serialize, ToSchema)]
#[schema(as = Statistics)]
pub(crate) struct StatisticsJson {
    #[schema(value_type = schema::GameIdSchema)]
    pub(crate) game: String,
    pub(crate) played: i64,
    /// How many matches the player won. Unlike the `wins` board, this counts wins against bots. It is 0 in a
    /// game that is played for a score.
    pub(crate) first_places: i64,
    /// The total length of the player's matches.
    pub(crate) seconds: i64,
    /// The sums of the game's own tallies.
    pub(crate) stats: BTreeMap<String, i64>,
    /// The player's position on each all-time board that they are on: `score`, `rating` or `wins`. Team
    /// boards are left out.
    pub(crate) boards: BTreeMap<String, PositionJson>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Position)]
pub(crate) struct PositionJson {
    pub(crate) rank: i64,
    /// Like `rank`, except that equal values share a place.
    pub(crate) place: i64,
    pub(crate) value: i64,
    #[serde(flatten)]
    pub(crate) evidence: EvidenceJson,
    /// How many players are on the board.
    pub(crate) total: i64,
    /// Only for `score`: the board's revision, which is the newest one in which the player has a score.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) revision: Option<u16>,
}

/// Read a player's profile
///
/// For the player's matches, use `/api/v1/matches?player=`.
#[utoipa::path(
    get, path = "/api/v1/players/{id}", tag = "Players", params(("id" = schema::PlayerIdSchema, Path)),
    responses(
        (status = 200, description = "The profile", body = ProfileJson),
        (status = 404, description = "There is no such player"),
    ),
)]
async fn get_player(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<Json<ProfileJson>, ApiError> {
    profile(&app, id.parse()?).await.map(Json)
}

pub(crate) async fn profile(app: &AppState, id: PlayerId) -> Result<ProfileJson, ApiError> {
    let (player, created) = app.store.player(id).await?;
    let all_stats = app.store.stats_by_game(id).await?;
    let scope = BoardScope::all_time(PlayerKind::of(&player));
    let mut boards = Vec::new();
    for (game, revisions) in
        app.store.board_revisions(&Vec::from_iter(all_stats.keys().map(String::as_str))).await?
    {
        for board in BoardKind::VERSUS.map(|kind| BoardKey::new(&game, kind, scope)) {
            boards.extend(revisions.clone().map(|revision| board.clone().for_revision(revision)));
        }
    }
    let entries = app.store.board_entries(&boards, &player).await?;
    let position = |(board, (RankedRow { rank, place, row, .. }, total)): (&BoardKey, &(RankedRow, i64))| {
        let (value, evidence, revision) = (row.value, row.evidence.into(), board.revision);
        (
            board.kind.to_string(),
            PositionJson { rank: *rank, place: *place, value, evidence, total: *total, revision },
        )
    };
    let statistics = |(game, PlayerStats { played, first_places, ticks, sums: stats, .. })| {
        // The boards are in order, so the newest revision that the player is on replaces the older ones.
        let boards = entries.iter().filter(|(board, _)| board.game == game).map(position).collect();
        StatisticsJson {
            game,
            played,
            first_places,
            seconds: ticks / i64::from(TICKS_PER_SECOND),
            stats,
            boards,
        }
    };
    let games = all_stats.into_iter().map(statistics).collect();
    Ok(ProfileJson { player: player.into(), created: JsonTime(created), games })
}

#[derive(Serialize, ToSchema)]
#[schema(as = Ratings)]
pub(crate) struct RatingListJson {
    /// Newest first.
    pub(crate) ratings: Vec<RatingJson>,
    /// The `cursor` for older ratings, or null if there are none.
    #[schema(required)]
    next: Option<String>,
}

/// What one match did to a player's rating.
#[derive(Serialize, ToSchema)]
#[schema(as = Rating)]
pub(crate) struct RatingJson {
    #[schema(value_type = schema::GameIdSchema)]
    game: String,
    /// The rating after the match. Everyone starts at 1000.
    pub(crate) rating: i64,
    pub(crate) change: i64,
    pub(crate) at: JsonTime,
    #[serde(rename = "match")]
    #[schema(value_type = schema::MatchIdSchema)]
    match_id: MatchId,
}

/// List a player's rating history
#[utoipa::path(
    get, path = "/api/v1/players/{id}/ratings", tag = "Players",
    params(("id" = schema::PlayerIdSchema, Path), HistoryParams, PagingParams),
    responses(
        (status = 200, description = "One item for each rated match, newest first", body = RatingListJson),
        (status = 404, description = "There is no such game or player"),
        (status = 409, description = "The parameters contradict each other, or the cursor is not this list's"),
    ),
)]
async fn list_ratings(
    State(app): State<AppState>,
    PathParams(id): PathParams,
    QueryParams(scope): QueryParams<HistoryParams>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<Json<RatingListJson>, ApiError> {
    ratings(&app, id.parse()?, scope.filter(&app.store.calendar())?, &paging).await.map(Json)
}

pub(crate) async fn ratings(
    app: &AppState,
    id: PlayerId,
    filter: MatchFilter,
    paging: &PagingParams,
) -> Result<RatingListJson, ApiError> {
    let (found, next) =
        matches::history(app, MatchFilter { player: Some(id), rated: true, ..filter }, paging).await?;
    let own = |StoredMatch { id: match_id, game, ended: at, standings, .. }| {
        let rated = standings.into_iter().find(|seat| seat.player_id == Some(id))?.rated?;
        Some(RatingJson { game, rating: rated.rating, change: rated.change, at: JsonTime(at), match_id })
    };
    Ok(RatingListJson { ratings: found.into_iter().filter_map(own).collect(), next })
}
