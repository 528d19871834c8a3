//! What JSON programs cost a server, and what they cost everyone else when they ask for more than it has.

use std::{thread, time::Duration};

use serde_json::{Value, json};
use tokio::runtime::Builder;

use super::{
    TICK_MS,
    matches::{MatchKind, Matches, SEATS},
    programs::Programs,
};
use crate::{
    error::Result,
    linux::CpuMeter,
    report::{Report, percentile},
    server::{Build, Cores, ServerProcess, is_busy_refusal},
};

const SPECTATORS: u32 = 100;
/// The server's default for `--view-kilobytes-per-second`, in MB.
const MOST_MB_PER_SECOND: f64 = 8.0;
const HONEST_ROOMS: u32 = 5;
/// This is within the server's default for `--rooms-per-address`.
const ROOMS_PER_ADDRESS: usize = 50;
const SAMPLE_ROOMS: usize = 20;
const TIMES_THE_MACHINE: f64 = 3.0;
const SECONDS: u64 = 15;

/// How the greedy rooms come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    /// They are all made while the server is idle, so it cannot refuse any, and then all start.
    AtOnce,
    OneByOne,
}

/// Has a hundred programs at one address watch one room that has ten times the rocks.
#[tokio::main(flavor = "current_thread")]
pub(crate) async fn spectators() -> Result<()> {
    let (mut report, mut cores) = (Report::default(), Vec::new());
    for count in [1, SPECTATORS] {
        let (server, mut matches) = (ServerProcess::start(Build::Current, Cores::All)?, Matches::default());
        let (token, mut programs) = (server.new_player()?, Programs::new(server.address)?);
        matches.grow_to(1, MatchKind { rocks: 10, ..MatchKind::STANDARD }, &server).await?;
        (0..count).for_each(|_| programs.start(0, &token, [json!({"watch": {"room": matches.codes[0]}})]));
        matches.play_for(2).await?;
        programs.take_bytes_read()?;
        let meter = CpuMeter::start(server.process.id())?;
        let late = matches.lateness_over(SECONDS).await?;
        let read = programs.take_bytes_read()?;
        cores.push(meter.cores()?);

        println!("JSON spectators of one room: {count}");
        let megabytes = read.iter().sum::<f64>() / 1e6 / SECONDS as f64;
        // Each socket may be one view ahead of its rate.
        report.target("MB a second to their address", megabytes, 0.1..=1.05 * MOST_MB_PER_SECOND);
        report.target(
            "the least served, as a share of the best",
            percentile(&read, 0) / percentile(&read, 100),
            0.8..=1.0,
        );
        report.target("99% of the players' sends are less late than, ms", late, 0.0..=TICK_MS);
        Report::note("the server's CPU, ms per second", 1000.0 * meter.cores()?);
    }
    report.target("CPU for all, as a multiple of that for one", cores[1] / cores[0], 0.0..=5.0);
    Ok(report.finish()?)
}

/// Offers three times what the machine holds, beside a few honest rooms.
pub(crate) fn overload() -> Result<()> {
    let (mut report, cores) = (Report::default(), thread::available_parallelism()?.get() as f64);
    let cost = cores_per_greedy_room()?;
    let offered = (TIMES_THE_MACHINE * cores / cost).ceil() as usize;
    println!("A greedy room has ten times the rocks, four hard bots and a JSON program");
    Report::note("its CPU, ms per second", 1000.0 * cost);
    Report::note("rooms offered, for three times the machine", offered as f64);
    for (name, arrival) in [("all at once", Arrival::AtOnce), ("one by one", Arrival::OneByOne)] {
        println!("They come {name}");
        offer(offered, arrival, &mut report)?;
    }
    Ok(report.finish()?)
}

fn cores_per_greedy_room() -> Result<f64> {
    let server = ServerProcess::start(Build::Current, Cores::All)?;
    let (token, mut programs) = (server.new_player()?, Programs::new(server.address)?);
    for host in 0..SAMPLE_ROOMS as u8 {
        programs.start(host, &token, playing(&MatchKind::HEAVIEST.make_room(&server, &token)?));
    }
    let meter = CpuMeter::start(server.process.id())?;
    thread::sleep(Duration::from_secs(SECONDS));
    Ok(meter.cores()? / SAMPLE_ROOMS as f64)
}

fn offer(rooms: usize, arrival: Arrival, report: &mut Report) -> Result<()> {
    let (server, mut honest) = (ServerProcess::start(Build::Current, Cores::All)?, Matches::default());
    let (token, mut programs) = (server.new_player()?, Programs::new(server.address)?);
    let make_room = || MatchKind::HEAVIEST.make_room(&server, &token);
    let (made_early, pause) = match arrival {
        Arrival::AtOnce => (rooms, Duration::ZERO),
        Arrival::OneByOne => (0, Duration::from_secs(SECONDS) / rooms as u32),
    };
    let mut codes = (0..made_early).map(|_| make_room()).collect::<Result<Vec<_>>>()?.into_iter();
    let runtime = Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(honest.grow_to(HONEST_ROOMS, MatchKind::STANDARD, &server))?;
    runtime.block_on(honest.play_for(1))?;

    let (meter, mut refused) = (CpuMeter::start(server.process.id())?, 0);
    let late = thread::scope(|scope| {
        let late = scope.spawn(|| runtime.block_on(honest.lateness_over(2 * SECONDS)));
        for index in 0..rooms {
            match codes.next().map_or_else(make_room, Ok) {
                Ok(code) => programs.start((index / ROOMS_PER_ADDRESS) as u8, &token, playing(&code)),
                Err(error) if is_busy_refusal(&error) => refused += 1,
                Err(error) => return Err(error),
            }
            thread::sleep(pause);
        }
        late.join().or(Err("the honest players panicked"))?
    })?;
    let unserved = programs.take_bytes_read()?.into_iter().filter(|&bytes| bytes == 0.0);
    report.target("99% of honest sends are less late than, ms", late, 0.0..=TICK_MS);
    report.none("greedy rooms that were sent nothing", unserved.count());
    Report::note("greedy rooms that were refused as busy", refused.into());
    Report::note("greedy rooms that are playing", server.metric("matches")? - f64::from(HONEST_ROOMS));
    let on_time = server.metric("room_lateness_seconds_bucket{le=\"0.016\"}")?;
    Report::note(
        "all rooms' wakes that were on time, %",
        100.0 * on_time / server.metric("room_lateness_seconds_count")?,
    );
    Report::note("the server's cores", meter.cores()?);
    Ok(())
}

/// The messages with which a program takes the one free seat among hard bots.
fn playing(room: &str) -> impl Iterator<Item = Value> + use<> {
    let promotions = (1..SEATS).map(|seat| json!({"set_bot": {"seat": seat, "level": "hard"}}));
    [json!({"join": {"room": room}})].into_iter().chain(promotions).chain([json!("ready")])
}
