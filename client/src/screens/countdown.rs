//! Counts down to the start that a lobby message announced.

use seedcade_shared::{Millis, protocol::Lobby};

/// The wait as last announced, and when it ends on this device's clock.
#[derive(Default)]
pub(super) struct Countdown(Option<(u32, Millis)>);

impl Countdown {
    pub(super) fn follow(&mut self, lobby: &Lobby, now: Millis) {
        if lobby.starts_in_ms != self.0.map(|(announced, _)| announced) {
            self.0 = lobby.starts_in_ms.map(|wait| (wait, now + Millis::from(wait)));
        }
    }

    pub(super) fn seconds_left(&self, now: Millis) -> Option<u64> {
        self.0.map(|(_, end)| end.saturating_sub(now).div_ceil(1000).max(1))
    }
}
