//! `/api/v1/players`, as anyone may read it.

use std::collections::BTreeMap;

use axum::{Json, extract::State};
use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    matches::{self, Scope},
    paging::{Limit, Paging},
    schema::{self, Player},
};
use crate::{
    app::App,
    http::{
        Problem,
        extract::{Path, Query},
    },
    ranking::{Board, Career, Kind, Period, Who},
    store::{Filter, StoredMatch},
};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(find_players))
        .routes(routes!(get_player))
        .routes(routes!(list_ratings))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// A name or its start, in any letter case, with or without its accents.
    name: String,
    /// The most players to give.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 200, default = 50)]
    limit: Option<Limit>,
}

#[derive(Serialize, ToSchema)]
struct Players {
    /// By name, so one that matches whole comes first.
    players: Vec<Player>,
}

/// Find players by name
#[utoipa::path(
    get, path = "/api/v1/players", tag = "Players", params(Search),
    responses((status = 200, description = "Those whose name starts like this", body = Players)),
)]
async fn find_players(
    State(app): State<App>,
    Query(search): Query<Search>,
) -> Result<Json<Players>, Problem> {
    let found = app.store.search_players(&search.name, search.limit.unwrap_or_default().0).await?;
    Ok(Json(Players { players: found.into_iter().map(Player::from).collect() }))
}

/// A player, and what their matches add up to.
#[derive(Serialize, ToSchema)]
pub(crate) struct Profile {
    #[serde(flatten)]
    pub(crate) player: Player,
    pub(crate) created: Timestamp,
    /// One for each game that they have played.
    pub(crate) games: Vec<Statistics>,
}

/// Over all of a player's matches of one game, ranked or not.
#[derive(Serialize, ToSchema)]
pub(crate) struct Statistics {
    #[schema(value_type = schema::GameId)]
    pub(crate) game: String,
    pub(crate) played: i64,
    /// Against bots too, unlike the `wins` board. A score game has none.
    pub(crate) first_places: i64,
    /// Time in play.
    pub(crate) seconds: i64,
    /// The sums of the game's own tallies.
    pub(crate) stats: BTreeMap<String, i64>,
    /// Where they stand on each all-time board that they are on, teams apart: `score`, `rating` or `wins`.
    pub(crate) boards: BTreeMap<String, Position>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Position {
    pub(crate) rank: i64,
    pub(crate) value: i64,
    /// How many players are on the board.
    pub(crate) total: i64,
}

/// Read a player's profile
///
/// Their match history is at `/api/v1/matches?player=`.
#[utoipa::path(
    get, path = "/api/v1/players/{id}", tag = "Players", params(("id" = schema::PlayerId, Path)),
    responses(
        (status = 200, description = "The profile", body = Profile),
        (status = 404, description = "There is no such player"),
    ),
)]
async fn get_player(State(app): State<App>, Path(id): Path) -> Result<Json<Profile>, Problem> {
    profile(&app, id.parse()?).await.map(Json)
}

pub(crate) async fn profile(app: &App, id: PlayerId) -> Result<Profile, Problem> {
    let (player, created) = app.store.player(id).await?;
    let mut games = Vec::new();
    for (game, Career { played, first_places, ticks, stats, .. }) in app.store.careers(id).await? {
        let mut boards = BTreeMap::new();
        for kind in Kind::VERSUS {
            let board =
                Board::new(&game, kind, Who::of(player.program), Period::All, Period::day_of(created));
            let Some(entry) = app.store.entry(&board, &player).await? else { continue };
            let total = app.store.extent(&board).await?.total;
            boards.insert(kind.to_string(), Position { rank: entry.rank, value: entry.mark.value, total });
        }
        let seconds = ticks / i64::from(TICKS_PER_SECOND);
        games.push(Statistics { game, played, first_places, seconds, stats, boards });
    }
    Ok(Profile { player: player.into(), created, games })
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Ratings {
    /// Newest first.
    pub(crate) ratings: Vec<Rating>,
    /// The cursor of older ones.
    #[schema(required)]
    next: Option<String>,
}

/// What one match did to a player's rating.
#[derive(Serialize, ToSchema)]
pub(crate) struct Rating {
    #[schema(value_type = schema::GameId)]
    game: String,
    /// After the match. Everyone starts at 1000.
    pub(crate) rating: i64,
    pub(crate) change: i64,
    pub(crate) at: Timestamp,
    #[serde(rename = "match")]
    #[schema(value_type = schema::MatchId)]
    match_id: MatchId,
}

/// List a player's rating history
#[utoipa::path(
    get, path = "/api/v1/players/{id}/ratings", tag = "Players",
    params(("id" = schema::PlayerId, Path), Scope, Paging),
    responses(
        (status = 200, description = "One item for each rated match, newest first", body = Ratings),
        (status = 404, description = "There is no such game or player"),
        (status = 409, description = "The cursor is not this list's"),
    ),
)]
async fn list_ratings(
    State(app): State<App>,
    Path(id): Path,
    Query(scope): Query<Scope>,
    Query(paging): Query<Paging>,
) -> Result<Json<Ratings>, Problem> {
    ratings(&app, id.parse()?, scope.filter()?, &paging).await.map(Json)
}

pub(crate) async fn ratings(
    app: &App,
    id: PlayerId,
    filter: Filter,
    paging: &Paging,
) -> Result<Ratings, Problem> {
    let (found, next) =
        matches::history(app, Filter { player: Some(id), rated: true, ..filter }, paging).await?;
    let own = |StoredMatch { id: match_id, game, ended: at, standings, .. }| {
        let rated = standings.into_iter().find(|seat| seat.player_id == Some(id))?.rated?;
        Some(Rating { game, rating: rated.rating, change: rated.change, at, match_id })
    };
    Ok(Ratings { ratings: found.into_iter().filter_map(own).collect(), next })
}
