//! Plays Whirligig between each level of bot and the one below.

use seedcade_shared::{
    Seed,
    game::BotLevel::{Easy, Hard, Medium},
    games::{self, whirligig},
    replay::Exhibition,
};

use crate::{
    error::Result,
    report::{Report, percent},
};

const MATCHES: u32 = 400;

pub(crate) fn run() -> Result<()> {
    println!("Whirligig: % of {MATCHES} matches won outright, seats alternating");
    let (game, mut report) = (games::find(whirligig::ID)?, Report::default());
    for (name, mut levels) in
        [("medium against easy", [Medium, Easy]), ("the genius against medium", [Hard, Medium])]
    {
        let (better, mut wins) = (levels[0], 0);
        for seed in 0..MATCHES {
            levels.reverse();
            let replay = Exhibition::new(game.setup(Seed::Open(seed.into()), 2), &levels)?.finish();
            wins +=
                u32::from(replay.standings().iter().all(|one| (one.place == 1) == (one.bot == Some(better))));
        }
        report.target(name, percent(wins, MATCHES), 60.0..=100.0);
    }
    Ok(report.finish()?)
}
