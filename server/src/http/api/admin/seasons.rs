//! Making and deleting seasons.

use axum::{Json, extract::State, http::StatusCode};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::log;
use crate::{
    app::AppState,
    http::{
        ApiError,
        api::{
            schema,
            seasons::{SeasonDetailsJson, with_champions},
            time::QueryDate,
        },
        extract::{JsonBody, PathParams},
    },
    names, random,
    ranking::{Season, SeasonId},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(create_season)).routes(routes!(delete_season))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewSeason)]
struct NewSeasonJson {
    /// From 1 to 60 characters. No other season may have it.
    #[schema(example = "Winter league")]
    name: String,
    /// The first day, in the server's time zone.
    #[schema(value_type = Date, example = "2026-01-01")]
    from: QueryDate,
    /// The last day, which is included.
    #[schema(value_type = Date, example = "2026-03-31")]
    until: QueryDate,
}

/// Make a season
///
/// Its days may be in the past. It is then filled from the stored matches in the background, during which boards
/// say `updating`. Up to ten seasons can share a day.
#[utoipa::path(
    post, path = "/api/v1/admin/seasons", tag = "Admin", security(("admin_token" = [])), request_body = NewSeasonJson,
    responses(
        (status = 201, description = "The season", body = SeasonDetailsJson),
        (status = 409, description = "The name is taken or cannot be a name, or the days are not allowed"),
    ),
)]
async fn create_season(
    State(app): State<AppState>,
    JsonBody(new): JsonBody<NewSeasonJson>,
) -> Result<(StatusCode, Json<SeasonDetailsJson>), ApiError> {
    let name = names::label(&new.name)?;
    let season = Season { id: SeasonId(random::bits()), name, from: new.from.0, until: new.until.0 };
    app.store.create_season(&season).await?;
    log::record(&app, "create_season", season.id, Some(&season.name)).await;
    app.backlog.hurry().await;
    Ok((StatusCode::CREATED, Json(with_champions(&app.store, vec![season]).await?.remove(0))))
}

/// Delete a season
///
/// Its boards go, and its matches stay. So a season with the wrong name or days can be deleted and made again.
#[utoipa::path(
    delete, path = "/api/v1/admin/seasons/{id}", tag = "Admin", security(("admin_token" = [])),
    params(("id" = schema::SeasonIdSchema, Path)),
    responses(
        (status = 204, description = "The season is deleted"),
        (status = 404, description = "There is no such season"),
    ),
)]
async fn delete_season(
    State(app): State<AppState>,
    PathParams(id): PathParams,
) -> Result<StatusCode, ApiError> {
    let id = id.parse()?;
    let season = app.store.season(id).await?;
    app.store.delete_season(id).await?;
    log::record(&app, "delete_season", id, Some(&season.name)).await;
    app.backlog.hurry().await;
    Ok(StatusCode::NO_CONTENT)
}
