//! The state of a match.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::{
    layout::AimLayout,
    level::{self, Level},
    ruleset::Ruleset,
    tanks::SeatState,
};
use crate::{
    Seat, Seed,
    games::whirligig::{Aim, View},
};

/// A match of Whirligig: a series of rounds, with a shop between them.
#[derive(Clone)]
pub(crate) struct Whirligig<R> {
    pub(super) seed: Seed,
    /// How many planets each round has.
    pub(super) planets: usize,
    /// Everything that players see, which is most of the state.
    pub(super) world: View,
    /// The rest of each seat's state.
    pub(super) seat_states: Vec<SeatState>,
    pub(super) flight: FlightState,
    /// How many times the mover has aimed in this turn.
    pub(super) aims: u8,
    pub(super) rules: PhantomData<R>,
}

/// The state of the mover's shot, and of all the projectiles that it has split into.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FlightState {
    #[serde(with = "AimLayout")]
    pub(super) aim: Aim,
    /// The ticks since the move was made.
    pub(super) age: u16,
    /// The id of the newest projectile.
    pub(super) last_id: u8,
    /// Whether the shot has hurt a rival. It counts as one hit, however many blasts it has.
    pub(super) has_hit: bool,
    /// Whether the shot has hurt the mover. It counts as one own goal, however many blasts it has.
    pub(super) has_backfired: bool,
}

impl FlightState {
    pub(super) fn new(aim: Aim) -> Self {
        Self { aim, age: 0, last_id: 0, has_hit: false, has_backfired: false }
    }
}

impl<R: Ruleset> Whirligig<R> {
    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<R> {
        Seat::all().take(self.seat_states.len())
    }

    /// The level of the present round.
    pub(super) fn level(&self) -> Level {
        level::generate(self.seed, self.world.round, self.planets, self.seat_states.len())
    }

    /// Changes a seat's score. Points gained are also money, but points lost cost none.
    pub(super) fn credit(&mut self, seat: Seat, points: i32) {
        let (attendance, tank) =
            (self.seat_states[seat.index()].attendance, &mut self.world.tanks[seat.index()]);
        tank.score =
            tank.score.saturating_add(points.signum() * attendance.earns(points.unsigned_abs()) as i32);
        tank.money = tank.money.saturating_add_signed(points.max(0));
    }

    pub(super) fn living(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|seat| self.world.tanks[seat.index()].health > 0)
    }

    pub(super) fn has_another_turn(&self) -> bool {
        (self.world.turns_left > 0 || R::CAN_HURRY) && self.living().count() > 1
    }
}
