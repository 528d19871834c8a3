//! A replay being played again.

use std::iter::Peekable;

use super::{Replay, ReplayError};
use crate::{
    Tick,
    game::Sim,
    games,
    log::{self, Entries, Entry},
};

/// A position in a [`Replay`], which only moves forward.
pub struct Playback {
    pub(super) sim: Box<dyn Sim>,
    entries: Peekable<Entries<Vec<u8>>>,
    end: Tick,
}

impl Playback {
    pub(super) fn new(replay: &Replay) -> Result<Self, ReplayError> {
        let sim = games::listing(&replay.setup.game)?.start(&replay.setup)?;
        let entries = log::entries(replay.log.clone(), Tick(0));
        Ok(Self { sim, entries: entries.peekable(), end: replay.ticks })
    }

    /// Plays on to `tick`. At the replay's last tick or beyond, it plays all that is left.
    pub fn run_to(&mut self, tick: Tick) -> Result<(), ReplayError> {
        let is_due = |entry: &Entry| entry.tick < tick || tick >= self.end;
        while let Some(entry) = self.entries.next_if(|entry| entry.as_ref().map_or(true, is_due)) {
            let entry = entry.map_err(|_| ReplayError::Damaged)?;
            self.sim.run_to(entry.tick);
            self.sim.apply(entry.seat, &entry.action)?;
            self.sim.clear_events();
        }
        self.sim.run_to(tick.min(self.end));
        self.sim.clear_events();
        Ok(())
    }

    /// What a spectator saw at this point, if `V` is the game's view type.
    pub fn view<V: 'static>(&self) -> Option<V> {
        self.sim.view_as(None)
    }
}
