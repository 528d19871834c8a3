//! Matches between bots.

use super::{file::Replay, headless::Headless};
use crate::{
    Arcade, Refusal, Tick,
    game::{BotLevel, Setup},
};

/// A match between bots, stepped by the caller. The same setup and levels give the same match.
///
/// [`Headless`] can also leave seats to the caller.
pub struct Exhibition(Headless);

impl Exhibition {
    pub(crate) fn new_in(arcade: &Arcade, setup: Setup, levels: &[BotLevel]) -> Result<Self, Refusal> {
        Headless::new(arcade, setup, &Vec::from_iter(levels.iter().copied().map(Some))).map(Self)
    }

    /// Plays one tick, and says whether the match goes on.
    pub fn step(&mut self) -> bool {
        self.0.step()
    }

    /// The current tick.
    pub fn tick(&self) -> Tick {
        self.0.tick()
    }

    /// What happened in the last step. Empty unless `E` is the game's event type.
    pub fn events<E: 'static>(&self) -> Vec<E> {
        self.0.events()
    }

    /// What a spectator sees, if `V` is the game's view type.
    pub fn view<V: 'static>(&self) -> Option<V> {
        self.0.sim().view_as(None)
    }

    /// The size of a snapshot of the match as it is now.
    pub fn snapshot_len(&self) -> usize {
        self.0.sim().snapshot().len()
    }

    /// Plays what is left of the match.
    pub fn finish(self) -> Replay {
        self.0.finish()
    }
}
