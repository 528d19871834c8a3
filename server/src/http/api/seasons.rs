//! `/api/v1/seasons`.

use axum::{Json, extract::State};
use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    paging::PagingParams,
    schema::{self, PlayerJson},
    season_json::SeasonJson,
};
use crate::{
    app::AppState,
    http::{
        ApiError,
        extract::{PathParams, QueryParams},
    },
    ranking::{
        self, BoardKey, BoardKind, BoardScope, Evidence, PlayerKind, RankedRow, Season, SeasonId,
        SeasonStatus,
    },
    store::Store,
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(list_seasons)).routes(routes!(get_season))
}

/// A season, and who won it.
#[derive(Serialize, ToSchema)]
#[schema(as = SeasonDetails)]
pub(crate) struct SeasonDetailsJson {
    #[serde(flatten)]
    pub(crate) season: SeasonJson,
    /// The people in first place overall, and then in each game. It is empty until the season has ended.
    pub(crate) champions: Vec<ChampionJson>,
    /// Whether the server is still rating matches again or filling a season, so that the champions may yet change.
    pub(crate) updating: bool,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Champion)]
pub(crate) struct ChampionJson {
    /// Null for the overall board.
    #[schema(required, value_type = Option<schema::GameIdSchema>)]
    pub(crate) game: Option<String>,
    /// `rating` or `score`, or null for the overall board.
    #[schema(required)]
    pub(crate) board: Option<BoardKind>,
    pub(crate) player: PlayerJson,
    pub(crate) value: i64,
    /// Whether `value` is a rating that was earned against fewer than three different people.
    pub(crate) provisional: bool,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Seasons)]
pub(crate) struct SeasonListJson {
    /// The season that starts last comes first.
    pub(crate) seasons: Vec<SeasonDetailsJson>,
    /// The `cursor` for earlier seasons, or null if there are none.
    #[schema(required)]
    pub(crate) next: Option<String>,
}

/// List the seasons and their champions
#[utoipa::path(
    get, path = "/api/v1/seasons", tag = "Seasons", params(PagingParams),
    responses(
        (status = 200, description = "The seasons", body = SeasonListJson),
        (status = 409, description = "The cursor is not this list's"),
    ),
)]
async fn list_seasons(
    State(app): State<AppState>,
    QueryParams(paging): QueryParams<PagingParams>,
) -> Result<Json<SeasonListJson>, ApiError> {
    list(&app, &paging).await.map(Json)
}

pub(crate) async fn list(app: &AppState, paging: &PagingParams) -> Result<SeasonListJson, ApiError> {
    const LIST: &str = "seasons";
    let before: Option<(Date, SeasonId)> = paging.position(&LIST)?;
    let mut seasons = app.store.seasons().await?;
    seasons.retain(|season| before.is_none_or(|before| (season.from, season.id) < before));
    let next = paging.cut(&mut seasons, &LIST, |last| (last.from, last.id));
    Ok(SeasonListJson { seasons: with_champions(&app.store, seasons).await?, next })
}

/// Read a season
#[utoipa::path(
    get, path = "/api/v1/seasons/{id}", tag = "Seasons", params(("id" = schema::SeasonIdSchema, Path)),
    responses(
        (status = 200, description = "The season", body = SeasonDetailsJson),
        (status = 404, description = "There is no such season"),
    ),
)]
async fn get_season(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<Json<SeasonDetailsJson>, ApiError> {
    let season = app.store.season(id.parse()?).await?;
    Ok(Json(with_champions(&app.store, vec![season]).await?.remove(0)))
}

pub(super) async fn with_champions(
    store: &Store,
    seasons: Vec<Season>,
) -> Result<Vec<SeasonDetailsJson>, ApiError> {
    let (today, updating) = (store.calendar().today(), store.has_backlog().await?);
    let scope =
        |season: &Season| BoardScope { season: Some(season.id), ..BoardScope::all_time(PlayerKind::People) };
    let ended = seasons.iter().filter(|season| season.status(today) == SeasonStatus::Ended);
    let mut tops = store.main_tops(&Vec::from_iter(ended.map(scope))).await?;
    let details = |season: Season| {
        let own: Vec<_> = tops.extract_if(.., |(board, _)| board.scope.season == Some(season.id)).collect();
        let overall = champions(None, ranking::overall(&own).rows);
        let of_games = own.into_iter().flat_map(|(board, top)| champions(Some(board), top));
        SeasonDetailsJson {
            season: SeasonJson::new(season, today),
            champions: overall.chain(of_games).collect(),
            updating,
        }
    };
    Ok(seasons.into_iter().map(details).collect())
}

fn champions(board: Option<BoardKey>, rows: Vec<RankedRow>) -> impl Iterator<Item = ChampionJson> {
    rows.into_iter().take_while(|entry| entry.place == 1).map(move |RankedRow { player, row, .. }| {
        ChampionJson {
            game: board.as_ref().map(|board| board.game.clone()),
            board: board.as_ref().map(|board| board.kind),
            player: player.into(),
            value: row.value,
            provisional: row.evidence.is_some_and(Evidence::is_provisional),
        }
    })
}
