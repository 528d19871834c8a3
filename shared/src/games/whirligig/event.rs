//! The events of Whirligig.

use serde::{Deserialize, Serialize};

use super::weapon::{Item, Projectile};
use crate::{
    Seat,
    game::GameEvent,
    math::{Vec2, float::plain},
};

/// Something that happened in a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "`shot` is a `Shot`'s id, and the rest are as in `View`")]
pub enum Event {
    /// New planets have been placed.
    RoundBegan { round: u8 },
    /// A seat's turn to fire has begun.
    TurnBegan { seat: Seat },
    /// A seat ran out of time, and lost its turn.
    TimedOut { seat: Seat },
    /// A shot has left the barrel.
    Fired { seat: Seat },
    /// A shot has become several.
    Split {
        shot: u8,
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A shot has bounced off the ground.
    Bounced {
        shot: u8,
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A shot has gone off.
    Exploded {
        shot: u8,
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        projectile: Projectile,
    },
    /// A shot has flown for too long, or too far.
    Expired {
        shot: u8,
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A blast or a fall has left a tank with `health`.
    Hurt { seat: Seat, damage: u8, health: u8 },
    /// A tank is out of the round.
    Destroyed { seat: Seat, by: Seat },
    /// The round has been decided.
    RoundOver { winner: Option<Seat> },
    /// The shop has opened.
    ShopOpened,
    /// A seat has bought one of an item.
    Bought { seat: Seat, item: Item },
    /// The round's turns have run out. Revision 1 has none of the events from here on.
    SuddenDeath,
    /// Sudden death has left a tank with `health`, at the end of its turn.
    Burnt { seat: Seat, damage: u8, health: u8 },
    /// A tank's shield has stopped some of a blow.
    Shielded { seat: Seat },
    /// A seat has skipped the rest of the round.
    Skipped { seat: Seat },
}

impl GameEvent for Event {
    fn key(&self) -> u64 {
        let (kind, which) = match *self {
            Self::Split { shot, .. } | Self::Bounced { shot, .. } => (1, shot),
            Self::Exploded { shot, .. } | Self::Expired { shot, .. } => (2, shot),
            Self::Hurt { seat, health, .. } => (3 + u64::from(seat.0), health),
            _ => (0, 0),
        };
        kind << 8 | u64::from(which)
    }

    /// No player can affect a flight, so clients show a flight's events without waiting for the server.
    fn needs_confirming(&self) -> bool {
        self.key() == 0 && !matches!(self, Self::Fired { .. })
    }

    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(*self)
    }
}
