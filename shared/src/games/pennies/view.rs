//! What both revisions have in common: the moves, the view and the events.

use serde::{Deserialize, Serialize};

use crate::{Millis, Rng, Seat, game::GameEvent};

pub(crate) const ID: &str = "pennies";
pub(crate) const TURN_MS: Millis = 90_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    Heads,
    Tails,
}

impl Side {
    pub(super) fn random(rng: &mut Rng) -> Self {
        if rng.chance(50) { Self::Heads } else { Self::Tails }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    pub(crate) own: Option<Side>,
    pub(crate) points: [u8; 2],
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Chose(Seat, Side),
    Shown([Side; 2]),
}

impl GameEvent for Event {
    fn key(&self) -> u64 {
        0
    }

    fn needs_confirming(&self) -> bool {
        true
    }

    fn seen_by(&self, viewer: Option<Seat>) -> Option<Self> {
        match self {
            Self::Chose(seat, _) if viewer != Some(*seat) => None,
            _ => Some(self.clone()),
        }
    }
}
