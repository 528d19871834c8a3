//! `/api/v1/games`.

use axum::Json;
use seedcade_shared::{
    game::{self, GameInfo},
    games,
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::schema;
use crate::{app::AppState, ranking::BoardKind};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(list_games))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Games)]
struct GameListJson {
    games: Vec<GameJson>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
struct GameJson {
    #[schema(value_type = schema::GameIdSchema)]
    id: &'static str,
    name: &'static str,
    /// A description of the game in one line.
    summary: &'static str,
    min_seats: u8,
    max_seats: u8,
    /// The newest revision of the game's rules. The other fields describe this revision.
    revision: u16,
    /// Every revision that can be played, oldest first. Each has its own boards of scores.
    revisions: Vec<u16>,
    /// The numbers that a room's host can change.
    settings: Vec<SettingJson>,
    /// The names of the controls that an `input` message can hold.
    controls: Vec<&'static str>,
    /// Whether the game is played with `move` messages, rather than with `input` messages.
    in_turns: bool,
    /// The most players who can share one score. Each size of team has its own leaderboards.
    largest_team: u8,
    /// The kinds of leaderboard that the game has.
    boards: Vec<BoardKind>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Setting)]
struct SettingJson {
    /// The key to use in a room's `settings`.
    name: &'static str,
    /// The name to show to people.
    label: &'static str,
    min: i32,
    max: i32,
    /// The value that ranked matches use.
    default: i32,
}

/// List the games
#[utoipa::path(
    get, path = "/api/v1/games", tag = "Rooms",
    responses((status = 200, description = "Every game on this server", body = GameListJson)),
)]
async fn list_games() -> Json<GameListJson> {
    let setting = |&game::Setting { name, label, min, max, default, .. }| SettingJson {
        name,
        label,
        min,
        max,
        default,
    };
    let game = |game: &GameInfo| GameJson {
        id: game.id,
        name: game.name,
        summary: game.summary,
        min_seats: game.min_seats,
        max_seats: game.max_seats,
        revision: game.revision,
        revisions: games::revisions(game.id).map(|rules| rules.revision).collect(),
        settings: game.settings.iter().map(setting).collect(),
        controls: game.controls.to_vec(),
        in_turns: game.in_turns,
        largest_team: game.largest_team(),
        boards: BoardKind::of(game).to_vec(),
    };
    Json(GameListJson { games: games::all().map(game).collect() })
}
