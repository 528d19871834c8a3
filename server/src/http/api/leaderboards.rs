//! `/api/v1/leaderboards`.

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use jiff::civil::Date;
use seedcade_shared::{game::GameInfo, games, protocol};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    board_entry::EntryJson,
    board_lookup::{self, FoundBoard},
    board_params::{BoardParams, PlayerParams},
    cursor, export,
    paging::PagingParams,
    schema,
};
use crate::{
    app::AppState,
    http::{
        ApiError, ApiErrorCode,
        extract::{Links, PathParams, QueryParams},
    },
    ranking::{BoardKey, BoardKind, Period, PlayerKind},
    store::{self, BoardCursor, PageStart},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(get_leaderboard)).routes(routes!(get_rank))
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Format)]
enum ExportFormat {
    Json,
    Csv,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct FormatParams {
    /// `csv` gives the whole board at once, so it takes no `limit`, `cursor` or `around`.
    #[param(inline)]
    format: Option<ExportFormat>,
}

/// One page of one board.
#[derive(Serialize, ToSchema)]
#[schema(as = Leaderboard)]
pub(crate) struct LeaderboardJson {
    #[schema(value_type = schema::GameIdSchema)]
    pub(crate) game: &'static str,
    pub(crate) board: BoardKind,
    pub(crate) period: Period,
    /// The first day of the period, or null if the board covers all time.
    #[schema(required)]
    pub(crate) date: Option<Date>,
    /// The `date` of the nearest earlier period that has entries.
    #[schema(required)]
    pub(crate) earlier: Option<Date>,
    /// The `date` of the nearest later period that has entries.
    #[schema(required)]
    pub(crate) later: Option<Date>,
    pub(crate) who: PlayerKind,
    /// The number of players who shared each score.
    pub(crate) team: u8,
    /// The revision of the game's rules under which these scores were made. It is null for `rating` and
    /// `wins`, which run on across revisions.
    #[schema(required)]
    pub(crate) revision: Option<u16>,
    /// The values that the `revision` parameter can have for this game, oldest first.
    pub(crate) revisions: Vec<u16>,
    /// A sentence that says which results get onto this board.
    pub(crate) counts: String,
    pub(crate) entries: Vec<EntryJson>,
    /// How many players are on the whole board.
    pub(crate) total: i64,
    /// The `cursor` for the next page down, or null on the last page.
    #[schema(required)]
    pub(crate) next: Option<String>,
    /// The `cursor` for the next page up, or null on the first page.
    #[schema(required)]
    pub(crate) previous: Option<String>,
}

/// Read a leaderboard
///
/// A board has one row for each player. No client can submit a score: each entry comes from a match that the
/// server ran, and links to its replay.
#[utoipa::path(
    get, path = "/api/v1/leaderboards/{game}", tag = "Leaderboards",
    params(("game" = schema::GameIdSchema, Path), BoardParams, PlayerParams, PagingParams, FormatParams),
    responses(
        (status = 200, description = "A page, or the whole board as CSV", content(
            (LeaderboardJson = "application/json"), (String = "text/csv"),
        )),
        (status = 404, description = "There is no such board or revision, or the player is not on it"),
        (status = 409, description = "The parameters contradict each other, or the cursor is not this board's"),
    ),
)]
async fn get_leaderboard(
    State(app): State<AppState>,
    PathParams(game): PathParams,
    QueryParams(params): QueryParams<BoardParams>,
    QueryParams(players): QueryParams<PlayerParams>,
    QueryParams(paging): QueryParams<PagingParams>,
    QueryParams(FormatParams { format }): QueryParams<FormatParams>,
    links: Links,
) -> Result<Response, ApiError> {
    let game = games::find(&game)?;
    if format != Some(ExportFormat::Csv) {
        return Ok(Json(read(&app, game, (&params, &players, &paging), &links).await?).into_response());
    }
    if paging.limit.is_some() || paging.cursor.is_some() || players.around.is_some() {
        let detail = "CSV is the whole board, so it takes no `limit`, `cursor` or `around`.";
        return Err(ApiError::new(ApiErrorCode::Contradictory, detail));
    }
    let found = board_lookup::find(&app.store, game, &params, players.who.unwrap_or_default(), None).await?;
    export::csv(app.store.clone(), found.key, links).await
}

/// Reads one page of a board. The HTML pages use this too.
pub(crate) async fn read(
    app: &AppState,
    game: &'static GameInfo,
    (params, players, paging): (&BoardParams, &PlayerParams, &PagingParams),
    links: &Links,
) -> Result<LeaderboardJson, ApiError> {
    let who = players.who.unwrap_or_default();
    let FoundBoard { key: board, summary, revisions } =
        board_lookup::find(&app.store, game, params, who, paging.cursor.as_deref()).await?;
    let start = match players.around {
        None => PageStart::At(paging.position(&board.id())?.unwrap_or(BoardCursor::TOP)),
        Some(_) if paging.cursor.is_some() => {
            return Err(ApiError::new(ApiErrorCode::Contradictory, "Give `cursor` or `around`, not both."));
        }
        Some(id) => PageStart::Around(entry_of(app, &board, &app.store.player(id).await?.0).await?),
    };
    let page = app.store.board_page(&board, start, paging.limit()).await?;
    let as_text = |position: BoardCursor| cursor::write(position, &board.id());
    Ok(LeaderboardJson {
        game: game.id,
        board: board.kind,
        period: board.period,
        date: (board.period != Period::All).then_some(board.first_day),
        earlier: summary.earlier,
        later: summary.later,
        who: board.who,
        team: board.team,
        revision: board.revision,
        revisions: revisions.collect(),
        counts: board.description(),
        entries: page.entries.into_iter().map(|entry| EntryJson::new(entry, links)).collect(),
        total: summary.total,
        next: page.next.map(as_text),
        previous: page.previous.map(as_text),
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
    params(("game" = schema::GameIdSchema, Path), ("id" = schema::PlayerIdSchema, Path), BoardParams),
    responses(
        (status = 200, description = "The player's row", body = RankJson),
        (status = 404, description = "There is no such board or revision, or the player is not on it"),
        (status = 409, description = "The parameters contradict each other"),
    ),
)]
async fn get_rank(
    State(app): State<AppState>,
    PathParams((game, id)): PathParams<(String, String)>,
    QueryParams(params): QueryParams<BoardParams>,
    links: Links,
) -> Result<Json<RankJson>, ApiError> {
    let game = games::find(&game)?;
    let (player, _) = app.store.player(id.parse()?).await?;
    let found = board_lookup::find(&app.store, game, &params, PlayerKind::of(&player), None).await?;
    let entry = EntryJson::new(entry_of(&app, &found.key, &player).await?, &links);
    Ok(Json(RankJson { entry, total: found.summary.total, revision: found.key.revision }))
}

async fn entry_of(
    app: &AppState,
    board: &BoardKey,
    player: &protocol::Player,
) -> Result<store::RankedRow, ApiError> {
    app.store.board_entry(board, player).await?.ok_or_else(|| match PlayerKind::of(player) {
        who if who == board.who => ApiError::not_found("That player is not on this board."),
        who => ApiError::not_found(format!("That player is not on this board. Ask for `who={who}`.")),
    })
}
