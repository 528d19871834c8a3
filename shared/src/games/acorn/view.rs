//! What everyone sees: all of the match except the cards that are face down.

use serde::{Deserialize, Serialize};

use super::{constants::ROW, moves::Move};
use crate::Seat;

/// A match between two moves.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// The seat whose turn it is, or `None` once the match is over.
    pub mover: Option<Seat>,
    /// Each seat's saved acorns.
    pub saved: [u8; 2],
    /// The acorns of this turn, which a zero would take.
    pub at_risk: u8,
    /// The worth of each card in the row, or `None` for a card that is face down.
    pub row: [Option<u8>; ROW],
    /// How many cards worth 0, 1 and 2 have not been flipped in this turn.
    pub unseen: [u8; 3],
    /// The winner, once the match is over. A tie has none.
    pub winner: Option<Seat>,
}

impl View {
    /// The moves that `seat` may make now.
    pub fn legal(&self, seat: Seat) -> Vec<Move> {
        let flips = (0..).zip(self.row).filter(|(_, card)| card.is_none()).map(|(card, _)| Move::Flip(card));
        flips.chain((self.at_risk > 0).then_some(Move::Keep)).filter(|_| self.mover == Some(seat)).collect()
    }
}
