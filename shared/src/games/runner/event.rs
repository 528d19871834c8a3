//! The events of Squid Run and Flappy Duck.

use serde::Serialize;

use super::view::Kind;
use crate::{Seat, game::GameEvent};

/// Something that happened in a race.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are as in `Runner` and `Thing`")]
pub enum Event {
    /// A runner jumped or flapped.
    Rose { seat: Seat },
    /// Ink has broken a thing.
    Broke { seat: Seat, thing: u32, points: u32 },
    /// A duck passed through a gap.
    Passed { seat: Seat, score: u32 },
    /// A runner crashed and lost a heart. `hearts` is how many it has left.
    Crashed { seat: Seat, into: Kind, hearts: u8 },
    /// A squid picked a thing up.
    Collected { seat: Seat, thing: u32, kind: Kind, points: u32 },
}

impl GameEvent for Event {
    fn key(&self) -> u64 {
        let (kind, seat, which) = match *self {
            Self::Rose { seat } => (0, seat, 0),
            Self::Broke { seat, thing, .. } => (1, seat, thing),
            Self::Passed { seat, score } => (2, seat, score),
            Self::Crashed { seat, .. } => (3, seat, 0),
            Self::Collected { seat, thing, .. } => (4, seat, thing),
        };
        kind << 40 | u64::from(seat.0) << 32 | u64::from(which)
    }

    fn needs_confirming(&self) -> bool {
        matches!(self, Self::Crashed { .. })
    }

    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(*self)
    }
}
