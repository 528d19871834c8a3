//! How every read route and page slows down as players and matches multiply, on both databases.

mod requests;
mod subject;

use std::time::Instant;

use requests::{Cost, Request};
use subject::{Database, Size, Subject};

use crate::{
    report::{Report, median},
    server::Result,
};

/// The targets compare the first two. The third shows what depends on the players alone.
const SIZES: [Size; 3] = [
    Size { players: 10_000, matches: 100_000 },
    Size { players: 100_000, matches: 1_000_000 },
    Size { players: 1_000_000, matches: 100_000 },
];
const ROUNDS: usize = 40;
/// For a request that reads a whole board.
const ROUNDS_OF_EXPORTS: usize = 1;

pub(crate) fn run() -> Result<()> {
    let mut report = Report::default();
    for database in [Database::PostgreSQL, Database::SQLite] {
        let subjects =
            SIZES.into_iter().map(|size| Subject::new(database, size)).collect::<Result<Vec<_>>>()?;
        let requests = subjects.iter().map(requests::all).collect::<Result<Vec<_>>>()?;
        println!("Over HTTP on {database:?}, median of {ROUNDS}, in ms, at {SIZES:?}");
        for (index, Request { name, cost, .. }) in requests[0].iter().enumerate() {
            let paths: Vec<_> = requests.iter().map(|requests| requests[index].path.as_str()).collect();
            let rounds = if *cost == Cost::WholeBoard { ROUNDS_OF_EXPORTS } else { ROUNDS };
            let millis = time(&subjects, &paths, rounds)?;
            println!("{name}: {millis:.1?}");
            if let Some(allowed) = cost.allowed_slowdown(database) {
                report.target("  times slower with ten times as much", millis[1] / millis[0], 0.0..=allowed);
            }
        }
    }
    Ok(report.finish()?)
}

/// The sizes take turns, so that a slow moment of the machine falls on all of them.
fn time(subjects: &[Subject], paths: &[&str], rounds: usize) -> Result<Vec<f64>> {
    let mut millis = vec![Vec::new(); subjects.len()];
    for _ in 0..rounds {
        for ((subject, path), millis) in subjects.iter().zip(paths).zip(&mut millis) {
            let began = Instant::now();
            subject.get(path)?;
            millis.push(began.elapsed().as_secs_f64() * 1e3);
        }
    }
    Ok(millis.iter().map(|millis| median(millis)).collect())
}
