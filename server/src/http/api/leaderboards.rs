//! `/api/v1/leaderboards/{game}`.

use axum::{extract::State, response::Response};
use seedcade_shared::game::GameInfo;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    board_csv::{self, Columns},
    board_entry::EntryJson,
    board_lookup::{self, GameBoard},
    board_page::{BoardPageJson, BoardRows, not_on_board},
    board_params::{BoardParams, BoardQuery, PlayerParams},
    etag::IfNoneMatch,
    export::FormatParams,
    paging::PagingParams,
    schema,
    scope_params::ScopeParams,
};
use crate::{
    app::AppState,
    http::{
        ApiError,
        extract::{Links, PathParams, QueryParams},
    },
    ranking::{self, BoardKind, PlayerKind},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(get_leaderboard))
        .routes(routes!(get_leaderboard_csv))
        .routes(routes!(get_rank))
}

/// One page of one game's board.
#[derive(Serialize, ToSchema)]
#[schema(as = Leaderboard)]
pub(crate) struct LeaderboardJson {
    #[schema(value_type = schema::GameIdSchema)]
    pub(crate) game: &'static str,
    pub(crate) board: BoardKind,
    /// The number of players who shared each score.
    pub(crate) team: u8,
    /// The revision of the game's rules under which these scores were made. It is null for `rating` and
    /// `wins`, which run on across revisions.
    #[schema(required)]
    pub(crate) revision: Option<u16>,
    /// The values that the `revision` parameter can have for this game, oldest first.
    pub(crate) revisions: Vec<u16>,
    #[serde(flatten)]
    pub(crate) page: BoardPageJson,
}

/// Read a leaderboard
///
/// A board has one row for each player. No client can submit a score: each entry comes from a match that the
/// server ran, and links to its replay.
#[utoipa::path(
    get, path = "/api/v1/leaderboards/{game}", tag = "Leaderboards",
    params(
        ("game" = schema::GameIdSchema, Path),
        BoardParams, ScopeParams, PlayerParams, PagingParams, FormatParams, IfNoneMatch,
    ),
    responses(
        (status = 200, description = "A page, or the whole board as CSV", content(
            (LeaderboardJson = "application/json"), (String = "text/csv"),
        )),
        (status = 304, description = "The page still has that ETag"),
        (status = 404, description = "There is no such board, revision, season or player, or the player is not on the board"),
        (status = 409, description = "The parameters contradict each other, or the cursor is not this board's"),
    ),
)]
async fn get_leaderboard(
    State(app): State<AppState>,
    PathParams(game): PathParams,
    query: BoardQuery,
    QueryParams(format): QueryParams<FormatParams>,
    known: IfNoneMatch,
    links: Links,
) -> Result<Response, ApiError> {
    let game = ranking::known_game(&game)?;
    if !format.is_csv() {
        return Ok(known.answer(&read(&app, game, &query, &links).await?));
    }
    let board = board_lookup::find(&app.store, game, &query, query.players.who.unwrap_or_default()).await?;
    board_csv::export(app.store.clone(), board.found, &query, Columns::Released, links).await
}

/// Download a leaderboard as CSV
///
/// Unlike `format=csv`, this has every column, and a generated client knows that its answer is text.
#[utoipa::path(
    get, path = "/api/v1/csv/leaderboards/{game}", tag = "Leaderboards",
    params(("game" = schema::GameIdSchema, Path), BoardParams, ScopeParams, ("who" = inline(Option<PlayerKind>), Query)),
    responses(
        (status = 200, description = "The whole board", content((String = "text/csv"))),
        (status = 404, description = "There is no such board, revision, season or player"),
        (status = 409, description = "The parameters contradict each other"),
    ),
)]
async fn get_leaderboard_csv(
    State(app): State<AppState>,
    PathParams(game): PathParams,
    query: BoardQuery,
    links: Links,
) -> Result<Response, ApiError> {
    let who = query.players.who.unwrap_or_default();
    let board = board_lookup::find(&app.store, ranking::known_game(&game)?, &query, who).await?;
    board_csv::export(app.store.clone(), board.found, &query, Columns::All, links).await
}

/// Reads one page of a board. The HTML pages use this too.
pub(crate) async fn read(
    app: &AppState,
    game: &'static GameInfo,
    query: &BoardQuery,
    links: &Links,
) -> Result<LeaderboardJson, ApiError> {
    let GameBoard { key, revisions, found } =
        board_lookup::find(&app.store, game, query, query.players.who.unwrap_or_default()).await?;
    Ok(LeaderboardJson {
        game: game.id,
        board: key.kind,
        team: key.team,
        revision: key.revision,
        revisions: revisions.collect(),
        page: found.page(&app.store, query, links).await?,
    })
}

/// One player's row, and the size of the board.
#[derive(Serialize, ToSchema)]
#[schema(as = Rank)]
struct RankJson {
    #[serde(flatten)]
    entry: EntryJson,
    /// How many players are on the whole board.
    total: i64,
    /// The revision of the board, or null for `rating` and `wins`.
    #[schema(required)]
    revision: Option<u16>,
}

/// Read one player's rank
///
/// A program is ranked among programs, and a person among people.
#[utoipa::path(
    get, path = "/api/v1/leaderboards/{game}/players/{id}", tag = "Leaderboards",
    params(
        ("game" = schema::GameIdSchema, Path), ("id" = schema::PlayerIdSchema, Path),
        BoardParams, ScopeParams, IfNoneMatch,
    ),
    responses(
        (status = 200, description = "The player's row", body = RankJson),
        (status = 304, description = "The row still has that ETag"),
        (status = 404, description = "There is no such board, revision, season or player, or the player is not on the board"),
        (status = 409, description = "The parameters contradict each other"),
    ),
)]
async fn get_rank(
    State(app): State<AppState>,
    PathParams((game, id)): PathParams<(String, String)>,
    query: BoardQuery,
    known: IfNoneMatch,
    links: Links,
) -> Result<Response, ApiError> {
    let game = ranking::known_game(&game)?;
    let (player, _) = app.store.player(id.parse()?).await?;
    let who = PlayerKind::of(&player);
    let GameBoard { key, found, .. } = board_lookup::find(&app.store, game, &query, who).await?;
    let own = match found.rows {
        BoardRows::Stored(board) => app.store.board_entries(&[board], &player).await?.into_values().next(),
        BoardRows::InMemory(rows) => {
            rows.into_iter().find(|entry| entry.player.id == player.id).zip(Some(found.summary.total))
        }
    };
    let (entry, total) = own.ok_or_else(|| not_on_board(&player, who))?;
    Ok(known.answer(&RankJson { entry: EntryJson::new(entry, &links), total, revision: key.revision }))
}
