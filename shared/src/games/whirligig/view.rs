//! What everyone sees, which is everything, and what a seat can do.

use serde::{Deserialize, Serialize};

use super::{Aim, Item, Projectile, Shot, Sky, Tank};
use crate::{
    Seat,
    game::GameEvent,
    math::{Vec2, float::plain},
};

/// What a seat can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Ends the turn with a shot.
    Fire(Aim),
    /// Shows the others where the barrel points.
    Aim(Aim),
    /// Buys one.
    Buy(Item),
    /// Leaves the shop.
    Done,
}

/// A part of a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// The mover is to fire.
    Aiming,
    /// The mover's shot flies, and tanks fall.
    Flight,
    /// The round has been decided.
    RoundOver,
    /// Everyone buys at once.
    Shop,
    /// The last round has been played.
    Over,
}

/// A match at one tick.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// Where the round stands.
    pub phase: Phase,
    /// Until the turn, the pause or the shop ends.
    pub ticks_left: u32,
    /// From 1.
    pub round: u8,
    /// How many rounds the match has.
    pub rounds: u8,
    /// Turns until health decides the round.
    pub turns_left: u8,
    /// Whether the mover may also buy during a round.
    pub is_shop_always_open: bool,
    /// Whose turn it is, or last was.
    pub mover: Seat,
    /// Of the last round, unless it was drawn.
    pub winner: Option<Seat>,
    /// The terrain.
    pub sky: Sky,
    /// One per seat.
    pub tanks: Vec<Tank>,
    /// Those in flight.
    pub shots: Vec<Shot>,
}

impl View {
    /// Whether a move is awaited from `seat`.
    pub fn awaits(&self, seat: Seat) -> bool {
        match self.phase {
            Phase::Aiming => seat == self.mover,
            Phase::Shop => self.tanks.get(seat.index()).is_some_and(|tank| tank.is_shopping),
            _ => false,
        }
    }
}

/// Something that happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "`shot` is a `Shot`'s id, and the rest are as in `View`")]
pub enum Event {
    /// New planets have been placed.
    RoundBegan { round: u8 },
    /// A seat is to fire.
    TurnBegan { seat: Seat },
    /// It did not in time.
    TimedOut { seat: Seat },
    /// A shot has left the barrel.
    Fired { seat: Seat },
    /// A shot has become several.
    Split {
        shot: u8,
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A shot has left the ground again.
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
    /// Everyone may buy.
    ShopOpened,
    /// A seat has bought one.
    Bought { seat: Seat, item: Item },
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

    /// Nothing that anyone does can change a flight, so only that is shown ahead of the server.
    fn needs_confirming(&self) -> bool {
        self.key() == 0 && !matches!(self, Self::Fired { .. })
    }

    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(*self)
    }
}
