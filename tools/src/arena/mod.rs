//! The standard arena on the real server: alone, beside a peer, and at other sizes.

mod bad_clients;
pub(crate) mod capacity;
mod counters;
mod load;
mod matches;
pub(crate) mod overload;
mod party;
mod player;
mod programs;
mod whirligig_rooms;

use std::{
    path::Path,
    process::{Command, Stdio},
};

pub(crate) use load::Load;
use load::{ARENAS, Figures};
pub(crate) use party::PartyLoad;
pub(crate) use player::{ScriptedPlayer, SharedTraffic, Socket, open_socket};

use crate::{
    error::Result,
    report::{Report, median},
};

const TICK_MS: f64 = 16.66;
const DOWN: &str = "bytes_down_per_client_s";
const UP: &str = "bytes_up_per_client_s";
const CPU: &str = "cpu_ms_per_match_s";
const MEMORY: &str = "rss_per_room_mib";
const PEAK: &str = "rss_peak_mib";
const LATE: &str = "tick_late_p99_ms";

/// Ends with one JSON line. With a peer, each run measures both in turn.
pub(crate) fn run(load: Load, runs: u32, peer: Option<&Path>) -> Result<()> {
    let (mut ours, mut theirs, mut floors) = (Vec::new(), Vec::new(), Vec::new());
    let (rooms, seconds) = (load.rooms.to_string(), load.seconds.to_string());
    for _ in 0..runs {
        ours.push(load.measure()?);
        if let Some(peer) = peer {
            let line = run_peer(peer, &["--variant", "tuned", "--rooms", &rooms, "--seconds", &seconds])?;
            let fields: serde_json::Map<_, _> = serde_json::from_str(&line)?;
            theirs
                .push(fields.into_iter().filter_map(|(name, value)| Some((name, value.as_f64()?))).collect());
            floors.push(run_peer(peer, &["floor", &rooms, &seconds])?.parse::<f64>()?);
        }
    }
    let (ours, theirs) = (medians(&ours), medians(&theirs));
    let mut report = Report::default();
    if peer.is_some() {
        println!("Beside the tuned peer at {rooms} rooms, median of {runs}");
        report.target("bytes down, as a share of the peer's", ours[DOWN] / theirs[DOWN], 0.0..=0.1);
        report.target("bytes up per client and second", ours[UP], 0.0..=64.0);
        report.target("CPU, as a share of the peer's", ours[CPU] / theirs[CPU], 0.0..=0.4);
        report.target("memory per room, as a share of the peer's", ours[MEMORY] / theirs[MEMORY], 0.0..=0.25);
        Report::note("socket floor, CPU ms per match-second", median(&floors));
        report.target("CPU, as a multiple of the floor", ours[CPU] / median(&floors), 0.0..=1.6);
        print_json("tuned", &theirs);
    }
    print_json("seedcade", &ours);
    Ok(report.finish()?)
}

/// How the cost of a room changes with the number of rooms, rocks and bots, and with the arena.
pub(crate) fn scale(load: Load) -> Result<()> {
    let mut report = Report::default();
    let (few, many) = (Load { rooms: 40, ..load }.measure()?, Load { rooms: 400, ..load }.measure()?);
    for (rooms, figures) in [(40, &few), (400, &many)] {
        println!("{rooms} rooms");
        Report::note("CPU ms per match-second", figures[CPU]);
        Report::note("KiB per room", figures[MEMORY] * 1024.0);
        report.target("99% of sends are less late than, ms", figures[LATE], 0.0..=TICK_MS);
    }
    report.target("CPU per room, as a share of that at 40", many[CPU] / few[CPU], 0.0..=1.15);
    report.target("memory per room, as a share of that at 40", many[MEMORY] / few[MEMORY], 0.0..=1.15);

    println!("40 rooms with ten times the rocks");
    let rocky = Load { rooms: 40, rocks: 10, ..load }.measure()?;
    Report::note("bytes down per client and second", rocky[DOWN]);
    report.target("as a share of that with the usual rocks", rocky[DOWN] / few[DOWN], 0.0..=1.05);
    Report::note("CPU ms per match-second", rocky[CPU]);

    println!("40 rooms in one arena: bytes down, as a share of that in all five");
    for arena in 1..=ARENAS {
        let down = Load { rooms: 40, arena, ..load }.measure()?[DOWN];
        report.target(&format!("arena {arena}"), down / few[DOWN], 0.0..=1.05);
    }

    println!("40 rooms of one player and four hard bots");
    Report::note("CPU ms per match-second", Load { rooms: 40, hard_bots: 4, ..load }.measure()?[CPU]);
    Ok(report.finish()?)
}

/// What clients that misbehave cost everyone else.
pub(crate) fn beside_bad_clients(load: Load) -> Result<()> {
    let (mut report, calm, disturbed) =
        (Report::default(), load.measure()?, load.measure_beside_bad_clients()?);
    println!("{} rooms, left in peace", load.rooms);
    Report::note("99% of sends are less late than, ms", calm[LATE]);
    Report::note("most memory, MiB", calm[PEAK]);
    println!("Beside 2,000 silent connections, a flooder and a client that never reads");
    report.target("99% of sends are less late than, ms", disturbed[LATE], 0.0..=TICK_MS);
    report.target("most memory, MiB", disturbed[PEAK], 0.0..=(calm[PEAK] + 64.0).round());
    Ok(report.finish()?)
}

/// What bots that search cost a room on the same core.
pub(crate) fn beside_whirligig(load: Load) -> Result<()> {
    let (mut report, load) = (Report::default(), Load { rooms: 1, one_core: true, ..load });
    let (alone, (beside, shots)) = (load.measure()?, load.measure_beside_whirligig()?);
    println!("One room of Five Point Five, alone on a core");
    Report::note("99% of sends are less late than, ms", alone[LATE]);
    println!("Beside twenty rooms of Whirligig, each with five genius bots");
    report.target("99% of sends are less late than, ms", beside[LATE], 0.0..=TICK_MS);
    report.target("shots that the geniuses fired", shots.into(), 20.0..=f64::INFINITY);
    Report::note("the server's CPU, ms per second", beside[CPU]);
    Ok(report.finish()?)
}

/// The last line that the peer's `run` script prints.
fn run_peer(folder: &Path, arguments: &[&str]) -> Result<String> {
    let script = folder.join("run");
    let output = Command::new("sh").arg(&script).args(arguments).stderr(Stdio::inherit()).output()?;
    let text = String::from_utf8(output.stdout)?;
    let line = text.lines().last().filter(|_| output.status.success());
    Ok(line.ok_or_else(|| format!("{} failed", script.display()))?.into())
}

fn medians(runs: &[Figures]) -> Figures {
    let across =
        |name: &String| median(&runs.iter().filter_map(|run| run.get(name).copied()).collect::<Vec<_>>());
    runs.iter().take(1).flat_map(Figures::keys).map(|name| (name.clone(), across(name))).collect()
}

fn print_json(variant: &str, figures: &Figures) {
    let fields: Vec<_> =
        figures.iter().map(|(name, value)| format!("\"{name}\":{}", (value * 1e3).round() / 1e3)).collect();
    println!("{{\"variant\":\"{variant}\",{}}}", fields.join(","));
}
