//! Times other people's writes while the admin bans, unbans and voids a player who has a long history.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use clap::Args;

use super::{
    fill::{self, DataSize, VETERAN},
    filled_server::{Database, FilledServer, wait_until},
};
use crate::{
    error::Result,
    report::{Report, median, percentile},
};

const PLAYERS: u32 = 10_000;
const BETWEEN_WRITES: Duration = Duration::from_millis(10);
const IDLE_FOR: Duration = Duration::from_secs(3);
/// If an action were one transaction, a write would wait for nearly all of it.
const LONGEST_WAIT_PERCENT: f64 = 15.0;

#[derive(Args)]
pub(crate) struct Moderation {
    /// The player's matches. The database has ten times as many. The target is meant for the default
    #[arg(long, default_value_t = 50_000, value_parser = clap::value_parser!(u32).range(1000..=200_000))]
    matches: u32,
    /// Runs on this database alone
    #[arg(long)]
    only: Option<Database>,
}

impl Moderation {
    pub(crate) fn run(self) -> Result<()> {
        let mut report = Report::default();
        for database in Database::chosen(self.only) {
            println!("On {database:?}");
            let mut filled =
                FilledServer::new(database, DataSize { players: PLAYERS, matches: 10 * self.matches })?;
            filled.start()?;
            measure(&filled, &mut report)?;
        }
        Ok(report.finish()?)
    }
}

fn measure(filled: &FilledServer, report: &mut Report) -> Result<()> {
    let veteran = fill::player_id(VETERAN);
    let ranked = format!(
        "FROM standings JOIN matches ON id = match_id WHERE player_id = '{veteran}' AND unranked IS NULL"
    );
    let newest = filled.sql(&format!("SELECT id {ranked} ORDER BY standings.ended_ms DESC LIMIT 1"))?;
    let act = |method, path: String| {
        filled.moderate(method, &path)?;
        wait_until("the boards are up to date", || {
            Ok(filled.json("api/v1/admin/health")?["database"]["updating"] == false)
        })
    };

    time_writes(filled, "Idle", || {
        thread::sleep(IDLE_FOR);
        Ok(())
    })?;
    time_writes(filled, "A ban", || act("PUT", format!("players/{veteran}/ban")))?;
    for (name, method, path) in [
        ("An unban", "DELETE", format!("players/{veteran}/ban")),
        ("A void of one match", "POST", format!("matches/{newest}/void")),
        ("A void of all", "POST", format!("players/{veteran}/void")),
    ] {
        let share = time_writes(filled, name, || act(method, path))?;
        report.target("the slowest write, in % of that time", 100.0 * share, 0.0..=LONGEST_WAIT_PERCENT);
    }
    report.target(
        "the player's ranked matches that are left",
        filled.number(&format!("SELECT COUNT(*) {ranked}"))?,
        0.0..=0.0,
    );
    Ok(())
}

/// Signs players up, one after the other, while `work` runs. Returns the slowest one's share of the whole time.
fn time_writes(filled: &FilledServer, name: &str, work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let (is_done, began) = (AtomicBool::new(false), Instant::now());
    let write = || -> Result<_> {
        let mut millis = Vec::new();
        while !is_done.load(Ordering::Relaxed) {
            let began = Instant::now();
            filled.server.new_player()?;
            millis.push(began.elapsed().as_secs_f64() * 1e3);
            thread::sleep(BETWEEN_WRITES);
        }
        Ok(millis)
    };
    let millis = thread::scope(|scope| {
        let writer = scope.spawn(write);
        let outcome = work();
        is_done.store(true, Ordering::Relaxed);
        outcome.and(writer.join().map_err(|_| "the writer panicked")?)
    })?;
    let (seconds, slowest) = (began.elapsed().as_secs_f64(), percentile(&millis, 100));
    println!(
        "{name}: {seconds:.1} s. Of {} writes, the median took {:.1} ms and the slowest {slowest:.0} ms",
        millis.len(),
        median(&millis)
    );
    Ok(slowest / 1e3 / seconds)
}
