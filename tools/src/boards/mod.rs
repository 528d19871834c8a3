//! Measures how much slower each page and each route that reads gets as players and matches multiply, on both
//! databases.

mod filled_server;
mod requests;

use std::time::Instant;

use filled_server::{DataSize, Database, FilledServer};
use requests::{Scaling, TimedRequest};

use crate::{
    error::Result,
    report::{Report, median},
};

/// The targets compare the first two sizes. The third shows which requests depend on the number of players
/// alone.
const SIZES: [DataSize; 3] = [
    DataSize { players: 10_000, matches: 100_000 },
    DataSize { players: 100_000, matches: 1_000_000 },
    DataSize { players: 1_000_000, matches: 100_000 },
];
const ROUNDS: usize = 40;
/// A CSV export reads a whole board, so it is timed only once.
const ROUNDS_OF_EXPORTS: usize = 1;

pub(crate) fn run() -> Result<()> {
    let mut report = Report::default();
    for database in [Database::PostgreSQL, Database::SQLite] {
        let servers =
            SIZES.into_iter().map(|size| FilledServer::new(database, size)).collect::<Result<Vec<_>>>()?;
        let requests = servers.iter().map(requests::all).collect::<Result<Vec<_>>>()?;
        println!("Over HTTP on {database:?}, median of {ROUNDS}, in ms, at {SIZES:?}");
        for (index, TimedRequest { name, scaling, .. }) in requests[0].iter().enumerate() {
            let paths: Vec<_> = requests.iter().map(|requests| requests[index].path.as_str()).collect();
            let rounds = if *scaling == Scaling::WholeBoard { ROUNDS_OF_EXPORTS } else { ROUNDS };
            let millis = time(&servers, &paths, rounds)?;
            println!("{name}: {millis:.1?}");
            if let Some(allowed) = scaling.allowed_slowdown(database) {
                report.target("  times slower with ten times as much", millis[1] / millis[0], 0.0..=allowed);
            }
        }
    }
    Ok(report.finish()?)
}

/// Returns each server's median time. The servers take turns, so that a slow moment of the machine affects
/// them all.
fn time(servers: &[FilledServer], paths: &[&str], rounds: usize) -> Result<Vec<f64>> {
    let mut millis = vec![Vec::new(); servers.len()];
    for _ in 0..rounds {
        for ((filled, path), millis) in servers.iter().zip(paths).zip(&mut millis) {
            let began = Instant::now();
            filled.get(path)?;
            millis.push(began.elapsed().as_secs_f64() * 1e3);
        }
    }
    Ok(millis.iter().map(|millis| median(millis)).collect())
}
