//! What a seat keeps from round to round.

use serde::{Deserialize, Serialize};

use crate::game::{Controls, Presence};

/// A seat's controls and tallies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pilot {
    pub(super) presence: Presence,
    pub(super) controls: Controls,
    /// How many shots the seat has fired. The count wraps, since it only tells one shot from another.
    pub(super) shots: u16,
    pub(super) wins: u8,
    pub(super) score: u32,
    /// How many rivals the seat has destroyed.
    pub(super) kills: u16,
    /// How many rocks the seat has broken.
    pub(super) rocks: u16,
}

/// What a seat earned points for.
pub(super) enum ScoreReason {
    Rock,
    Shove,
    Kill,
}

impl Pilot {
    pub(super) fn has_left(&self) -> bool {
        self.presence == Presence::Left
    }

    /// Awards points. A seat earns none while a bot stands in for its player.
    pub(super) fn credit(&mut self, reason: ScoreReason, points: u32) {
        if self.presence != Presence::Here {
            return;
        }
        self.score = self.score.saturating_add(points);
        match reason {
            ScoreReason::Rock => self.rocks = self.rocks.saturating_add(1),
            ScoreReason::Kill => self.kills = self.kills.saturating_add(1),
            ScoreReason::Shove => {}
        }
    }
}
