//! The kinds of enemy, and how each moves.

use seedcade_shared::math::{Angle, Vec2, px, px_per_s};
use serde::{Deserialize, Serialize};

use crate::kept_inside;

/// A new enemy is only a warning for this many ticks.
pub const WARP_TICKS: u32 = 70;
const TICKS_BETWEEN_BOLTS: u32 = 130;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Follows the nearest ship.
    Drone,
    /// Flies straight, and bounces off the walls.
    Dart,
    /// Is slow and tough, and bursts into mites.
    Nest,
    /// Is small and quick.
    Mite,
    /// Drifts, and fires bolts.
    Turret,
    /// Cannot be shot, and ends at a wall.
    Bolt,
}

impl Kind {
    pub fn radius(self) -> i32 {
        px(self.numbers().0)
    }

    /// How many hits destroy it.
    pub fn armour(self) -> u32 {
        self.numbers().2
    }

    pub(crate) fn points(self) -> u32 {
        self.numbers().3
    }

    fn speed(self) -> i32 {
        px_per_s(self.numbers().1)
    }

    /// Its radius in pixels, its speed in pixels a second, its armour and its points.
    fn numbers(self) -> (i32, i32, u32, u32) {
        match self {
            Self::Drone => (13, 125, 1, 10),
            Self::Dart => (12, 190, 1, 15),
            Self::Nest => (24, 55, 8, 50),
            Self::Mite => (8, 205, 1, 5),
            Self::Turret => (18, 30, 6, 80),
            Self::Bolt => (6, 210, 0, 0),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Enemy {
    pub id: u32,
    pub kind: Kind,
    pub at: Vec2,
    pub velocity: Vec2,
    pub hits: u32,
    /// The ticks until it is real.
    pub warp: u32,
}

impl Enemy {
    /// It gets its id when it joins the match.
    pub(crate) fn new(kind: Kind, at: Vec2, heading: Angle, warp: u32) -> Self {
        let (at, velocity) = (kept_inside(at, kind.radius()), heading.vector(kind.speed()));
        Self { id: 0, kind, at, velocity, hits: 0, warp }
    }

    pub fn can_be_shot(&self) -> bool {
        self.warp == 0 && self.hits < self.kind.armour()
    }

    /// Moves for one tick, and returns whether it is still in the arena.
    pub(crate) fn advance(&mut self, target: Option<Vec2>) -> bool {
        if self.warp > 0 {
            self.warp -= 1;
            return true;
        }
        if let (Kind::Drone | Kind::Nest | Kind::Mite, Some(target)) = (self.kind, target) {
            // Each leans its own way, or a crowd would shrink to a single dot.
            let lean = Angle::degrees((self.id % 5) as i32 * 16 - 32);
            let wanted = lean.rotate((target - self.at).with_length(self.kind.speed()));
            self.velocity += (wanted - self.velocity).scaled(1, 20);
        }
        let free = self.at + self.velocity;
        self.at = kept_inside(free, self.kind.radius());
        self.velocity.x *= if self.at.x == free.x { 1 } else { -1 };
        self.velocity.y *= if self.at.y == free.y { 1 } else { -1 };
        self.kind != Kind::Bolt || self.at == free
    }

    /// The bolt that it fires in this tick, if any.
    pub(crate) fn bolt(&self, tick: u32, target: Vec2) -> Option<Self> {
        let is_due = tick % TICKS_BETWEEN_BOLTS == self.id.wrapping_mul(37) % TICKS_BETWEEN_BOLTS;
        let fires = self.kind == Kind::Turret && self.warp == 0 && is_due;
        fires.then(|| Self::new(Kind::Bolt, self.at, Angle::of(target - self.at), 0))
    }

    /// What comes out of it when it is destroyed.
    pub(crate) fn brood(&self) -> impl Iterator<Item = Self> {
        let mites = if self.kind == Kind::Nest { 5 } else { 0 };
        (0..mites).map(move |nth| Self::new(Kind::Mite, self.at, Angle::turns(nth, mites), 0))
    }
}
