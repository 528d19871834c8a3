//! Real `Room`s and `Session`s over simulated bad links. Everything follows from a seed.

mod client;
mod party;
mod party_guest;
mod pipe;
mod server;
mod simulation;
mod stats;
#[cfg(test)]
mod tests;

use std::{
    ops::Range,
    panic::{self, UnwindSafe},
};

pub(crate) use client::DeviceProfile;
use fastrand::Rng;
pub(crate) use pipe::Quality;
use seedcade_shared::Millis;
pub(crate) use simulation::Simulation;
use stats::PlayStats;

use crate::report::{Report, mean, percent, percentile};

/// Busy Wi-Fi, or a mobile network.
pub(crate) const TYPICAL: Quality = Quality { delay: 75, jitter: 30, stall: 0 };
const DISTANT: Quality = Quality { delay: 150, ..TYPICAL };
const STALLING: Quality = Quality { stall: 200, ..TYPICAL };
/// A ship is drawn 40 pixels long.
const HALF_A_SHIP_PX: f64 = 20.0;
const MEASURED_FOR: Millis = 90_000;

pub(crate) fn run(seeds: Range<u64>) -> Result<(), String> {
    let mut report = Report::default();
    for (name, link) in [
        ("75 ± 30 ms each way", TYPICAL),
        ("150 ± 30 ms each way", DISTANT),
        ("75 ± 30 ms, with 200 ms stalls", STALLING),
    ] {
        println!("{name}: 20 matches of five players, 90 s each");
        let stats = measure_link(link, 0..20)?;
        let mut figure = |name, value, most| match link.delay == TYPICAL.delay && link.stall == 0 {
            true => report.target(name, value, 0.0..=most),
            false => Report::note(name, value),
        };
        figure("inputs not shown by the next frame, %", percent(stats.slow_to_show, stats.sent), 0.0);
        figure("late inputs, %", percent(stats.late, stats.sent), 2.0);
        figure("mean lead, ms", mean(&stats.leads_ms), 125.0);
        figure(
            "95% of corrections to other ships are under, px",
            percentile(&stats.corrections_px, 95),
            HALF_A_SHIP_PX,
        );
        Report::note(
            "95% of heading corrections are under, degrees",
            percentile(&stats.corrections_degrees, 95),
        );
        report.target("presses lost", stats.presses_lost.into(), 0.0..=0.0);
        report.target("frames held for a quiet server", stats.frames_held.into(), 0.0..=0.0);
    }
    println!("Seeds {seeds:?}: whole matches with drops, reloads, hidden tabs, stalls and drifting clocks");
    seeds.clone().try_for_each(|seed| play_disturbed(seed).map(drop))?;
    println!("  no hash mismatch, and every client ended on the server's result");
    println!("The same seeds: five minutes of a party of 2 to 32 who do things at random, on such links");
    seeds.into_iter().try_for_each(|seed| with_seed(seed, || party::play_evening(seed)).map(drop))?;
    println!("  every member was always at one table or on the bench, and every match counted once");
    report.finish()
}

/// Measures matches of five players who are all on such a link.
fn measure_link(link: Quality, seeds: Range<u64>) -> Result<PlayStats, String> {
    seeds.into_iter().try_fold(PlayStats::default(), |total, seed| {
        let measured = Simulation::new(seed, &[DeviceProfile::on(link); 5], 0, 5).measure(MEASURED_FOR);
        Ok(measured.map_err(|why| format!("seed {seed}: {why}"))?.0.into_iter().fold(total, PlayStats::merge))
    })
}

/// Plays a whole match with drops, reloads, hidden tabs and stalls. Every client must still stay in sync and get
/// the server's result.
fn play_disturbed(seed: u64) -> Result<Simulation, String> {
    with_seed(seed, || {
        let mut rng = Rng::with_seed(!seed);
        let devices: Vec<_> = (0..rng.u8(1..=3)).map(|_| DeviceProfile::unlucky(&mut rng)).collect();
        let mut simulation = Simulation::new(seed, &devices, 2, 1);
        simulation.play_out()?;
        if simulation.desyncs() == (0, 0) { Ok(simulation) } else { Err("a hash did not match".into()) }
    })
}

/// Runs a scenario, and says how to repeat it if it fails or panics.
fn with_seed<T>(seed: u64, play: impl FnOnce() -> Result<T, String> + UnwindSafe) -> Result<T, String> {
    let played = panic::catch_unwind(play).unwrap_or_else(|_| Err("a panic".into()));
    played.map_err(|why| {
        format!("Seed {seed}: {why}. To repeat it: scripts/bench links --from {seed} --seeds 1")
    })
}
