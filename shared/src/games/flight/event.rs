//! The events of Sector 7G and Hoshi.

use serde::Serialize;

use super::{
    breed::Breed,
    equipment::{Power, Upgrade},
};
use crate::{
    Seat,
    game::GameEvent,
    math::{Length, Vec2, float::plain},
};

/// Something that happened in a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are as in `View`")]
pub enum Event {
    /// A ship fired.
    Fired { seat: Seat },
    /// An enemy fired.
    EnemyFired { enemy: u8 },
    /// A shot struck an enemy that survived it.
    Struck {
        enemy: u8,
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A ship destroyed an enemy.
    Killed {
        seat: Seat,
        enemy: u8,
        breed: Breed,
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        points: u32,
    },
    /// A ship collected a node.
    Collected { seat: Seat, node: u8, points: u32 },
    /// A ship was hit, and lost energy.
    Hit { seat: Seat },
    /// A ship was hit with no energy left.
    Destroyed { seat: Seat },
    /// A level is cleared, and destroyed ships are back.
    Cleared { level: u16, points: u32 },
    /// A level began. Revision 1 has none of the events from here on.
    Began { level: u16 },
    /// The level's clock ran out.
    Overtime,
    /// Enemies began to arrive.
    Arriving,
    /// An enemy's shield stopped a shot.
    Blocked {
        enemy: u8,
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// An enemy blew up, and hurt whatever was within `radius`.
    Blast {
        enemy: u8,
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        #[serde(serialize_with = "plain")]
        radius: Length,
    },
    /// A station or a mothership lost its last part, and its shield with it.
    Exposed { enemy: u8 },
    /// A mender gave health to an enemy.
    Mended { enemy: u8, by: u8 },
    /// The alarm went up.
    AlarmRaised { alarm: u8 },
    /// Enough nodes have been taken to open the gate.
    GateOpened,
    /// A ship shifted its power.
    Shifted { seat: Seat, power: Power },
    /// A ship got an upgrade.
    Upgraded { seat: Seat, upgrade: Upgrade },
    /// A ship's multiplier rose.
    Multiplied { seat: Seat, times: u8 },
}

impl GameEvent for Event {
    fn key(&self) -> u64 {
        let (kind, which) = match *self {
            Self::Fired { seat } => (0, seat.0),
            Self::EnemyFired { enemy } => (1, enemy),
            Self::Struck { enemy, .. } => (2, enemy),
            Self::Killed { enemy, .. } => (3, enemy),
            Self::Collected { node, .. } => (4, node),
            Self::Hit { seat } => (5, seat.0),
            Self::Destroyed { seat } => (6, seat.0),
            Self::Cleared { .. } => (7, 0),
            Self::Began { .. } => (8, 0),
            Self::Overtime => (9, 0),
            Self::Arriving => (10, 0),
            Self::Blocked { enemy, .. } => (11, enemy),
            Self::Blast { enemy, .. } => (12, enemy),
            Self::Exposed { enemy } => (13, enemy),
            Self::Mended { enemy, .. } => (14, enemy),
            Self::AlarmRaised { alarm } => (15, alarm),
            Self::GateOpened => (16, 0),
            Self::Shifted { seat, .. } => (17, seat.0),
            Self::Upgraded { seat, .. } => (18, seat.0),
            Self::Multiplied { seat, .. } => (19, seat.0),
        };
        kind << 8 | u64::from(which)
    }

    fn needs_confirming(&self) -> bool {
        matches!(self, Self::Destroyed { .. } | Self::Cleared { .. })
    }

    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(*self)
    }
}
