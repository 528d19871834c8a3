//! An enemy's state, and what follows from that alone.

use serde::{Deserialize, Serialize};

use super::breeds::{self, Traits};
use crate::{
    Seat,
    games::flight::{Breed, Tactic, constants::SPACE},
    math::{Angle, Vec2, px},
};

/// How long an enemy takes to arrive.
const ARRIVAL_TICKS: u16 = 45;
/// A warden's shield covers this angle on each side of its heading.
const SHIELD_ANGLE: Angle = Angle::degrees(65);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct EnemyState {
    pub(super) id: u8,
    pub(super) breed: Breed,
    pub(super) tactic: Tactic,
    /// The ticks until its tactic ends.
    pub(super) timer: u16,
    pub(super) pos: Vec2,
    pub(super) vel: Vec2,
    pub(super) heading: Angle,
    pub(super) health: u8,
    pub(super) full_health: u8,
    pub(super) reload: u8,
    /// The place that it circles while it patrols.
    pub(super) post: Vec2,
    /// Enemies of one squad circle the same way, and a pack dives in the same tick.
    pub(super) squad: u8,
    pub(super) mount: Option<Mount>,
    /// How many parts it still carries.
    pub(super) parts: u8,
    pub(super) has_retreated: bool,
    /// Whether it is of a supply that never ends. Those are worth less, so that waiting for more does not pay.
    pub(super) is_reinforcement: bool,
    /// The seat that gets the points if it is destroyed now.
    pub(super) hit_by: Seat,
}

/// Where a part sits on its host.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mount {
    pub(super) host: u8,
    /// The angle from the host's heading.
    pub(super) angle: Angle,
}

impl EnemyState {
    /// An enemy that hunts from the start. [`World::spawn`](super::world::World::spawn) gives it its id and health.
    pub(super) fn new(breed: Breed, pos: Vec2) -> Self {
        let pos = SPACE.wrap(pos);
        Self {
            id: 0,
            breed,
            tactic: Tactic::Hunt,
            timer: 0,
            pos,
            vel: Vec2::ZERO,
            heading: Angle::ZERO,
            health: 1,
            full_health: 1,
            reload: 0,
            post: pos,
            squad: 0,
            mount: None,
            parts: 0,
            has_retreated: false,
            is_reinforcement: false,
            hit_by: Seat(0),
        }
    }

    pub(super) fn patrolling(self) -> Self {
        Self { tactic: Tactic::Patrol, ..self }
    }

    pub(super) fn arriving(self) -> Self {
        Self { tactic: Tactic::Arrive, timer: ARRIVAL_TICKS, ..self }
    }

    pub(super) fn switch_to(&mut self, tactic: Tactic, ticks: u16) {
        (self.tactic, self.timer) = (tactic, ticks);
    }

    /// Makes a patrol start to hunt.
    pub(super) fn alert(&mut self) {
        if self.tactic == Tactic::Patrol {
            self.switch_to(Tactic::Hunt, 0);
        }
    }

    pub(super) fn traits(&self) -> Traits {
        breeds::traits(self.breed)
    }

    pub(super) fn radius(&self) -> i32 {
        self.breed.radius().0
    }

    /// Whether it can hit and be hit.
    pub(super) fn is_present(&self) -> bool {
        self.tactic != Tactic::Arrive && self.health > 0
    }

    /// Whether its edge is within `reach` of a point.
    pub(super) fn is_within(&self, reach: i32, point: Vec2) -> bool {
        SPACE.offset(point, self.pos).is_shorter_than(reach + self.radius())
    }

    pub(super) fn is_shielded(&self) -> bool {
        self.parts > 0 || (self.breed == Breed::Warden && self.tactic != Tactic::WindUp)
    }

    /// Whether its shield stops a shot that is at `point`.
    pub(super) fn blocks(&self, point: Vec2) -> bool {
        let off_front = (Angle::of(SPACE.offset(self.pos, point)) - self.heading).signed().abs();
        self.is_shielded() && (self.parts > 0 || off_front <= SHIELD_ANGLE.signed())
    }

    /// A phantom takes half of its reload to cloak again after it has fired, and cannot while it is hurt.
    pub(super) fn is_cloaked(&self) -> bool {
        self.breed == Breed::Phantom
            && matches!(self.tactic, Tactic::Patrol | Tactic::Hunt)
            && self.reload <= self.traits().weapon.reload / 2
            && self.health == self.full_health
    }

    /// Moves a part to its place on the rim of `host`.
    pub(super) fn follow(&mut self, host: &Self, mount: Mount) {
        let pos = SPACE.wrap(host.pos + (host.heading + mount.angle).vector(host.radius() + px(10)));
        (self.vel, self.pos) = (SPACE.offset(self.pos, pos).capped(px(16)), pos);
    }
}
