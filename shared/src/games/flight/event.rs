//! The events of Sector 7G and Hoshi.

use serde::Serialize;

use super::view::Breed;
use crate::{
    Seat,
    game::GameEvent,
    math::{Vec2, float::plain},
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
