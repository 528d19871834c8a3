//! The state of a bullet.

use serde::{Deserialize, Serialize};

use super::tuning::{BulletTuning, POWER_UP_CAP, SPEED_LIMIT, dash, gun};
use crate::{
    Seat,
    games::five_point_five::{BulletKind, body::MovingBody},
    math::{Angle, Vec2},
};

/// A bullet in flight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct BulletState {
    pub(super) seat: Seat,
    /// Which of its seat's shots this is. Events use the number to identify the bullet.
    pub(super) shot: u16,
    pub(super) kind: BulletKind,
    pub(super) body: MovingBody,
    /// How many power shots its ship had when it fired.
    pub(super) power: u8,
    pub(super) ticks_left: u16,
    /// While a bullet that was turned back hangs still: whom it will fly at, and after how many ticks.
    pub(super) caught: Option<(Seat, u16)>,
}

impl BulletState {
    /// Stops the bullet at `pos`, and gives it to the seat that parried it.
    pub(super) fn catch(&mut self, by: Seat, pos: Vec2) {
        *self = Self {
            seat: by,
            kind: BulletKind::Returned,
            body: MovingBody::still(pos),
            ticks_left: BulletTuning::of(BulletKind::Returned).life,
            caught: Some((self.seat, dash::CATCH)),
            ..*self
        };
    }

    /// Turns a homing bullet towards the nearest of the targets ahead of it, which are given as offsets.
    pub(super) fn home_in(&mut self, targets: impl Iterator<Item = Vec2>) {
        let course = Angle::of(self.body.vel);
        let error = |offset: Vec2| (Angle::of(offset) - course).signed();
        let is_ahead = |&offset: &Vec2| {
            offset.is_shorter_than(gun::HOMING_RANGE) && error(offset).abs() < gun::HOMING_CONE.signed()
        };
        if let Some(offset) = targets.filter(is_ahead).min_by_key(|offset| offset.length_squared()) {
            let most = gun::HOMING_TURN.signed();
            self.body.vel = Angle(error(offset).clamp(-most, most) as u16).rotate(self.body.vel);
        }
    }

    pub(super) fn is_valid(&self, seats: u8) -> bool {
        self.seat.0 < seats
            && self.caught.is_none_or(|(seat, _)| seat.0 < seats)
            && self.body.is_valid(SPEED_LIMIT)
            && self.power <= POWER_UP_CAP
            && (1..=BulletTuning::of(self.kind).life).contains(&self.ticks_left)
    }
}

/// The direction in which a bullet of this speed meets a target that keeps its course. Both the target's `offset`
/// and its `drift` are relative to the gun.
pub(super) fn lead(offset: Vec2, drift: Vec2, speed: i32) -> Angle {
    // Each guess at the bullet's time of flight gives a better one.
    let refine = |guess: Vec2| offset + drift.scaled(guess.length(), speed);
    Angle::of(refine(refine(offset)))
}
