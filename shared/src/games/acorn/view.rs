//! What everyone sees, which is all but the faces of the cards, and what they can do.

use serde::{Deserialize, Serialize};

use super::ROW;
use crate::{Seat, game::public_and_confirmed};

/// What a squirrel can do on its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Turns a card of the row face up, counting from 0.
    Flip(u8),
    /// Saves this turn's acorns, and ends the turn.
    Keep,
}

/// A match between two moves.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// Whose turn it is; nobody's once the match is over.
    pub mover: Option<Seat>,
    /// Each seat's saved acorns.
    pub saved: [u8; 2],
    /// The acorns of this turn, which a zero would take.
    pub at_risk: u8,
    /// The worth of each card that is face up.
    pub row: [Option<u8>; ROW],
    /// How many cards worth 0, 1 and 2 have not been flipped in this turn.
    pub unseen: [u8; 3],
    /// Once the match is over, unless it is a tie.
    pub winner: Option<Seat>,
}

impl View {
    /// What `seat` may do.
    pub fn legal(&self, seat: Seat) -> Vec<Move> {
        let flips = (0..).zip(self.row).filter(|(_, card)| card.is_none()).map(|(card, _)| Move::Flip(card));
        flips.chain((self.at_risk > 0).then_some(Move::Keep)).filter(|_| self.mover == Some(seat)).collect()
    }
}

/// Something that happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are as in `Move` and `View`")]
pub enum Event {
    /// A card has been turned over.
    Flipped { seat: Seat, card: u8, acorns: u8 },
    /// The row was cleared, and four more cards lie face down.
    NewRow,
    /// A zero has taken this turn's acorns.
    Lost { seat: Seat, acorns: u8 },
    /// This turn's acorns are safe. A timeout keeps them too, even if there are none.
    Kept { seat: Seat, acorns: u8, saved: u8 },
    /// The deck is shuffled, and a row dealt.
    TurnBegan { seat: Seat },
    /// The match is over.
    Ended { winner: Option<Seat> },
}

public_and_confirmed!(Event);
