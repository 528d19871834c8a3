//! The ghost: a runner from a replay, shown beside the players.

use seedcade_shared::{
    Seat, Tick,
    games::runner::{Runner, View},
    replay::Playback,
};

use crate::roster::Name;

/// A replay that is played in step with the live race.
pub(super) struct GhostPlayback {
    playback: Playback,
    /// The tick at which the replay's own race starts.
    start: Tick,
    seat: Seat,
    name: Name,
}

impl GhostPlayback {
    /// Skips the countdown, or the wait for the first flap. It is `None` if the race never started.
    pub(super) fn new(mut playback: Playback, seat: Seat, name: Name) -> Option<Self> {
        loop {
            let start = playback.tick();
            playback.step::<()>().ok()?;
            match playback.view::<View>()?.ticks {
                0 if playback.tick() == start => return None,
                0 => {}
                _ => return Some(Self { playback, start, seat, name }),
            }
        }
    }

    pub(super) fn runner_at(&mut self, ticks: u32) -> Option<(Runner, &Name)> {
        self.playback.run_to(self.start + ticks).ok()?;
        Some((self.playback.view::<View>()?.runners.get(self.seat.index())?.clone(), &self.name))
    }
}
