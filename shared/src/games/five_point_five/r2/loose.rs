//! What lies about in the arena until a ship comes by: pickups and mines.

use serde::{Deserialize, Serialize};

use super::tuning::{SPEED_LIMIT, mine, pickup};
use crate::{
    Seat,
    games::five_point_five::{PowerUp, body::MovingBody, constants::ARENA},
    math::Vec2,
};

/// A power-up that is drifting in the arena.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PickupState {
    pub(super) power_up: PowerUp,
    pub(super) body: MovingBody,
    pub(super) ticks_left: u16,
    /// The ticks for which bullets pass through it.
    pub(super) settling: u16,
}

impl PickupState {
    pub(super) fn new(power_up: PowerUp, body: MovingBody) -> Self {
        Self { power_up, body, ticks_left: pickup::LIFE, settling: pickup::SETTLING }
    }

    /// Moves the pickup by one tick, and returns whether it is still there.
    pub(super) fn drift(&mut self) -> bool {
        self.body.drift(1);
        if !self.body.vel.is_shorter_than(pickup::SPEED) {
            self.body.vel = self.body.vel.scaled(pickup::DRAG - 1, pickup::DRAG);
        }
        self.settling = self.settling.saturating_sub(1);
        self.ticks_left -= 1;
        self.ticks_left > 0
    }

    pub(super) fn is_valid(&self) -> bool {
        self.body.is_valid(SPEED_LIMIT) && self.ticks_left > 0
    }
}

/// A mine that a dash has left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct MineState {
    pub(super) seat: Seat,
    pub(super) pos: Vec2,
    pub(super) ticks_left: u16,
}

impl MineState {
    pub(super) fn is_armed(&self) -> bool {
        self.ticks_left <= mine::LIFE - mine::ARMING
    }

    pub(super) fn is_valid(&self, seats: u8) -> bool {
        self.seat.0 < seats && ARENA.contains(self.pos) && self.ticks_left > 0
    }
}
