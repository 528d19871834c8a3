//! What everyone sees. The game has no secrets.

use serde::{Deserialize, Serialize};

use super::{shot::Shot, sky::Sky, tank::Tank};
use crate::Seat;

/// A part of a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// The mover, the seat whose turn it is, is choosing a shot.
    Aiming,
    /// The mover's shot flies, and tanks fall.
    Flight,
    /// The round has been decided.
    RoundOver,
    /// Everyone buys at once.
    Shop,
    /// The last round has been played.
    Over,
}

/// A match at one tick.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// The part of the round that is being played.
    pub phase: Phase,
    /// The ticks until the turn, the pause or the shop ends.
    pub ticks_left: u32,
    /// The number of the round, from 1.
    pub round: u8,
    /// How many rounds the match has.
    pub rounds: u8,
    /// How many turns are left after this one. Then sudden death begins, or in revision 1 health decides the round.
    pub turns_left: u8,
    /// Whether the mover may also buy during a round.
    pub is_shop_always_open: bool,
    /// Whose turn it is, or last was.
    pub mover: Seat,
    /// The winner of the last round, unless it was drawn.
    pub winner: Option<Seat>,
    /// The terrain.
    pub sky: Sky,
    /// Each seat's tank, in seat order.
    pub tanks: Vec<Tank>,
    /// The projectiles in flight.
    pub shots: Vec<Shot>,
    /// Whether the rules have sudden death and skipping. Revision 1 has neither.
    #[serde(default)]
    pub can_hurry: bool,
    /// Whether the turns have run out, so that each tank loses health at the end of its own turn.
    #[serde(default)]
    pub is_sudden_death: bool,
}

impl View {
    /// Whether `seat` can skip the rest of the round: its own tank is out, and every tank that is left allows it.
    pub fn can_skip(&self, seat: Seat) -> bool {
        matches!(self.phase, Phase::Aiming | Phase::Flight)
            && self.tanks.get(seat.index()).is_some_and(|tank| tank.health == 0)
            && self.tanks.iter().filter(|tank| tank.health > 0).count() > 1
            && self.tanks.iter().all(|tank| tank.health == 0 || tank.allows_skip)
    }

    /// Whether a move is awaited from `seat`.
    pub fn awaits(&self, seat: Seat) -> bool {
        match self.phase {
            Phase::Aiming => seat == self.mover,
            Phase::Shop => self.tanks.get(seat.index()).is_some_and(|tank| tank.is_shopping),
            _ => false,
        }
    }
}
