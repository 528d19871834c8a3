//! The settings of a match, and the rules that follow from them.

use super::tuning::ROUND;
use crate::{
    Seed,
    game::{Setting, Setup},
};

/// The names of the buttons, in the order of their bits.
pub(super) const CONTROL_NAMES: &[&str] = &["left", "right", "thrust", "fire"];

pub(super) const WINS: Setting = Setting::new("wins", "Rounds to win", [1, 2, 5]);
pub(super) const ROCKS: Setting = Setting::new("rocks", "Rocks", [1, 1, 10]);

/// What the setup fixes for the whole match.
#[derive(Clone, Copy)]
pub(super) struct MatchRules {
    pub(super) seed: Seed,
    pub(super) seats: u8,
    pub(super) wins_needed: u8,
    /// How many times the usual number of rocks each round has.
    pub(super) rock_multiplier: u8,
}

impl MatchRules {
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            seed: setup.seed,
            seats: setup.seats,
            wins_needed: WINS.value_in(&setup.settings) as u8,
            rock_multiplier: ROCKS.value_in(&setup.settings) as u8,
        }
    }

    /// The most rounds that a match can have. Only a match with drawn rounds reaches this limit.
    pub(super) fn most_rounds(&self) -> u8 {
        self.seats * (self.wins_needed - 1) + 1 + ROUND.spare_rounds
    }
}
