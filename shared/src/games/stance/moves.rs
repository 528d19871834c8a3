//! The moves of Stance, and the plan that they build.

use serde::{Deserialize, Serialize};

use super::{card::Card, constants::SLOTS};

/// The card in each slot.
pub type Plan = [Option<Card>; SLOTS];

/// One action in a draft or a plan. Other players learn only of `Commit`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Ends this seat's draft or plan.
    Commit,
    /// Takes a card on offer.
    Pick(Card),
    /// Puts back a card that was picked.
    Unpick(Card),
    /// Chooses a card to remove from the deck, replacing any earlier choice.
    Cut(Card),
    /// Cancels the removal of a card.
    Uncut,
    /// Moves a card from the hand to an empty slot.
    Place {
        /// The card to place.
        card: Card,
        /// The slot to place it in, from 0.
        slot: u8,
    },
    /// Moves a slot's card back to the hand.
    TakeBack(u8),
}
