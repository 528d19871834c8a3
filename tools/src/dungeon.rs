//! Measures how fair and how hard Dungeon's floors are.

use seedcade_shared::{
    game::BotLevel,
    games::{
        self,
        dungeon::{FLOORS, ID, can_be_finished},
    },
    replay::Exhibition,
};

use crate::{
    error::Result,
    parallel,
    report::{Report, median, percent},
};

pub(crate) fn run(seeds: u32) -> Result<()> {
    let (game, mut report, runs) = (games::find(ID)?, Report::default(), seeds.div_ceil(5));
    let setup = |seed: u32| game.setup(game.seed_from(seed.into()), 1);
    println!("Dungeon: the floors of {seeds} seeds, and {runs} runs of each bot");
    let stuck = parallel::map(seeds, |seed| {
        let stuck = (1..=FLOORS).filter(|&floor| !can_be_finished(&setup(seed), floor));
        stuck.map(|floor| format!("seed {seed}, floor {floor}")).collect::<Vec<_>>()
    });
    report.none_of("floors with no way through", stuck.concat());
    for (level, name, target) in [
        (BotLevel::Easy, "the route-finder", 0.0..=10.0),
        (BotLevel::Medium, "the bot that uses its tools", 40.0..=60.0),
        (BotLevel::Hard, "the one that also fetches items and picks its gifts", 40.0..=100.0),
    ] {
        let cleared = parallel::map(runs, |seed| {
            Exhibition::new(setup(seed), &[level])
                .map(|run| run.finish().standings()[0].stats["floors"] as u8)
        });
        let cleared = cleared.into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
        let share = |least| percent(cleared.iter().filter(|&&floors| floors >= least).count() as u32, runs);
        println!("{name}");
        report.target("% that reach the last floor", share(FLOORS - 1), target);
        Report::note("% that escape", share(FLOORS));
        Report::note("median floors cleared", median(&cleared));
    }
    Ok(report.finish()?)
}
