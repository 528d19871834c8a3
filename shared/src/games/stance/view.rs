//! What a viewer sees, and what a fighter can do.

use serde::{Deserialize, Serialize};

use super::{Body, Card, Deed, Plan, SLOTS, Stance, fighter::Fighter};
use crate::{Seat, game::public_and_confirmed};

/// A step of a draft or a plan. Nobody else learns of any but `Commit`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Ends this seat's draft or plan.
    Commit,
    /// Takes a card on offer.
    Pick(Card),
    /// Puts it back.
    Unpick(Card),
    /// Removes a card from the deck, in place of any other that was to go.
    Cut(Card),
    /// Removes none after all.
    Uncut,
    /// Moves a card from the hand to an empty slot.
    Place {
        /// Which.
        card: Card,
        /// From 0.
        slot: u8,
    },
    /// Moves a slot's card back to the hand.
    TakeBack(u8),
}

/// What both fighters are doing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Changing their decks.
    #[default]
    Draft,
    /// Placing cards.
    Plan,
    /// Nothing more.
    Over,
}

/// A match as one viewer sees it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// What both are doing.
    pub phase: Phase,
    /// From 1.
    pub bout: u8,
    /// From 1 in each bout, and 0 in its draft.
    pub turn: u8,
    /// The bouts that take the match.
    pub wins_needed: u8,
    /// The health that a bout starts with.
    pub full_health: u8,
    /// What all can see of each seat.
    pub fighters: [Public; 2],
    /// None for a spectator.
    pub own: Option<Private>,
}

/// What all can see of a seat.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Public {
    /// Its place, stance and health.
    pub body: Body,
    /// Bouts won.
    pub wins: u8,
    /// Whether it has finished its draft or plan.
    pub committed: bool,
    /// For how many more turns it loses 1 health.
    pub burn: u8,
    /// For how many more turns it gains 1 health.
    pub mend: u8,
    /// The number of cards in its deck.
    pub deck: u8,
    /// In its hand, counting those that it has placed in secret.
    pub hand: u8,
    /// In its discard pile.
    pub discard: u8,
    /// Out of this bout.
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
    /// All that it owns between bouts, in order of card.
    pub cards: Vec<Card>,
    /// In a draft: each card on offer, and whether it is picked.
    pub offers: Vec<(Card, bool)>,
    /// In a draft: the card to be removed.
    pub cut: Option<Card>,
    /// Not yet placed.
    pub hand: Vec<Card>,
    /// The plan so far.
    pub slots: Plan,
    /// Its stance as each slot comes and after the last, if the rival does nothing.
    pub preview: [Stance; SLOTS + 1],
}

impl Public {
    pub(super) fn of(fighter: &Fighter, body: Body) -> Self {
        Self {
            body,
            wins: fighter.wins,
            committed: fighter.is_committed,
            burn: fighter.burn,
            mend: fighter.mend,
            deck: fighter.deck.len() as u8,
            hand: (fighter.hand.len() + fighter.slots.iter().flatten().count()) as u8,
            discard: fighter.discard.len() as u8,
            removed: fighter.removed.len() as u8,
            shown: fighter.shown.clone(),
        }
    }
}

impl Private {
    pub(super) fn of(fighter: &Fighter, seat: Seat, stance: Stance) -> Self {
        let mut preview = [stance; SLOTS + 1];
        for (slot, card) in fighter.slots.into_iter().enumerate() {
            let face = card.map(Card::face).filter(|face| face.from.contains(&preview[slot]));
            preview[slot + 1] = face.and_then(|face| face.into).unwrap_or(preview[slot]);
        }
        let (cards, offers, hand) = (fighter.cards.clone(), fighter.offers.clone(), fighter.hand.clone());
        Self { seat, cards, offers, cut: fighter.cut, hand, slots: fighter.slots, preview }
    }
}

/// Something that happened. None holds a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are as in `View`")]
pub enum Event {
    /// Both drafts are done.
    BoutBegan { bout: u8, bodies: [Body; 2] },
    /// A deck ran out, and its discards became the next.
    Shuffled { seat: Seat },
    /// At the start of a turn, a fighter has gained 1 health.
    Mended { seat: Seat },
    /// Both stand again, and have drawn.
    TurnBegan { turn: u8, bodies: [Body; 2] },
    /// Both have committed.
    Revealed { plans: [Plan; 2] },
    /// One card of a slot has acted, or both have traded. `bodies` are as it left them.
    Acted { slot: u8, deeds: [Option<Deed>; 2], bodies: [Body; 2] },
    /// At the end of a turn, a fighter has lost 1 health.
    Burned { seat: Seat },
    /// There is no winner if both have as much health.
    BoutEnded { winner: Option<Seat> },
}

public_and_confirmed!(Event);
