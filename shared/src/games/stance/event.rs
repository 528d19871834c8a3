//! The events of Stance.

use serde::{Deserialize, Serialize};

use super::{
    card::{Card, Stance},
    moves::Plan,
    view::Body,
};
use crate::{Seat, game::GameEvent};

/// Something that happened in a match. No event holds a secret.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are as in `View`")]
pub enum Event {
    /// Both fighters finished their drafts, and a bout began.
    BoutBegan { bout: u8, bodies: [Body; 2] },
    /// A seat's deck ran out, and its discards were shuffled into a new one.
    Shuffled { seat: Seat },
    /// At the start of a turn, a fighter has gained 1 health.
    Mended { seat: Seat },
    /// Both fighters stood up and drew new hands.
    TurnBegan { turn: u8, bodies: [Body; 2] },
    /// Both fighters committed, so their plans are now public.
    Revealed { plans: [Plan; 2] },
    /// One card of a slot acted, or both acted at once. `bodies` shows the fighters afterwards.
    Acted { slot: u8, deeds: [Option<Deed>; 2], bodies: [Body; 2] },
    /// At the end of a turn, a fighter has lost 1 health.
    Burned { seat: Seat },
    /// A bout ended. It has no winner if both fighters have the same health.
    BoutEnded { winner: Option<Seat> },
}

impl GameEvent for Event {
    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(*self)
    }
}

/// A card that was played, and its outcome.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deed {
    /// The card.
    pub card: Card,
    /// What the card did.
    pub outcome: Outcome,
}

/// What a card did when its slot was played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The card was skipped, because its user was in this stance.
    Skipped(Stance),
    /// The card is not an attack, and it took effect.
    Done,
    /// The rival was out of reach.
    TooFar,
    /// The attack missed, because the rival was in this stance.
    Missed(Stance),
    /// The rival's guard absorbed all the damage.
    Blocked,
    /// The attack did this much damage.
    Hit(u8),
}
