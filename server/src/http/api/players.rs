//! The routes of `/api/v1/players` that anyone may read.

use std::collections::BTreeMap;

use axum::{Json, extract::State};
use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId, TICKS_PER_SECOND, protocol};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    matches::{self, HistoryParams},
    paging::{PageLimit, PagingParams},
    schema::{self, PlayerJson},
};
use crate::{
    app::AppState,
    http::{
        ApiError,
        extract::{PathParams, QueryParams},
    },
    ranking::{BoardKey, BoardKind, Period, PlayerKind, PlayerStats},
    store::{MatchFilter, Store, StoredMatch},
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
    /// The largest number of players to return.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 200, default = 50)]
    limit: Option<PageLimit>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Players)]
struct PlayerListJson {
    /// An exact match comes first, and then the others in order of name.
    players: Vec<PlayerJson>,
}

/// Find players by name
#[utoipa::path(
    get, path = "/api/v1/players", tag = "Players", params(PlayerSearchParams),
    responses(
        (status = 200, description = "The players whose name starts with this text", body = PlayerListJson),
    ),
)]
async fn find_players(
    State(app): State<AppState>,
    QueryParams(search): QueryParams<PlayerSearchParams>,
) -> Result<Json<PlayerListJson>, ApiError> {
    let found = app.store.search_players(&search.name, search.limit.unwrap_or_default().0).await?;
    Ok(Json(PlayerListJson { players: found.into_iter().map(PlayerJson::from).collect() }))
}

/// A player, with statistics about their matches.
#[derive(Serialize, ToSchema)]
#[schema(as = Profile)]
pub(crate) struct ProfileJson {
    #[serde(flatten)]
    pub(crate) player: PlayerJson,
    pub(crate) created: Timestamp,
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
    pub(crate) value: i64,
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
    let mut games = Vec::new();
    for (game, PlayerStats { played, first_places, ticks, tallies: stats, .. }) in
        app.store.stats_by_game(id).await?
    {
        let mut boards = BTreeMap::new();
        for kind in BoardKind::VERSUS {
            let board =
                BoardKey::new(&game, kind, PlayerKind::of(&player), Period::All, Period::day_of(created));
            if let Some(position) = position_on(&app.store, board, &player).await? {
                boards.insert(kind.to_string(), position);
            }
        }
        let seconds = ticks / i64::from(TICKS_PER_SECOND);
        games.push(StatisticsJson { game, played, first_places, seconds, stats, boards });
    }
    Ok(ProfileJson { player: player.into(), created, games })
}

/// A player's position on a board. If the board is kept by revision, it is the newest revision that they are
/// on.
async fn position_on(
    store: &Store,
    board: BoardKey,
    player: &protocol::Player,
) -> Result<Option<PositionJson>, ApiError> {
    let revisions = if board.revision.is_some() { store.board_revisions(&board.game).await? } else { 1..=1 };
    for board in revisions.rev().map(|revision| board.clone().for_revision(revision)) {
        if let Some(entry) = store.board_entry(&board, player).await? {
            let total = store.board_summary(&board).await?.total;
            return Ok(Some(PositionJson {
                rank: entry.rank,
                value: entry.row.value,
                total,
                revision: board.revision,
            }));
        }
    }
    Ok(None)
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
    pub(crate) at: Timestamp,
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
        (status = 409, description = "The cursor is not this list's"),
    ),
)]
async fn list_ratings(
    State(app): State<AppState>,
    PathParams(id): PathParams,
    QueryParams(scope): QueryParams<HistoryParams>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<Json<RatingListJson>, ApiError> {
    ratings(&app, id.parse()?, scope.filter()?, &paging).await.map(Json)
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
        Some(RatingJson { game, rating: rated.rating, change: rated.change, at, match_id })
    };
    Ok(RatingListJson { ratings: found.into_iter().filter_map(own).collect(), next })
}
