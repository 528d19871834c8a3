//! `/api/v1/matches`.

use std::collections::{BTreeMap, BTreeSet};

use axum::{Json, extract::State, http::header, response::IntoResponse};
use jiff::{Timestamp, civil::Date};
use seedcade_shared::{MatchId, PlayerId, games};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    cursor,
    paging::Paging,
    schema::{self, Player},
    time::Moment,
};
use crate::{
    app::App,
    http::{
        Problem,
        extract::{Links, Path, Query},
    },
    store::{Before, Filter, StoredMatch, StoredStanding},
};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_matches)).routes(routes!(get_match)).routes(routes!(get_replay))
}

/// A finished match.
#[derive(Serialize, ToSchema)]
struct Match {
    #[schema(value_type = schema::MatchId)]
    id: MatchId,
    #[schema(value_type = schema::GameId)]
    game: String,
    /// The revision of the game's rules.
    revision: i64,
    /// What the level grew from.
    seed: String,
    /// The day whose level it was played on; null unless it was a daily run.
    #[schema(required)]
    daily: Option<Date>,
    settings: BTreeMap<String, i32>,
    /// Its length, at 60 ticks a second.
    ticks: i64,
    /// When it ended.
    at: Timestamp,
    /// Why it does not count for the boards; null if it does.
    #[schema(required)]
    unranked: Option<String>,
    /// Best place first.
    standings: Vec<Standing>,
    /// Those in `standings`, under their present names. A deleted player is left out.
    players: Vec<Player>,
    /// For each player who was rated in it.
    ratings: Vec<Rated>,
    /// The address of its replay file.
    replay: String,
    /// The address that plays it in a browser.
    watch: String,
}

/// How one seat finished.
#[derive(Serialize, ToSchema)]
struct Standing {
    /// From 0.
    seat: i64,
    /// Null for a bot. Those who share a device share its player.
    #[schema(required, value_type = Option<schema::PlayerId>)]
    player: Option<PlayerId>,
    /// The level of the server's own bot: `easy`, `medium` or `hard`. Null for a player.
    #[schema(required)]
    bot: Option<String>,
    /// From 1. Ties share a place.
    place: i64,
    score: i64,
    /// The game's own tallies, such as `rounds` and `kills`.
    stats: BTreeMap<String, i64>,
}

#[derive(Serialize, ToSchema)]
struct Rated {
    #[schema(value_type = schema::PlayerId)]
    player: PlayerId,
    /// After the match.
    rating: i64,
    change: i64,
}

impl Match {
    fn new(stored: StoredMatch, links: &Links) -> Self {
        let StoredMatch { id, game, revision, seed, daily, settings, ticks, ended: at, unranked, standings } =
            stored;
        let mut listed = BTreeSet::new();
        let players = standings.iter().filter_map(|seat| seat.player.clone());
        let players = players.filter(|player| listed.insert(player.id)).map(Player::from).collect();
        let ratings = standings
            .iter()
            .filter_map(|seat| seat.player_id.zip(seat.rated))
            .map(|(player, rated)| Rated { player, rating: rated.rating, change: rated.change })
            .collect();
        let standing = |StoredStanding { seat, player_id: player, bot, place, score, stats, .. }| Standing {
            seat,
            player,
            bot,
            place,
            score,
            stats,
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
pub(super) struct Scope {
    /// Only this game.
    #[param(value_type = Option<schema::GameId>)]
    game: Option<String>,
    /// Only matches that ended at or after this time, or since the start of this day in UTC.
    #[param(schema_with = Moment::schema)]
    since: Option<Moment>,
}

impl Scope {
    pub(super) fn filter(&self) -> Result<Filter, Problem> {
        let game = self.game.as_deref().map(games::find).transpose()?.map(|game| game.id);
        Ok(Filter { game, since_ms: self.since.map_or(0, |since| since.0), ..Filter::default() })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Whose {
    /// Only this player's.
    #[param(value_type = Option<schema::PlayerId>)]
    player: Option<PlayerId>,
}

#[derive(Serialize, ToSchema)]
struct Matches {
    /// Newest first.
    matches: Vec<Match>,
    /// The cursor of older ones.
    #[schema(required)]
    next: Option<String>,
}

/// List finished matches
///
/// Every finished match is here, ranked or not.
#[utoipa::path(
    get, path = "/api/v1/matches", tag = "Matches", params(Whose, Scope, Paging),
    responses(
        (status = 200, description = "Newest first", body = Matches),
        (status = 404, description = "There is no such game or player"),
        (status = 409, description = "The cursor is not this list's"),
    ),
)]
async fn list_matches(
    State(app): State<App>,
    Query(Whose { player }): Query<Whose>,
    Query(scope): Query<Scope>,
    Query(paging): Query<Paging>,
    links: Links,
) -> Result<Json<Matches>, Problem> {
    let (found, next) = history(&app, Filter { player, ..scope.filter()? }, &paging).await?;
    Ok(Json(Matches { matches: found.into_iter().map(|stored| Match::new(stored, &links)).collect(), next }))
}

/// A page of matches, and the cursor of the next.
pub(crate) async fn history(
    app: &App,
    filter: Filter,
    paging: &Paging,
) -> Result<(Vec<StoredMatch>, Option<String>), Problem> {
    if let Some(player) = filter.player {
        // A mistyped id must not pass for someone who has never played.
        app.store.player(player).await?;
    }
    let before = paging.position(&filter)?.unwrap_or(Before::ANY);
    let (found, next) = app.store.history(filter, before, paging.limit()).await?;
    Ok((found, next.map(|before| cursor::write(before, &filter))))
}

/// Read a match
#[utoipa::path(
    get, path = "/api/v1/matches/{id}", tag = "Matches", params(("id" = schema::MatchId, Path)),
    responses(
        (status = 200, description = "The match", body = Match),
        (status = 404, description = "No finished match has this id"),
    ),
)]
async fn get_match(State(app): State<App>, Path(id): Path, links: Links) -> Result<Json<Match>, Problem> {
    Ok(Json(Match::new(app.store.find_match(id.parse()?).await?, &links)))
}

/// Download a replay
///
/// `seedcade FILE` shows it, and `seedcade-server verify FILE` plays it again and checks its result.
#[utoipa::path(
    get, path = "/api/v1/matches/{id}/replay", tag = "Matches", params(("id" = schema::MatchId, Path)),
    responses(
        (status = 200, description = "The replay file", content(("application/octet-stream"))),
        (status = 404, description = "No finished match has this id"),
    ),
)]
async fn get_replay(State(app): State<App>, Path(id): Path) -> Result<impl IntoResponse, Problem> {
    let id = id.parse()?;
    let file = app.store.replay_file(id).await?;
    Ok(([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{id}.seedcade\""))], file))
}
