//! Plays the suite's matches of one revision, and runs the checks as they go.

use std::ops::Range;

use super::{
    copies::{Copies, not_deterministic},
    ending::{Ending, check_placings},
    fault::{Fault, FaultKind},
    moves, playable,
    players::{self, RandomPlayer},
    repeats, secrets,
    watch::Progress,
};
use crate::{
    Arcade, Refusal, Rng, Seat, Seed, TICKS_PER_SECOND, Tick,
    game::{BotLevel, GameInfo, SeatEvent, Setting, Setup},
    log::{self, LogAction, LogEntry},
    replay::{SeatRecord, headless::Headless},
    sim::Sim,
};

/// A seed of zeros would be found in any empty board, and taken for a leak.
const FIRST_SEED: u64 = 5_500_000_055;
/// The number of setups, which is enough for every number of seats.
const SETUPS: u64 = 6;
/// Matches of a game with secrets are short and cheap, so it gets more seeds.
const SETUPS_WITH_SECRETS: u64 = 24;
/// The dearer checks run at every step at first, and later at random gaps of up to this many steps.
const LONGEST_GAP: u32 = 80;
/// In every third setup, a player leaves after this many steps.
const LEAVING_STEP: u32 = 5;

pub(super) fn setups(game: &GameInfo) -> Range<u64> {
    0..if game.has_secrets() { SETUPS_WITH_SECRETS } else { SETUPS }
}

pub(super) fn play_all(
    arcade: &Arcade,
    game: &'static GameInfo,
    setups: &[u64],
    progress: &Progress,
) -> Result<(), Fault> {
    for &number in setups {
        let setup = setup(game, number);
        let begin = |players: &str| {
            let Setup { seats, settings, .. } = &setup;
            let settings =
                if settings.is_empty() { String::new() } else { format!(", the settings {settings:?}") };
            progress.begin_match(format!(
                "a match of {players}, with {seats} seat{}{settings} and `seed_from({})`",
                if *seats == 1 { "" } else { "s" },
                FIRST_SEED + number
            ));
            Trial::new(arcade, &setup, progress)
        };
        begin("idle players")?.play_idle()?;
        begin("random players")?.play_randomly(number)?;
        begin("bots")?.play_with_bots(arcade)?;
    }
    Ok(())
}

fn setup(game: &GameInfo, number: u64) -> Setup {
    let extra_seats = number % u64::from(game.max_seats - game.min_seats + 1);
    let mut setup = game.setup(game.seed_from(FIRST_SEED + number), game.min_seats + extra_seats as u8);
    for &Setting { name, min, max, default, .. } in game.settings {
        let value = match number {
            1 => max,
            2 => min,
            _ => default,
        };
        setup.settings.insert(name.into(), value);
    }
    setup
}

fn unplayable(refusal: Refusal) -> Fault {
    Fault::new(FaultKind::BadInfo, format!("cannot be started. {refusal}"))
}

/// One match under test.
struct Trial<'a> {
    setup: &'a Setup,
    progress: &'a Progress,
    sim: Box<dyn Sim>,
    copies: Copies,
    ending: Ending,
    leavers: Vec<Seat>,
    records: Vec<SeatRecord>,
    rng: Rng,
    steps: u32,
    next_inspection: u32,
}

impl<'a> Trial<'a> {
    fn new(arcade: &Arcade, setup: &'a Setup, progress: &'a Progress) -> Result<Self, Fault> {
        let mut trial = Self {
            setup,
            progress,
            sim: arcade.start(setup).map_err(unplayable)?,
            copies: Copies::new(arcade, setup).map_err(unplayable)?,
            ending: Ending::default(),
            leavers: Vec::new(),
            records: vec![SeatRecord::default(); setup.seats.into()],
            rng: Rng::new(Seed::Open(Rng::new(setup.seed, &[u64::MAX, u64::MAX]).bits()), &[]),
            steps: 0,
            next_inspection: 0,
        };
        trial.inspect().map(|()| trial)
    }

    fn play_idle(mut self) -> Result<(), Fault> {
        while !self.sim.is_over() {
            self.step(&players::idle(&*self.sim, self.setup.seats))?;
        }
        self.inspect()
    }

    fn play_randomly(mut self, number: u64) -> Result<(), Fault> {
        let mut player = RandomPlayer::new(number, self.setup.seats);
        while !self.sim.is_over() {
            let mut entry = player.next(&*self.sim);
            if number % 3 == 2 && self.steps == LEAVING_STEP {
                entry.action = LogAction::Seat(SeatEvent::Left);
            }
            self.step(&entry)?;
        }
        self.inspect()
    }

    /// Bots reach parts of a game that random players never do. Their log is played again with every check.
    fn play_with_bots(mut self, arcade: &Arcade) -> Result<(), Fault> {
        let levels = [BotLevel::Hard, BotLevel::Easy, BotLevel::Medium].map(Some).into_iter().cycle();
        let levels = Vec::from_iter(levels.take(self.setup.seats.into()));
        let mut bots = Headless::new(arcade, self.setup.clone(), &levels).map_err(unplayable)?;
        let mut ending = Ending::default();
        while bots.skip_ahead() {
            self.progress.reach(bots.tick());
            ending.check(bots.sim(), self.setup.seats)?;
        }
        let replay = bots.finish();
        for entry in log::entries(&replay.log, Tick(0)).flatten() {
            self.step(&entry)?;
        }
        self.run_to(replay.ticks());
        self.inspect()?;
        if self.sim.hash() == replay.final_hash { Ok(()) } else { Err(not_deterministic("how they end")) }
    }

    fn step(&mut self, LogEntry { tick, seat, action }: &LogEntry) -> Result<(), Fault> {
        self.run_to(*tick);
        let is_leaving = *action == LogAction::Seat(SeatEvent::Left) && !self.sim.is_decided();
        if moves::apply_checked(&mut *self.sim, *seat, action)? {
            self.records[seat.index()].note(action);
            self.leavers.extend(is_leaving.then_some(*seat));
        }
        for copy in self.copies.each() {
            copy.apply(*seat, action).ok();
        }
        if !self.sim.is_over() {
            self.ending.check(&*self.sim, self.setup.seats)?;
        }
        self.steps += 1;
        if self.steps >= self.next_inspection { self.inspect() } else { Ok(()) }
    }

    fn run_to(&mut self, tick: Tick) {
        while self.sim.tick() < tick && !self.sim.is_over() {
            let next = tick.min(self.sim.tick() + TICKS_PER_SECOND);
            self.progress.reach(self.sim.tick());
            self.sim.run_to(next);
            self.copies.each().into_iter().for_each(|copy| copy.run_to(next));
        }
        self.progress.reach(self.sim.tick());
    }

    fn inspect(&mut self) -> Result<(), Fault> {
        let (sim, seats) = (&*self.sim, self.setup.seats);
        self.copies.compare(sim, self.setup)?;
        playable::check(sim, seats)?;
        repeats::check(sim, &self.records)?;
        moves::check_offers(sim, seats, &mut self.rng)?;
        check_placings(sim, seats, &self.leavers)?;
        secrets::check(sim, self.setup, &mut self.rng)?;
        self.sim.clear_events();
        self.next_inspection = self.steps + 1 + self.rng.below((self.steps / 16).min(LONGEST_GAP));
        Ok(())
    }
}
