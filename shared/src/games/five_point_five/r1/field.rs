//! The rocks of a round, and the list of splits from which they can be rebuilt.

use serde::{Deserialize, Serialize};

use super::{
    rock::{LevelSeed, RockState},
    tuning::{FIELD, RockTuning},
};
use crate::{
    codec::Malformed,
    games::five_point_five::{RockId, RockSize, body::MovingBody, constants::ARENA},
    math::Moment,
};

/// Every split in a round so far. Replaying them on the round's first rocks gives the present rocks.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct SplitHistory {
    splits: Vec<RockSplit>,
    ticks_since_split: u16,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct RockSplit {
    rock: RockId,
    ticks_since_previous: u16,
}

/// The rocks of a round.
#[derive(Clone)]
pub(super) struct RockField {
    seed: LevelSeed,
    /// The rocks, sorted by id.
    pub(super) rocks: Vec<RockState>,
    history: SplitHistory,
}

impl RockField {
    pub(super) fn new(rocks: Vec<RockState>, seed: LevelSeed) -> Self {
        Self { seed, rocks, history: SplitHistory::default() }
    }

    pub(super) fn history(&self) -> &SplitHistory {
        &self.history
    }

    /// Repeats the drifts and splits of `history` on a new field.
    pub(super) fn replay(&mut self, history: &SplitHistory) -> Result<(), Malformed> {
        for split in &history.splits {
            self.drift(split.ticks_since_previous);
            self.split(split.rock).ok_or(Malformed::Invalid)?;
        }
        self.drift(history.ticks_since_split);
        Ok(())
    }

    pub(super) fn drift(&mut self, ticks: u16) {
        self.history.ticks_since_split = self.history.ticks_since_split.saturating_add(ticks);
        for rock in &mut self.rocks {
            rock.drift(ticks);
        }
    }

    /// Replaces a rock with its children and returns it. Returns `None` if the rock is already gone.
    pub(super) fn split(&mut self, id: RockId) -> Option<RockState> {
        let index = self.rocks.binary_search_by_key(&id, |rock| rock.id).ok()?;
        let rock = self.rocks[index];
        self.rocks.splice(index..=index, rock.children(self.seed));
        let ticks_since_previous = std::mem::take(&mut self.history.ticks_since_split);
        self.history.splits.push(RockSplit { rock: id, ticks_since_previous });
        Some(rock)
    }

    /// The rocks that a circle touches in the coming tick, and when.
    pub(super) fn in_path_of(
        &self,
        body: MovingBody,
        radius: i32,
    ) -> impl Iterator<Item = (Moment, &RockState)> {
        // One distance bound serves every rock, so ruling out a far rock takes only a few instructions.
        let widest = RockTuning::of(RockSize::Large).radius.1;
        let bound = radius + widest + body.vel.longer_axis() + FIELD.top_speed;
        self.rocks
            .iter()
            .filter(move |rock| ARENA.are_near(body.pos, rock.body.pos, bound))
            .filter_map(move |rock| Some((body.meets(rock.body, radius + rock.radius)?, rock)))
    }
}
