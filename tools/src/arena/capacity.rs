//! How many rooms a server holds. Rooms are added to a running server until it sends late or refuses them.

use std::thread;

use super::{
    TICK_MS,
    matches::{MatchKind, Matches},
};
use crate::{
    error::Result,
    linux::{self, CpuMeter},
    report::Report,
    server::{Build, Cores, ServerProcess, is_busy_refusal},
};

const FIRST_ROOMS: u32 = 200;
const MOST_ROOMS: u32 = 5000;
const SECONDS: u64 = 4;
/// One late step can be a hiccup of the machine, so it takes this many in a row to end the search.
const LATE_STEPS: u32 = 2;

/// Compares one core with what it held in the release.
pub(crate) fn against_release() -> Result<()> {
    println!("The release, on one core");
    let released = rooms_held(Build::Released, Cores::One, MatchKind::STANDARD)?;
    println!("This build, on one core");
    let current = rooms_held(Build::Current, Cores::One, MatchKind::STANDARD)?;
    let mut report = Report::default();
    Report::note("rooms that the release holds", released);
    Report::note("rooms that this build holds", current);
    report.target("as a multiple of the release", current / released, 1.7..=f64::INFINITY);
    Ok(report.finish()?)
}

/// Compares all cores with one. The load generator shares those cores, so it also plays the rooms that cost it least.
pub(crate) fn across_cores() -> Result<()> {
    let all = thread::available_parallelism()?;
    for (name, kind) in [("five players", MatchKind::STANDARD), ("four hard bots", MatchKind::HEAVIEST)] {
        println!("Rooms of {name}, on one core");
        let on_one = rooms_held(Build::Current, Cores::One, kind)?;
        println!("Rooms of {name}, on {all} cores");
        let on_all = rooms_held(Build::Current, Cores::All, kind)?;
        Report::note("rooms that one core holds", on_one);
        Report::note("all cores, as a multiple of that", on_all / on_one);
    }
    Ok(())
}

/// The most rooms at which 99% of sends were less than a tick late.
fn rooms_held(build: Build, cores: Cores, kind: MatchKind) -> Result<f64> {
    let (server, all) = (ServerProcess::start(build, cores)?, thread::available_parallelism()?.get());
    let load_generator = move || match cores {
        // Linux would otherwise wake it on the server's core.
        Cores::One => linux::keep_thread_to_core(all - 1).and_then(|()| add_rooms(&server, kind, 1.0)),
        Cores::All => add_rooms(&server, kind, all as f64),
    };
    thread::spawn(load_generator).join().or(Err("the load generator panicked"))?
}

#[tokio::main(flavor = "current_thread")]
async fn add_rooms(server: &ServerProcess, kind: MatchKind, cores: f64) -> Result<f64> {
    let mut matches = Matches::of_regulars(kind, server)?;
    let (mut rooms, mut held, mut late_steps) = (FIRST_ROOMS, 0, 0);
    while late_steps < LATE_STEPS && rooms <= MOST_ROOMS {
        let is_refused = match matches.grow_to(rooms, kind, server).await {
            Err(error) if is_busy_refusal(&error) => true,
            grown => grown.map(|()| false)?,
        };
        rooms = matches.codes.len() as u32;
        // Making rooms has held the others up.
        matches.play_for(1).await?;
        let meters = [CpuMeter::start(server.process.id())?, CpuMeter::start(std::process::id())?];
        let late = matches.lateness_over(SECONDS).await?;
        let (busy, loader) = (meters[0].cores()?, meters[1].cores()?);
        println!(
            "  {rooms} rooms: 99% within {late:.1} ms; server {busy:.2} cores, load generator {loader:.2}"
        );
        (held, late_steps) = if late <= TICK_MS { (rooms, 0) } else { (held, late_steps + 1) };
        if is_refused {
            println!("  The server is busy, and refuses more");
            break;
        }
        // The steps are small near the limit.
        rooms += if busy < 0.55 * cores && loader < 0.55 { rooms / 3 } else { rooms / 12 };
    }
    Ok(held.into())
}
