//! Plays Whirligig between bots, to see that their levels differ and that no seat is favoured.

use seedcade_shared::{
    Seed, TICKS_PER_SECOND,
    game::BotLevel::{Easy, Hard, Medium},
    games::{
        self,
        whirligig::{self, Event, View},
    },
    replay::Exhibition,
};

use crate::{
    error::Result,
    parallel,
    report::{Report, median, percent},
};

const MATCHES: u32 = 400;
const FAIRNESS_MATCHES: u32 = 2000;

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
    fairness(&mut report)?;
    Ok(report.finish()?)
}

/// What one match between medium bots showed.
#[derive(Default)]
struct Outcome {
    /// Each seat's share of the win.
    wins: Vec<f64>,
    out_before_a_turn: usize,
    sudden_deaths: u32,
    minutes: f64,
}

fn fairness(report: &mut Report) -> Result<()> {
    let game = games::find(whirligig::ID)?;
    for seats in [2, 4, 6] {
        println!("{FAIRNESS_MATCHES} matches of {seats} medium bots");
        let outcomes = parallel::map(FAIRNESS_MATCHES, |seed| {
            let setup = game.setup(Seed::Open(seed.into()), seats);
            Exhibition::new(setup, &vec![Medium; seats.into()]).map(play)
        });
        let outcomes = outcomes.into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
        report.none(
            "tanks out before their first turn",
            outcomes.iter().map(|one| one.out_before_a_turn).sum(),
        );
        let even = 100.0 / f64::from(seats);
        for seat in 0..usize::from(seats) {
            let wins: f64 = outcomes.iter().map(|one| one.wins[seat]).sum();
            let share = 100.0 * wins / f64::from(FAIRNESS_MATCHES);
            report.target(
                &format!("% won by seat {}", seat + 1),
                share,
                (even - 5.0).ceil()..=(even + 5.0).floor(),
            );
        }
        let sudden_deaths = outcomes.iter().map(|one| one.sudden_deaths).sum();
        Report::note("% of rounds that reach sudden death", percent(sudden_deaths, 3 * FAIRNESS_MATCHES));
        Report::note("median minutes", median(&outcomes.iter().map(|one| one.minutes).collect::<Vec<_>>()));
    }
    Ok(())
}

fn play(mut bots: Exhibition) -> Outcome {
    // The first turn of a match has no event.
    let (mut outcome, mut have_moved) =
        (Outcome::default(), Vec::from_iter(bots.view::<View>().map(|view| view.mover)));
    while bots.step() {
        for event in bots.events() {
            match event {
                Event::RoundBegan { .. } => have_moved.clear(),
                Event::TurnBegan { seat } => have_moved.push(seat),
                Event::Destroyed { seat, .. } => {
                    outcome.out_before_a_turn += usize::from(!have_moved.contains(&seat));
                }
                Event::SuddenDeath => outcome.sudden_deaths += 1,
                _ => {}
            }
        }
    }
    outcome.minutes = f64::from(bots.tick().0) / f64::from(60 * TICKS_PER_SECOND);
    let replay = bots.finish();
    let winners = replay.standings().iter().filter(|one| one.place == 1);
    outcome.wins = vec![0.0; replay.standings().len()];
    winners.clone().for_each(|one| outcome.wins[one.seat.index()] = 1.0 / winners.clone().count() as f64);
    outcome
}
