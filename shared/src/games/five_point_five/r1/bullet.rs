//! The state of a bullet.

use serde::{Deserialize, Serialize};

use super::tuning::{GUN, MAX_SEATS, POWER_UP_CAP, SHIP};
use crate::{
    Seat,
    games::five_point_five::{RockId, body::MovingBody},
    math::Moment,
};

/// A bullet in flight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct BulletState {
    pub(super) seat: Seat,
    /// Which of its seat's shots this is. Events use the number to identify the bullet.
    pub(super) shot: u16,
    pub(super) body: MovingBody,
    /// How many power shots its ship had when it fired.
    pub(super) power: u8,
    pub(super) ticks_left: u16,
    /// What the bullet hits in this tick, and when. It is found and used within one tick, so snapshots leave
    /// it out.
    #[serde(skip)]
    pub(super) strike: Option<(Moment, BulletTarget)>,
}

/// What a bullet hits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BulletTarget {
    Rock(RockId),
    /// Whether each seat's ship is hit. Ships can overlap, and a bullet hits all that it reaches at the same
    /// moment.
    Ships([bool; MAX_SEATS]),
}

impl BulletState {
    pub(super) fn is_valid(&self, seats: usize) -> bool {
        self.seat.index() < seats
            && self.body.is_valid(SHIP.top_speed + GUN.bullet_speed)
            && self.power <= POWER_UP_CAP
            && (1..=GUN.bullet_life).contains(&self.ticks_left)
    }
}
