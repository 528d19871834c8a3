//! Head-to-head: `/api/v1/players/{id}/versus` and `/rivals`.

use axum::{Json, extract::State};
use seedcade_shared::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    paging::PageLimit,
    schema::{self, PlayerJson},
};
use crate::{
    app::AppState,
    http::{
        ApiError, ApiErrorCode,
        extract::{PathParams, QueryParams},
    },
    ranking::{self, SeasonId, Tally},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(get_versus)).routes(routes!(list_rivals))
}

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct SeasonParam {
    /// Counts only the matches of this season.
    #[param(value_type = Option<schema::SeasonIdSchema>)]
    pub(crate) season: Option<SeasonId>,
}

impl SeasonParam {
    async fn find(self, app: &AppState) -> Result<Option<SeasonId>, ApiError> {
        if let Some(id) = self.season {
            app.store.season(id).await?;
        }
        Ok(self.season)
    }
}

/// The ranked matches that two players have played against each other, with or without others in them.
#[derive(Serialize, ToSchema)]
#[schema(as = Tally)]
pub(crate) struct TallyJson {
    pub(crate) played: i64,
    /// How often the player placed ahead of the rival.
    pub(crate) wins: i64,
    pub(crate) losses: i64,
    /// How often they shared a place.
    pub(crate) draws: i64,
}

impl From<Tally> for TallyJson {
    fn from(tally @ Tally { wins, losses, draws }: Tally) -> Self {
        Self { played: tally.played(), wins, losses, draws }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Versus)]
pub(crate) struct VersusJson {
    /// The player from whose side the matches are counted.
    pub(crate) player: PlayerJson,
    pub(crate) rival: PlayerJson,
    #[serde(flatten)]
    pub(crate) tally: TallyJson,
    /// One item for each game in which they have met, in order of id.
    pub(crate) games: Vec<GameTallyJson>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = GameTally)]
pub(crate) struct GameTallyJson {
    #[schema(value_type = schema::GameIdSchema)]
    pub(crate) game: String,
    #[serde(flatten)]
    pub(crate) tally: TallyJson,
}

/// Compare two players
///
/// Games that are played for a score do not count, since their players are team-mates.
#[utoipa::path(
    get, path = "/api/v1/players/{id}/versus/{other}", tag = "Players",
    params(("id" = schema::PlayerIdSchema, Path), ("other" = schema::PlayerIdSchema, Path), SeasonParam),
    responses(
        (status = 200, description = "The tally, from the first player's side", body = VersusJson),
        (status = 404, description = "There is no such player or season"),
        (status = 409, description = "Both ids are the same"),
    ),
)]
async fn get_versus(
    State(app): State<AppState>,
    PathParams((id, other)): PathParams<(String, String)>,
    QueryParams(season): QueryParams<SeasonParam>,
) -> Result<Json<VersusJson>, ApiError> {
    versus(&app, (id.parse()?, other.parse()?), season).await.map(Json)
}

pub(crate) async fn versus(
    app: &AppState,
    (id, other): (PlayerId, PlayerId),
    season: SeasonParam,
) -> Result<VersusJson, ApiError> {
    let (player, rival) = (app.store.player(id).await?.0.into(), app.store.player(other).await?.0.into());
    if id == other {
        return Err(ApiError::new(ApiErrorCode::Contradictory, "Give two different players."));
    }
    let tallies = app.store.tallies((id, other), season.find(app).await?).await?;
    let tally = tallies.values().copied().sum::<Tally>().into();
    let games =
        tallies.into_iter().map(|(game, tally)| GameTallyJson { game, tally: tally.into() }).collect();
    Ok(VersusJson { player, rival, tally, games })
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct RivalParams {
    /// Counts only the matches of this game.
    #[param(value_type = Option<schema::GameIdSchema>)]
    pub(crate) game: Option<String>,
    /// The largest number of rivals to return.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 200, default = 50)]
    pub(crate) limit: Option<PageLimit>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Rivals)]
pub(crate) struct RivalListJson {
    /// The rival whom the player has met most comes first.
    pub(crate) rivals: Vec<RivalJson>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Rival)]
pub(crate) struct RivalJson {
    /// The rival. The tally is from the side of the player who was asked about.
    pub(crate) player: PlayerJson,
    #[serde(flatten)]
    pub(crate) tally: TallyJson,
}

/// List a player's rivals
#[utoipa::path(
    get, path = "/api/v1/players/{id}/rivals", tag = "Players",
    params(("id" = schema::PlayerIdSchema, Path), RivalParams, SeasonParam),
    responses(
        (status = 200, description = "The player's tally against each rival", body = RivalListJson),
        (status = 404, description = "There is no such player, game or season"),
    ),
)]
async fn list_rivals(
    State(app): State<AppState>,
    PathParams(id): PathParams,
    QueryParams(params): QueryParams<RivalParams>,
    QueryParams(season): QueryParams<SeasonParam>,
) -> Result<Json<RivalListJson>, ApiError> {
    rivals(&app, id.parse()?, &params, season).await.map(Json)
}

pub(crate) async fn rivals(
    app: &AppState,
    id: PlayerId,
    RivalParams { game, limit }: &RivalParams,
    season: SeasonParam,
) -> Result<RivalListJson, ApiError> {
    let game = game.as_deref().map(ranking::known_game).transpose()?.map(|game| game.id);
    app.store.player(id).await?;
    let found = app.store.rivals(id, game, season.find(app).await?, limit.unwrap_or_default().0).await?;
    let rivals =
        found.into_iter().map(|(player, tally)| RivalJson { player: player.into(), tally: tally.into() });
    Ok(RivalListJson { rivals: rivals.collect() })
}
