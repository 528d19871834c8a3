//! Real `Room`s and `Session`s over simulated bad links. Everything follows from a seed.

mod client;
pub(crate) mod crowds;
mod history;
mod party;
mod party_guest;
mod pipe;
mod rivals;
mod seeds;
mod server;
mod simulation;
mod stats;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use client::DeviceProfile;
use fastrand::Rng;
pub(crate) use pipe::{Quality, TYPICAL};
use seedcade_shared::{
    Millis,
    games::{self, five_point_five},
    room::RoomConfig,
};
use seeds::play_each;
pub(crate) use simulation::Simulation;
use stats::PlayStats;

use crate::report::{Report, mean, percent, percentile};

const DISTANT: Quality = Quality { delay: 150, ..TYPICAL };
const STALLING: Quality = Quality { stall: 200, ..TYPICAL };
/// On a typical link, 95% of the corrections to other ships must be under these.
const CORRECTION_PX: f64 = 12.0;
const CORRECTION_DEGREES: f64 = 70.0;
/// This is under a tenth of what the tuned peer sends.
const MOST_BYTES_DOWN: f64 = 175.0;
/// A party's evening costs far more than a match, so only one seed in this many has one.
const SEEDS_PER_EVENING: u64 = 25;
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
        let corrections = stats.rivals.corrections();
        figure(
            "95% of corrections to other ships are under, px",
            percentile(&corrections.px, 95),
            CORRECTION_PX,
        );
        figure(
            "95% of heading corrections are under, degrees",
            percentile(&corrections.degrees, 95),
            CORRECTION_DEGREES,
        );
        figure("bytes down per client and second", stats.bytes_down_per_second(), MOST_BYTES_DOWN);
        Report::note("frames with a rollback, %", percent(stats.rollbacks, stats.frames));
        note_errors(&stats);
        report.target("presses lost", stats.presses_lost.into(), 0.0..=0.0);
        report.target("frames held for a quiet server", stats.frames_held.into(), 0.0..=0.0);
    }
    println!("75 ± 30 ms each way, against four hard bots: 20 matches, 90 s each");
    note_errors(&measure_players(&[DeviceProfile::on(TYPICAL)], 4, 0..20)?);
    println!("Seeds {seeds:?}: whole matches with drops, reloads, hidden tabs, stalls and drifting clocks");
    let overtaken = |seed| Ok((play_disturbed(seed)?.server.overtaken_joins > 0).then_some(seed));
    let rare: Vec<_> = play_each(seeds.clone(), overtaken)?.into_iter().flatten().take(5).collect();
    println!("  the first seeds in which a join arrives after its successor, as a test needs: {rare:?}");
    println!("  no hash mismatch, and every client ended on the server's result");
    println!(
        "Every {SEEDS_PER_EVENING}th seed: five minutes of a party of 2 to 32 who do things at random, on such links"
    );
    play_each(seeds, |seed| {
        seed.is_multiple_of(SEEDS_PER_EVENING).then(|| party::play_evening(seed)).transpose()
    })?;
    println!("  every member was always at one table or on the bench, and every match counted once");
    report.finish()
}

/// Prints how far other ships were from where the server later put them. Corrections alone do not show that,
/// since they can be made smaller by making more of them.
fn note_errors(stats: &PlayStats) {
    for (name, errors) in
        [("predicted", &stats.rivals.prediction_errors), ("drawn", &stats.rivals.drawn_errors)]
    {
        for (unit, errors) in [("px", &errors.px), ("degrees", &errors.degrees)] {
            Report::note(&format!("mean error of {name} ships, {unit}"), mean(errors));
            Report::note(&format!("95% of those errors are under, {unit}"), percentile(errors, 95));
        }
    }
}

/// Measures matches of five players who are all on such a link.
fn measure_link(link: Quality, seeds: Range<u64>) -> Result<PlayStats, String> {
    measure_players(&[DeviceProfile::on(link); 5], 0, seeds)
}

fn measure_players(devices: &[DeviceProfile], bots: u8, seeds: Range<u64>) -> Result<PlayStats, String> {
    let matches =
        play_each(seeds, |seed| Ok(Simulation::new(seed, devices, bots, 5).measure(MEASURED_FOR)?.0))?;
    Ok(matches.into_iter().flatten().fold(PlayStats::default(), PlayStats::merge))
}

/// Plays a whole match with drops, reloads, hidden tabs and stalls. Every client must still stay in sync and get
/// the server's result.
fn play_disturbed(seed: u64) -> Result<Simulation, String> {
    let mut rng = Rng::with_seed(!seed);
    let devices: Vec<_> = (0..rng.u8(1..=3)).map(|_| DeviceProfile::unlucky(&mut rng)).collect();
    let mut simulation = Simulation::of_one_match(seed, &devices, 2, draw_rules(&mut rng));
    simulation.play_out()?;
    if simulation.desyncs() == (0, 0) { Ok(simulation) } else { Err("a hash did not match".into()) }
}

/// Draws a short match in any mode and arena. Most are of the newest revision, and have one round.
fn draw_rules(rng: &mut Rng) -> RoomConfig {
    let revisions: Vec<_> = games::revisions(five_point_five::ID).collect();
    let game = revisions[if rng.u8(..5) == 0 { rng.usize(..revisions.len()) } else { revisions.len() - 1 }];
    let settings = game.settings.iter().map(|setting| {
        let value = match setting.name {
            "mode" | "arena" => rng.i32(setting.min..=setting.max),
            // Perks are offered only between rounds.
            "wins" if rng.u8(..6) == 0 => 2,
            _ => setting.min,
        };
        (setting.name.into(), value)
    });
    let mut config = RoomConfig::new(game.id);
    (config.revision, config.settings) = (Some(game.revision), Some(settings.collect()));
    config
}
