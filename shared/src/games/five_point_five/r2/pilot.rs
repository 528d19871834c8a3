//! What a seat keeps from round to round.

use serde::{Deserialize, Serialize};

use super::tuning::perk;
use crate::{
    Rng,
    game::{Controls, Presence},
    games::five_point_five::Perk,
};

pub(super) const PERKS: [Perk; 6] =
    [Perk::QuickDash, Perk::Plating, Perk::Magnet, Perk::TailGun, Perk::Leech, Perk::Ram];

/// A seat's controls, perks and tallies.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pilot {
    pub(super) presence: Presence,
    /// If its player has left, how many left before them.
    pub(super) left_after: u8,
    pub(super) controls: Controls,
    /// How many shots the seat has fired. The count wraps, since it only tells one shot from another.
    pub(super) shots: u16,
    pub(super) perks: Vec<Perk>,
    /// The perks from which it may pick now.
    pub(super) offer: Option<[Perk; 3]>,
    pub(super) wins: u8,
    pub(super) score: u32,
    pub(super) kills: u16,
    pub(super) rocks: u16,
    pub(super) parries: u16,
}

/// What a seat gets credit for.
#[derive(Clone, Copy)]
pub(super) enum ScoreReason {
    Chip,
    Rock,
    Shove,
    Parry,
    Kill,
}

impl Pilot {
    pub(super) fn has_left(&self) -> bool {
        self.presence == Presence::Left
    }

    pub(super) fn has(&self, perk: Perk) -> bool {
        self.perks.contains(&perk)
    }

    /// Offers three perks that the seat lacks, unless it has all that it may.
    pub(super) fn offer_perks(&mut self, mut rng: Rng) {
        let mut lacking = PERKS.to_vec();
        rng.shuffle(&mut lacking);
        lacking.retain(|&perk| !self.has(perk));
        self.offer = lacking.first_chunk().copied().filter(|_| self.perks.len() < perk::MOST);
    }

    /// Awards points. A seat earns none while a bot stands in for its player.
    pub(super) fn credit(&mut self, reason: ScoreReason, points: u32) {
        if self.presence != Presence::Here {
            return;
        }
        self.score = self.score.saturating_add(points);
        let tally = match reason {
            ScoreReason::Rock => &mut self.rocks,
            ScoreReason::Parry => &mut self.parries,
            ScoreReason::Kill => &mut self.kills,
            ScoreReason::Chip | ScoreReason::Shove => return,
        };
        *tally = tally.saturating_add(1);
    }
}
