//! `/api/v1/matches`.

use axum::{
    Extension, Json,
    extract::State,
    http::header,
    response::{IntoResponse, Response},
};
use seedcade_shared::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    cursor,
    export::{self, FormatParams},
    match_csv,
    match_json::MatchJson,
    paging::PagingParams,
    rooms::look_up_code,
    schema,
    time::QueryTime,
};
use crate::{
    app::AppState,
    http::{
        ApiError, ApiErrorCode,
        extract::{Links, PathParams, QueryParams},
    },
    limits::ClientLimiter,
    ranking::{self, Calendar, Season, SeasonId},
    store::{HistoryCursor, MatchFilter, StoredMatch},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(list_matches))
        .routes(routes!(list_matches_csv))
        .routes(routes!(get_match))
        .routes(routes!(get_replay))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct HistoryParams {
    /// Lists only matches of this game.
    #[param(value_type = Option<schema::GameIdSchema>)]
    game: Option<String>,
    /// Lists only matches that ended at or after this time. A date means the start of that day in the server's
    /// time zone.
    #[param(schema_with = QueryTime::schema)]
    since: Option<QueryTime>,
    /// Lists only matches that ended before this time. A date means the end of that day, so the day is included.
    #[param(schema_with = QueryTime::schema)]
    until: Option<QueryTime>,
}

impl HistoryParams {
    pub(crate) fn filter(&self, calendar: &Calendar) -> Result<MatchFilter, ApiError> {
        let game = self.game.as_deref().map(ranking::known_game).transpose()?.map(|game| game.id);
        let since_ms = self.since.map(|since| since.start_ms(calendar));
        let until_ms = self.until.map(|until| until.end_ms(calendar));
        if since_ms.zip(until_ms).is_some_and(|(since, until)| until <= since) {
            return Err(ApiError::new(ApiErrorCode::Contradictory, "`until` must be later than `since`."));
        }
        Ok(MatchFilter { game, since_ms: since_ms.unwrap_or(0), until_ms, ..MatchFilter::default() })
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
    /// Lists only the matches that ended during this season.
    #[param(value_type = Option<schema::SeasonIdSchema>)]
    season: Option<SeasonId>,
}

impl ListParams {
    async fn filter(
        self,
        app: &AppState,
        client: &ClientLimiter,
        scope: &HistoryParams,
    ) -> Result<MatchFilter, ApiError> {
        let calendar = app.store.calendar();
        let mut filter = MatchFilter { player: self.player, ..scope.filter(&calendar)? };
        if let Some(code) = self.room {
            let find_room = async |code| match app.router.key_of(code).await? {
                None => Ok(app.store.last_room(code).await?),
                live => Ok(live),
            };
            filter.room = Some(look_up_code(&code, client, find_room).await?);
        }
        if let Some(id) = self.season {
            let Season { from, until, .. } = app.store.season(id).await?;
            filter.since_ms = filter.since_ms.max(calendar.start_of(from).as_millisecond());
            filter.until_ms =
                Some(calendar.end_of(until).as_millisecond().min(filter.until_ms.unwrap_or(i64::MAX)));
        }
        Ok(filter)
    }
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
    get, path = "/api/v1/matches", tag = "Matches", params(ListParams, HistoryParams, PagingParams, FormatParams),
    responses(
        (status = 200, description = "Newest first. CSV has one row for each seat", content(
            (MatchListJson = "application/json"), (String = "text/csv"),
        )),
        (status = 404, description = "There is no such game, player, room or season"),
        (status = 409, description = "The parameters contradict each other, or the cursor is not this list's"),
    ),
)]
async fn list_matches(
    State(app): State<AppState>,
    Extension(client): Extension<ClientLimiter>,
    QueryParams(list): QueryParams<ListParams>,
    QueryParams(scope): QueryParams<HistoryParams>,
    QueryParams(paging): QueryParams<PagingParams>,
    QueryParams(format): QueryParams<FormatParams>,
    links: Links,
) -> Result<Response, ApiError> {
    let (filter, calendar) = (list.filter(&app, &client, &scope).await?, app.store.calendar());
    if format.is_csv() {
        export::refuse_paging(&paging, "list")?;
        check_player(&app, filter).await?;
        return match_csv::export(app.store.clone(), filter, links).await;
    }
    let (found, next) = history(&app, filter, &paging).await?;
    let matches = found.into_iter().map(|stored| MatchJson::new(stored, &calendar, &links)).collect();
    Ok(Json(MatchListJson { matches, next }).into_response())
}

/// Download matches as CSV
///
/// It is the same as `format=csv`, but a generated client knows that its answer is text.
#[utoipa::path(
    get, path = "/api/v1/csv/matches", tag = "Matches", params(ListParams, HistoryParams),
    responses(
        (status = 200, description = "Newest first, with one row for each seat", content((String = "text/csv"))),
        (status = 404, description = "There is no such game, player, room or season"),
        (status = 409, description = "The parameters contradict each other"),
    ),
)]
async fn list_matches_csv(
    State(app): State<AppState>,
    Extension(client): Extension<ClientLimiter>,
    QueryParams(list): QueryParams<ListParams>,
    QueryParams(scope): QueryParams<HistoryParams>,
    links: Links,
) -> Result<Response, ApiError> {
    let filter = list.filter(&app, &client, &scope).await?;
    check_player(&app, filter).await?;
    match_csv::export(app.store.clone(), filter, links).await
}

/// A mistyped id must get an error, not the empty list of a player who has never played.
async fn check_player(app: &AppState, filter: MatchFilter) -> Result<(), ApiError> {
    if let Some(player) = filter.player {
        app.store.player(player).await?;
    }
    Ok(())
}

/// One page of matches, and the cursor for the next page. The HTML pages use this too.
pub(crate) async fn history(
    app: &AppState,
    filter: MatchFilter,
    paging: &PagingParams,
) -> Result<(Vec<StoredMatch>, Option<String>), ApiError> {
    check_player(app, filter).await?;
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
    Ok(Json(MatchJson::new(app.store.find_match(id.parse()?).await?, &app.store.calendar(), &links)))
}

/// Download a replay
///
/// `seedcade FILE` shows the match. `seedcade-server verify FILE` plays it again and checks its result.
#[utoipa::path(
    get, path = "/api/v1/matches/{id}/replay", tag = "Matches", params(("id" = schema::MatchIdSchema, Path)),
    responses(
        (status = 200, description = "The replay file", content((inline(schema::FileSchema) = "application/octet-stream"))),
        (status = 404, description = "No finished match has this id, or its replay has been pruned"),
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
