//! What a viewer sees: everything public, and the cards of the viewer's own seat.

use serde::{Deserialize, Serialize};

use super::{
    card::{Card, Stance},
    constants::SLOTS,
    moves::Plan,
};
use crate::Seat;

/// What both fighters are doing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// The fighters are changing their decks before a bout.
    #[default]
    Draft,
    /// The fighters are placing cards in their slots.
    Plan,
    /// The match has ended.
    Over,
}

/// A match as one viewer sees it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// What both fighters are doing.
    pub phase: Phase,
    /// The number of the bout, from 1.
    pub bout: u8,
    /// The number of the turn in this bout, from 1. It is 0 during the draft.
    pub turn: u8,
    /// How many bouts a fighter must win to win the match.
    pub wins_needed: u8,
    /// The health that a bout starts with.
    pub full_health: u8,
    /// What everyone can see of each seat.
    pub fighters: [Public; 2],
    /// What only the viewer can see of their own seat. A spectator has `None`.
    pub own: Option<Private>,
}

/// A fighter on the track.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// How many cells the fighter is from their own end of the track.
    pub advance: u8,
    /// How the fighter stands.
    pub stance: Stance,
    /// The fighter's health. They lose the bout when it reaches 0.
    pub health: u8,
}

/// What everyone can see of a seat.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Public {
    /// The fighter's position, stance and health.
    pub body: Body,
    /// How many bouts the seat has won.
    pub wins: u8,
    /// Whether it has finished its draft or plan.
    pub committed: bool,
    /// For how many more turns it loses 1 health.
    pub burn: u8,
    /// For how many more turns it gains 1 health.
    pub mend: u8,
    /// The number of cards in its deck.
    pub deck: u8,
    /// The number of cards in its hand, counting those that it has placed in secret.
    pub hand: u8,
    /// The number of cards in its discard pile.
    pub discard: u8,
    /// The number of its cards that are out for the rest of the bout.
    pub removed: u8,
    /// The cards beyond the starter deck that it has been seen to play.
    pub shown: Vec<Card>,
}

/// What only a seat's own player sees.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Private {
    /// The seat.
    pub seat: Seat,
    /// The cards that the seat owns between bouts, sorted.
    pub cards: Vec<Card>,
    /// In a draft: each card on offer, and whether it is picked.
    pub offers: Vec<(Card, bool)>,
    /// In a draft: the card to be removed.
    pub cut: Option<Card>,
    /// The cards in hand that have not been placed.
    pub hand: Vec<Card>,
    /// The plan so far.
    pub slots: Plan,
    /// The fighter's stance before each slot and after the last, if the rival does nothing.
    pub preview: [Stance; SLOTS + 1],
}
