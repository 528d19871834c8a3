//! The ghost: a runner from a replay, shown beside the players.

use seedcade_shared::{
    Seat, Tick,
    games::runner::{Runner, View},
    replay::Playback,
};

use crate::roster::Name;

/// A replay that is played in step with the live race.
pub(super) struct GhostPlayback {
    pub(super) playback: Playback,
    /// The tick at which the replay's own countdown ends.
    pub(super) start: Tick,
    pub(super) seat: Seat,
    pub(super) name: Name,
}

impl GhostPlayback {
    pub(super) fn runner_at(&mut self, ticks: u32) -> Option<(Runner, &Name)> {
        self.playback.run_to(self.start + ticks).ok()?;
        Some((self.playback.view::<View>()?.runners.get(self.seat.index())?.clone(), &self.name))
    }
}
