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
use crate::{app::App, ranking::Kind};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_games))
}

#[derive(Serialize, ToSchema)]
struct Games {
    games: Vec<Game>,
}

#[derive(Serialize, ToSchema)]
struct Game {
    #[schema(value_type = schema::GameId)]
    id: &'static str,
    name: &'static str,
    /// What it is, in a line.
    summary: &'static str,
    min_seats: u8,
    max_seats: u8,
    /// The newest revision of its rules. Every one from 1 up stays playable.
    revision: u16,
    /// What a host can change.
    settings: Vec<Setting>,
    /// What an `input` message can hold.
    controls: Vec<&'static str>,
    /// Whether it is played by `move` messages, rather than by `input`.
    in_turns: bool,
    /// The most seats that share one score. Each size of team has its own boards.
    largest_team: u8,
    /// Its leaderboards.
    boards: Vec<Kind>,
}

#[derive(Serialize, ToSchema)]
struct Setting {
    /// Its key in a room's `settings`.
    name: &'static str,
    /// Its name for people.
    label: &'static str,
    min: i32,
    max: i32,
    /// The value in ranked matches.
    default: i32,
}

/// List the games
#[utoipa::path(
    get, path = "/api/v1/games", tag = "Rooms",
    responses((status = 200, description = "Every game on this server", body = Games)),
)]
async fn list_games() -> Json<Games> {
    let setting =
        |&game::Setting { name, label, min, max, default, .. }| Setting { name, label, min, max, default };
    let game = |game: &GameInfo| Game {
        id: game.id,
        name: game.name,
        summary: game.summary,
        min_seats: game.min_seats,
        max_seats: game.max_seats,
        revision: game.revision,
        settings: game.settings.iter().map(setting).collect(),
        controls: game.controls.to_vec(),
        in_turns: game.in_turns,
        largest_team: game.largest_team(),
        boards: Kind::of(game).to_vec(),
    };
    Json(Games { games: games::all().map(game).collect() })
}
