//! The events of Acorn.

use serde::{Deserialize, Serialize};

use crate::{Seat, game::GameEvent};

/// Something that happened in a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are as in `Move` and `View`")]
pub enum Event {
    /// A card has been turned over.
    Flipped { seat: Seat, card: u8, acorns: u8 },
    /// The row was cleared, and four more cards lie face down.
    NewRow,
    /// The seat flipped a zero, and lost this turn's acorns.
    Lost { seat: Seat, acorns: u8 },
    /// The seat saved this turn's acorns. A timeout saves them too, even if there are none.
    Kept { seat: Seat, acorns: u8, saved: u8 },
    /// The deck was shuffled, and a row was dealt for the seat.
    TurnBegan { seat: Seat },
    /// The match is over.
    Ended { winner: Option<Seat> },
}

impl GameEvent for Event {
    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(*self)
    }
}
