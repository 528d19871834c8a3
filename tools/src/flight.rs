//! Measures the pace and the balance of Sector 7G and Hoshi, from bots' runs.

use std::f32::consts::FRAC_PI_2;

use seedcade_shared::{
    Seed, TICKS_PER_SECOND,
    game::{BotLevel, GameInfo},
    games::{
        self,
        flight::{HOSHI, Habit, Power, SECTOR_7G, SPACE_SIZE, Upgrade, View, trial},
    },
    math::Vec2,
};

use crate::{
    error::Result,
    links, parallel,
    report::{Report, mean, median, percent, percentile},
};

/// The width and height of a screen, in any unit.
const SCREENS: [(&str, [f32; 2]); 2] = [("a laptop", [1280.0, 720.0]), ("an upright phone", [390.0, 844.0])];
/// Sector 7G's camera looks this far ahead of the ship, as in the client.
const LOOK_AHEAD: f32 = 90.0;

struct Run {
    end: View,
    samples: u32,
    /// For each screen, the samples in which it showed an enemy or a goal.
    busy: [u32; SCREENS.len()],
}

pub(crate) fn run(runs: u32, only: Option<&str>) -> Result<()> {
    let mut report = Report::default();
    for id in [SECTOR_7G, HOSHI].into_iter().filter(|&id| only.is_none_or(|only| only == id)) {
        let game = games::find(id)?;
        println!("{}: {runs} runs for each figure", game.name);
        pace(game, runs, &mut report);
        let habits: Vec<_> = match id {
            HOSHI => Upgrade::ALL.map(Habit::Upgrade).into(),
            _ => Power::ALL.map(Habit::Power).into_iter().chain([Habit::None]).collect(),
        };
        balance(game, runs, &habits, &mut report);
        traffic(id, &mut report);
    }
    Ok(report.finish()?)
}

fn play(game: &GameInfo, runs: u32, level: BotLevel, habit: Habit) -> Vec<Run> {
    parallel::map(runs, |seed| {
        let (mut samples, mut busy) = (0, [0; SCREENS.len()]);
        let end = trial(&game.setup(Seed::Open(seed.into()), 1), level, habit, |view| {
            samples += 1;
            for (busy, (_, screen)) in busy.iter_mut().zip(SCREENS) {
                *busy += u32::from(shows_something(view, screen));
            }
        });
        Run { end, samples, busy }
    })
}

fn pace(game: &GameInfo, runs: u32, report: &mut Report) {
    for level in [BotLevel::Easy, BotLevel::Medium, BotLevel::Hard] {
        let runs = play(game, runs, level, Habit::None);
        let minutes: Vec<_> =
            runs.iter().map(|run| f64::from(run.end.ticks) / f64::from(60 * TICKS_PER_SECOND)).collect();
        let name = format!("{}: median minutes", level.name());
        if level == BotLevel::Medium {
            report.target(&name, median(&minutes), 3.0..=8.0);
            Report::note("  a tenth are shorter than", percentile(&minutes, 10));
            Report::note("  a tenth are longer than", percentile(&minutes, 90));
            for (nth, (screen, _)) in SCREENS.into_iter().enumerate() {
                let busy = percent(
                    runs.iter().map(|run| run.busy[nth]).sum(),
                    runs.iter().map(|run| run.samples).sum(),
                );
                report.target(&format!("  % of time with a foe or goal on {screen}"), busy, 90.0..=100.0);
            }
        } else {
            Report::note(&name, median(&minutes));
        }
        Report::note(
            "  median level reached",
            median(&runs.iter().map(|run| run.end.level).collect::<Vec<_>>()),
        );
    }
}

/// Compares the mean scores of medium bots that each have one habit.
fn balance(game: &GameInfo, runs: u32, habits: &[Habit], report: &mut Report) {
    let score = |&habit: &Habit| {
        let runs = play(game, runs, BotLevel::Medium, habit);
        let score = mean(&runs.iter().map(|run| run.end.score.into()).collect::<Vec<_>>());
        let name = if habit == Habit::None { "shifting as needed".into() } else { format!("{habit:?}") };
        Report::note(&format!("mean score: {name}"), score);
        score
    };
    let scores: Vec<_> = habits.iter().map(score).collect();
    let lead = 100.0 * (percentile(&scores, 100) / percentile(&scores, 0) - 1.0);
    report.target("% by which the best beats the worst", lead, 0.0..=25.0);
}

/// Compares what a player is sent in the quarter of seconds with the most enemies, and in that with the fewest.
fn traffic(game: &str, report: &mut Report) {
    let mut seconds: Vec<_> =
        parallel::map(8, |seed| links::crowds::bytes_by_enemies(game, seed.into())).concat();
    seconds.sort_by_key(|&(enemies, _)| enemies);
    let quarter = seconds.len() / 4;
    let [few, many] = [&seconds[..quarter], &seconds[3 * quarter..]].map(|part| {
        let (enemies, bytes): (Vec<_>, Vec<_>) =
            part.iter().map(|&(one, other)| (one as f64, other as f64)).unzip();
        Report::note(&format!("bytes down a second with {:.0} enemies", mean(&enemies)), mean(&bytes));
        mean(&bytes)
    });
    report.target("the second figure over the first", many / few, 0.0..=1.1);
}

/// Whether any part of an enemy, a node or the open gate is in the picture. Guide lines and radars do not count,
/// and nor does a cloaked enemy.
fn shows_something(view: &View, [width, height]: [f32; 2]) -> bool {
    let (ship, half) = (view.ships[0], view.shown().to_px() / (width * height).sqrt() / 2.0);
    let (turn, ahead) =
        if view.gate.is_some() { (-ship.heading.to_radians() - FRAC_PI_2, LOOK_AHEAD) } else { (0.0, 0.0) };
    let is_shown = |(pos, radius): (Vec2, f32)| {
        let [x, y] = [0, 1].map(|axis| {
            let (gap, size) = (pos.to_px()[axis] - ship.pos.to_px()[axis], SPACE_SIZE.to_px()[axis]);
            gap - (gap / size).round() * size
        });
        let (sin, cos) = turn.sin_cos();
        (x * cos - y * sin).abs() < width * half + radius
            && (x * sin + y * cos + ahead).abs() < height * half + radius
    };
    let enemies = view.enemies.iter().filter(|enemy| !enemy.is_cloaked);
    let gate = view.gate.filter(|gate| gate.nodes_needed == 0).map(|gate| (gate.pos, gate.radius.to_px()));
    (enemies.map(|enemy| (enemy.pos, enemy.breed.radius().to_px())))
        .chain(view.nodes.iter().map(|node| (node.pos, 0.0)))
        .chain(gate)
        .any(is_shown)
}
