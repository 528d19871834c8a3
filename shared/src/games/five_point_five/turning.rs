//! How a ship turns: slowly at first, for fine aim, and then at a steady rate. Released rules depend on it.

use serde::{Deserialize, Serialize};

use super::controls::{LEFT, RIGHT};
use crate::{game::Controls, math::Angle};

pub(super) const fn tenths_of_a_degree(tenths: i32) -> Angle {
    Angle::turns(tenths, 3600)
}

/// How far a ship turns in each tick that a button is held. It stays at the last value.
pub(super) const TURN_RAMP: [Angle; 7] = [
    tenths_of_a_degree(10),
    tenths_of_a_degree(12),
    tenths_of_a_degree(15),
    tenths_of_a_degree(20),
    tenths_of_a_degree(27),
    tenths_of_a_degree(35),
    TURN_RATE,
];
pub(super) const TURN_RATE: Angle = tenths_of_a_degree(45);

/// For how many ticks a ship has been turning, up to the length of the ramp. Negative is to the left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Turning(i8);

impl Turning {
    /// Follows the controls for one tick, and returns how far the ship turns in it.
    pub(super) fn steer(&mut self, controls: Controls) -> Angle {
        let top = TURN_RAMP.len() as i8;
        self.0 = match (controls.has(LEFT), controls.has(RIGHT)) {
            (true, false) => (self.0 - 1).clamp(-top, -1),
            (false, true) => (self.0 + 1).clamp(1, top),
            _ => 0,
        };
        self.last_turn()
    }

    pub(super) fn last_turn(self) -> Angle {
        match usize::from(self.0.unsigned_abs()) {
            0 => Angle::ZERO,
            ticks => TURN_RAMP[ticks - 1].times(self.0.signum().into()),
        }
    }

    pub(super) fn is_valid(self) -> bool {
        usize::from(self.0.unsigned_abs()) <= TURN_RAMP.len()
    }
}
