//! The settings of a match, and the rules that follow from them.

use super::tuning::round;
use crate::{
    Rng, Seat, Seed,
    game::{Setting, Setup},
    games::five_point_five::{ArenaKind, Mode},
};

/// The names of the buttons, in the order of their bits.
pub(super) const CONTROL_NAMES: &[&str] =
    &["left", "right", "thrust", "fire", "dash", "perk_1", "perk_2", "perk_3"];

const MODES: [Mode; 3] = [Mode::Classic, Mode::Teams, Mode::Race];
pub(super) const ARENA_KINDS: [ArenaKind; 5] =
    [ArenaKind::BlackHole, ArenaKind::Portals, ArenaKind::Pulsar, ArenaKind::Bumpers, ArenaKind::Current];

pub(super) const MODE: Setting =
    Setting::new("mode", "Mode", [0, 0, 2]).with_words(&["Classic", "Two teams", "Points race"]);
pub(super) const WINS: Setting = Setting::new("wins", "Rounds to win", [1, 2, 5]);
pub(super) const GOAL: Setting = Setting::new("goal", "Race to", [1, 5, 10])
    .with_words(&["1,000", "2,000", "3,000", "4,000", "5,000", "6,000", "7,000", "8,000", "9,000", "10,000"]);
pub(super) const ROCKS: Setting = Setting::new("rocks", "Rocks", [1, 1, 10]).with_words(&[
    "Usual", "2 times", "3 times", "4 times", "5 times", "6 times", "7 times", "8 times", "9 times",
    "10 times",
]);
pub(super) const ARENA_KIND: Setting = Setting::new("arena", "Arena", [0, 0, 5]).with_words(&[
    "Any",
    "Black hole",
    "Portals",
    "Pulsar",
    "Bumpers",
    "Current",
]);

const POINTS_PER_GOAL_STEP: u32 = 1000;

/// What the setup fixes for the whole match.
#[derive(Clone, Copy)]
pub(super) struct MatchRules {
    pub(super) seed: Seed,
    pub(super) seats: u8,
    pub(super) mode: Mode,
    pub(super) wins_needed: u8,
    /// In a race, the score that wins.
    pub(super) goal: Option<u32>,
    /// How many times the usual number of rocks each round has.
    pub(super) rock_multiplier: u8,
    /// The arenas, in the order in which rounds use them. None comes again until all have been played.
    arenas: [ArenaKind; ARENA_KINDS.len()],
}

impl MatchRules {
    pub(super) fn new(setup: &Setup) -> Self {
        let value = |setting: &Setting| setting.value_in(&setup.settings) as u8;
        let mode = MODES[usize::from(value(&MODE))];
        let mut arenas = ARENA_KINDS;
        match value(&ARENA_KIND).checked_sub(1) {
            Some(chosen) => arenas.fill(ARENA_KINDS[usize::from(chosen)]),
            None => Rng::new(setup.seed, &[0]).shuffle(&mut arenas),
        }
        Self {
            seed: setup.seed,
            seats: setup.seats,
            mode,
            wins_needed: value(&WINS),
            goal: (mode == Mode::Race).then(|| u32::from(value(&GOAL)) * POINTS_PER_GOAL_STEP),
            rock_multiplier: value(&ROCKS),
            arenas,
        }
    }

    pub(super) fn all_seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.seats).map(Seat)
    }

    pub(super) fn arena_of(&self, round: u8) -> ArenaKind {
        self.arenas[usize::from(round - 1) % self.arenas.len()]
    }

    /// The most rounds that a match can have. Only drawn rounds, or a race with little scoring, reach it.
    pub(super) fn most_rounds(&self) -> u8 {
        let sides = if self.mode == Mode::Teams { 2 } else { self.seats };
        let needed = match self.goal {
            Some(goal) => (goal / POINTS_PER_GOAL_STEP) as u8,
            None => sides * (self.wins_needed - 1) + 1,
        };
        needed + round::SPARE_ROUNDS
    }

    /// Neighbouring seats share a team, so that friends who join one after another play together.
    pub(super) fn team_of(&self, seat: Seat) -> Option<u8> {
        (self.mode == Mode::Teams).then(|| (seat.0 >= self.seats.div_ceil(2)).into())
    }

    pub(super) fn are_rivals(&self, one: Seat, other: Seat) -> bool {
        one != other && (self.mode != Mode::Teams || self.team_of(one) != self.team_of(other))
    }
}
