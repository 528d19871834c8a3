//! The last few seconds of a mirrored match, kept so that its finish can be shown again.

use std::collections::VecDeque;

use crate::{TICKS_PER_SECOND, Tick, log::LogEntry, sim::Sim};

const SEGMENT_TICKS: u32 = 6 * TICKS_PER_SECOND;

/// A state, and all that was applied after it.
struct Segment {
    start: Box<dyn Sim>,
    entries: Vec<LogEntry>,
}

impl Segment {
    fn from(sim: &dyn Sim) -> Self {
        Self { start: sim.fork(), entries: Vec::new() }
    }
}

pub(super) struct RecentPlay {
    older: Segment,
    newer: Segment,
}

impl RecentPlay {
    pub(super) fn new(sim: &dyn Sim) -> Self {
        Self { older: Segment::from(sim), newer: Segment::from(sim) }
    }

    pub(super) fn push(&mut self, entry: LogEntry) {
        self.newer.entries.push(entry);
    }

    /// Starts a new segment when it is time. `sim` must have had every entry that was pushed.
    pub(super) fn start_segment_if_due(&mut self, sim: &dyn Sim) {
        if sim.tick().since(self.newer.start.tick()) >= SEGMENT_TICKS {
            self.older = std::mem::replace(&mut self.newer, Segment::from(sim));
        }
    }

    pub(super) fn rewind(&self, end: Tick, ticks: u32) -> Rewind {
        let entries = self.older.entries.iter().chain(&self.newer.entries).cloned().collect();
        let mut rewind = Rewind { sim: self.older.start.fork(), entries, end };
        while end.since(rewind.sim.tick()) > ticks && rewind.step::<()>().is_some() {}
        rewind
    }
}

/// A part of a mirrored match that is being played again.
pub struct Rewind {
    sim: Box<dyn Sim>,
    entries: VecDeque<LogEntry>,
    end: Tick,
}

impl Rewind {
    /// Plays one tick, unless the end has come, and gives those of its events that are of type `E`.
    pub fn step<E: 'static>(&mut self) -> Option<Vec<E>> {
        let tick = self.sim.tick();
        if tick >= self.end || self.sim.is_over() {
            return None;
        }
        self.sim.clear_events();
        while let Some(entry) = self.entries.pop_front_if(|entry| entry.tick <= tick) {
            self.sim.apply(entry.seat, &entry.action).ok()?;
        }
        self.sim.run_to(tick + 1);
        Some(self.sim.events_as())
    }

    /// What a spectator saw at this point, if `V` is the game's view type.
    pub fn view<V: 'static>(&self) -> Option<V> {
        self.sim.view_as(None)
    }
}
