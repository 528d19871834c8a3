//! The requests to time. They cover every page and every route that reads, each in its most expensive case.

use super::filled_server::{Database, FilledServer};
use crate::error::Result;

const BOARD: &str = "api/v1/leaderboards/five-point-five";

/// What a request's time is allowed to depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scaling {
    /// It depends only on the size of the answer.
    Flat,
    /// It counts the players who rank ahead of one player.
    Rank,
    /// It counts a rank on several boards, or for a player whose rank differs from size to size.
    Profile,
    WholeBoard,
}

impl Scaling {
    /// The target: how many times slower the request may get with ten times the players and matches.
    pub(super) fn allowed_slowdown(self, database: Database) -> Option<f64> {
        match self {
            Self::Flat => Some(2.0),
            Self::Rank => (database == Database::PostgreSQL).then_some(10.0),
            Self::Profile | Self::WholeBoard => None,
        }
    }
}

pub(super) struct TimedRequest {
    pub(super) name: String,
    pub(super) path: String,
    pub(super) scaling: Scaling,
}

pub(super) fn all(filled: &FilledServer) -> Result<Vec<TimedRequest>> {
    let mut requests = of_boards(filled)?;
    let veteran = filled.sql("SELECT id FROM players WHERE created_ms = 1")?;
    let one = filled.sql("SELECT id FROM matches WHERE ended_ms = 50000000")?;
    let next = filled.json("api/v1/matches?limit=200")?["next"].as_str().ok_or("no cursor")?.to_owned();
    let flat = [
        "api/v1/matches",
        "api/v1/matches?limit=200&cursor=NEXT",
        "api/v1/matches?since=1970-01-02",
        "api/v1/matches?game=five-point-five",
        "api/v1/matches?game=stance",
        "api/v1/matches?player=VETERAN",
        "api/v1/matches?player=VETERAN&game=hoshi",
        "api/v1/matches?player=VETERAN&game=five-point-five",
        "api/v1/matches?player=VETERAN&game=stance",
        "api/v1/matches/MATCH",
        "api/v1/matches/MATCH/replay",
        "api/v1/players?name=guest",
        "api/v1/players?name=guest+9999",
        "api/v1/players/me",
        "api/v1/players/VETERAN/ratings",
        "api/v1/players/VETERAN/ratings?game=five-point-five",
        "api/v1/players/VETERAN/ratings?game=acorn",
        "api/v1/players/VETERAN/ratings?game=hoshi",
        "api/v1/games",
        "api/v1/rooms",
        "leaderboard",
        "leaderboard/matches",
        "leaderboard/matches/MATCH",
        "leaderboard/players?name=guest",
    ];
    let profiles = ["api/v1/players/VETERAN", "leaderboard/players/VETERAN", "leaderboard?around=VETERAN"];
    for (name, scaling) in flat
        .map(|name| (name, Scaling::Flat))
        .into_iter()
        .chain(profiles.map(|name| (name, Scaling::Profile)))
    {
        let path = name.replace("VETERAN", &veteran).replace("MATCH", &one).replace("NEXT", &next);
        requests.push(TimedRequest { name: format!("/{name}"), path, scaling });
    }
    check_every_route_is_timed(filled, &requests)?;
    Ok(requests)
}

fn of_boards(filled: &FilledServer) -> Result<Vec<TimedRequest>> {
    let request =
        |name: &str, path, scaling| TimedRequest { name: format!("a board: {name}"), path, scaling };
    let mut requests = vec![
        request("the first page", BOARD.into(), Scaling::Flat),
        request("the first page of one revision", format!("{BOARD}?revision=1"), Scaling::Flat),
        request("as CSV", format!("{BOARD}?format=csv"), Scaling::WholeBoard),
    ];
    for (depth, rank) in [("middle", filled.size.players / 2), ("bottom", filled.size.players - 50)] {
        let player = filled.sql(&format!(
            "SELECT player_id FROM board_entries JOIN boards ON id = board_id WHERE series LIKE '%/score/%'
             ORDER BY minus_value, at_ms, player_id LIMIT 1 OFFSET {}",
            rank - 1
        ))?;
        let own = filled.json(&format!("{BOARD}?around={player}&limit=1"))?;
        if own["entries"][0]["rank"] != rank {
            return Err(format!("rank {rank} came back as {own}").into());
        }
        for (way, cursor) in [("down", "next"), ("up", "previous")] {
            let path = format!("{BOARD}?cursor={}", own[cursor].as_str().ok_or("no cursor")?);
            requests.push(request(&format!("a page {way} at the {depth}"), path, Scaling::Flat));
        }
        requests.push(request(
            &format!("own rank at the {depth}"),
            format!("{BOARD}/players/{player}"),
            Scaling::Rank,
        ));
    }
    Ok(requests)
}

/// Fails if the OpenAPI document has a route that is not timed, so that a new route cannot be left out.
fn check_every_route_is_timed(filled: &FilledServer, requests: &[TimedRequest]) -> Result<()> {
    let document = filled.json("api/v1/openapi.json")?;
    let routes = document["paths"].as_object().ok_or("no routes")?;
    for (route, _) in routes.iter().filter(|(_, methods)| methods["get"].is_object()) {
        let wanted: Vec<_> = route.split('/').skip(1).collect();
        let fits = |request: &TimedRequest| {
            let parts: Vec<_> = request.path.split('?').next().unwrap_or_default().split('/').collect();
            parts.len() == wanted.len()
                && parts.iter().zip(&wanted).all(|(part, wanted)| part == wanted || wanted.starts_with('{'))
        };
        if !requests.iter().any(fits) {
            return Err(format!("{route} is not timed").into());
        }
    }
    Ok(())
}
