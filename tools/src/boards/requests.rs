//! The requests to time. They cover every page and every route that reads, each in its most expensive case.

use super::{
    fill::{self, ENDED_SEASON, VETERAN},
    filled_server::FilledServer,
};
use crate::error::Result;

const BOARD: &str = "api/v1/leaderboards/acorn";

/// What a request's time is allowed to depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scaling {
    /// It depends only on the size of the answer.
    Flat,
    /// It sorts all of one player's rivals.
    Rivals,
    WholeBoard,
}

pub(super) struct TimedRequest {
    pub(super) name: String,
    pub(super) path: String,
    pub(super) scaling: Scaling,
}

pub(super) fn all(filled: &FilledServer) -> Result<Vec<TimedRequest>> {
    let mut requests = of_boards(filled)?;
    let text = |path, field| -> Result<String> {
        Ok(filled.json(path)?[field].as_str().ok_or_else(|| format!("no {field} in /{path}"))?.into())
    };
    let values = [
        ("VETERAN", fill::player_id(VETERAN)),
        ("RIVAL", filled.sql("SELECT MIN(rival_id) FROM tallies")?),
        ("CHOSEN", Vec::from_iter((1..=100).map(fill::player_id)).join(",")),
        ("MATCH", filled.sql("SELECT id FROM matches WHERE ended_ms = 5000000")?),
        ("SEASON", ENDED_SEASON.into()),
        ("ROOM", filled.create_room("acorn")?),
        ("NEXT", text("api/v1/matches?limit=200", "next")?),
        ("NAME", text("api/v1/players?name=guest", "next")?),
        ("EVENT", text("api/v1/events", "next")?),
    ];
    let flat = [
        "api/v1/leaderboards",
        "api/v1/leaderboards?season=SEASON",
        "api/v1/csv/leaderboards",
        "api/v1/leaderboards/acorn?board=rating&season=SEASON",
        "api/v1/leaderboards/acorn?players=CHOSEN",
        "api/v1/csv/leaderboards/acorn?board=rating&season=SEASON",
        "api/v1/seasons",
        "api/v1/seasons/SEASON",
        "api/v1/events?after=EVENT",
        "api/v1/events?after=now",
        "api/v1/matches",
        "api/v1/matches?limit=200&cursor=NEXT",
        "api/v1/matches?since=1970-01-02",
        "api/v1/matches?until=1970-01-01",
        "api/v1/csv/matches?game=stance",
        "api/v1/matches?game=five-point-five",
        "api/v1/matches?game=stance",
        "api/v1/matches?player=VETERAN",
        "api/v1/matches?player=VETERAN&game=hoshi",
        "api/v1/matches?player=VETERAN&game=five-point-five",
        "api/v1/matches?player=VETERAN&game=stance",
        "api/v1/matches/MATCH",
        "api/v1/matches/MATCH/replay",
        "api/v1/players?name=guest",
        "api/v1/players?name=guest&cursor=NAME",
        "api/v1/players?name=guest+9999",
        "api/v1/players/me",
        "api/v1/players/VETERAN",
        "api/v1/players/VETERAN/versus/RIVAL",
        "api/v1/players/VETERAN/ratings",
        "api/v1/players/VETERAN/ratings?game=five-point-five",
        "api/v1/players/VETERAN/ratings?game=acorn",
        "api/v1/players/VETERAN/ratings?game=hoshi",
        "api/v1/games",
        "api/v1/rooms",
        "api/v1/rooms/ROOM",
        "api/v1/players/me/data",
        "api/v1/admin/rooms",
        "api/v1/admin/players",
        "api/v1/admin/players?name=guest",
        "api/v1/admin/players/VETERAN",
        "api/v1/admin/bans",
        "api/v1/admin/invites",
        "api/v1/admin/keys",
        "api/v1/admin/log",
        "api/v1/admin/webhook",
        "api/v1/admin/health",
        "leaderboard",
        "leaderboard?game=acorn&around=VETERAN",
        "leaderboard/overall",
        "leaderboard/seasons",
        "leaderboard/choose",
        "leaderboard/rules",
        "leaderboard/players/VETERAN/versus/RIVAL",
        "embed",
        "embed/acorn",
        "?room=ROOM",
        "?replay=MATCH",
        "leaderboard/matches",
        "leaderboard/matches/MATCH",
        "leaderboard/players?name=guest",
    ];
    let rivals = ["api/v1/players/VETERAN/rivals", "leaderboard/players/VETERAN"];
    let flat = flat.map(|name| (name, Scaling::Flat));
    for (name, scaling) in flat.into_iter().chain(rivals.map(|name| (name, Scaling::Rivals))) {
        let path = values.iter().fold(name.to_owned(), |path, (word, value)| path.replace(word, value));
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
        request("as CSV", BOARD.replace("v1/", "v1/csv/"), Scaling::WholeBoard),
    ];
    for (depth, rank) in [("middle", filled.size.players / 2), ("bottom", filled.size.players - 50)] {
        let player = filled.player_at(fill::board_id("acorn/score/people/all"), rank)?;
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
            Scaling::Flat,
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
