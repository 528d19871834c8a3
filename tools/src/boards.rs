//! How reading a board on PostgreSQL slows down as its players multiply.

use std::time::Instant;

use serde_json::Value;

use crate::{
    postgres,
    report::{Report, median},
    server::{Result, Server},
};

const SIZES: [u32; 3] = [10_000, 100_000, 1_000_000];
const ROUNDS: usize = 100;
const BOARD: &str = "api/v1/leaderboards/five-point-five";
const FILL: &str = include_str!("boards.sql");

/// A server with a database of its own, and the requests to time on it.
struct Subject {
    server: Server,
    requests: Vec<Request>,
}

struct Request {
    name: String,
    path: String,
    /// How many times slower ten times the players may make it.
    allowed: f64,
    millis: Vec<f64>,
}

pub(crate) fn run() -> Result<()> {
    let mut subjects = SIZES.into_iter().map(Subject::new).collect::<Result<Vec<_>>>()?;
    // The sizes take turns, so that a slow moment of the machine falls on all of them.
    for _ in 0..ROUNDS {
        for Subject { server, requests } in &mut subjects {
            for request in requests {
                let began = Instant::now();
                server.get(&request.path)?;
                request.millis.push(began.elapsed().as_secs_f64() * 1e3);
            }
        }
    }
    let mut report = Report::default();
    println!("Over HTTP on PostgreSQL, median of {ROUNDS}, in ms at {SIZES:?} players");
    for (index, Request { name, allowed, .. }) in subjects[0].requests.iter().enumerate() {
        let times: Vec<_> = subjects.iter().map(|subject| median(&subject.requests[index].millis)).collect();
        println!("{name}: {times:.2?}");
        report.target("times slower at 100,000 than at 10,000", times[1] / times[0], 0.0..=*allowed);
    }
    Ok(report.finish()?)
}

impl Subject {
    fn new(players: u32) -> Result<Self> {
        let url = postgres::create(&format!("boards_{players}"))?;
        let server = Server::on_postgres(&url)?;
        postgres::run(&url, &FILL.replace(":players", &players.to_string()))?;
        postgres::run(&url, "VACUUM ANALYZE")?;

        let request = |name, path, allowed| Request { name, path, allowed, millis: Vec::new() };
        let mut requests = vec![request("the first page".into(), BOARD.into(), 2.0)];
        for (depth, rank) in [("middle", players / 2), ("bottom", players - 50)] {
            let query = format!(
                "SELECT player_id FROM board_entries JOIN boards ON id = board_id WHERE series LIKE '%/score/%'
                 ORDER BY minus_value, at_ms, player_id OFFSET {} LIMIT 1",
                rank - 1
            );
            let player = postgres::run(&url, &query)?;
            let own: Value =
                serde_json::from_slice(&server.get(&format!("{BOARD}?around={player}&limit=1"))?)?;
            if own["entries"][0]["rank"] != rank {
                return Err(format!("rank {rank} came back as {own}").into());
            }
            for (way, cursor) in [("down", "next"), ("up", "previous")] {
                let path = format!("{BOARD}?cursor={}", own[cursor].as_str().ok_or("no cursor")?);
                requests.push(request(format!("a page {way} at the {depth}"), path, 2.0));
            }
            requests.push(request(
                format!("own rank at the {depth}"),
                format!("{BOARD}/players/{player}"),
                10.0,
            ));
        }
        Ok(Self { server, requests })
    }
}
