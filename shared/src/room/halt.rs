//! A match that stands still with people in its room: after a restart, when a run's link drops, or on request.

use crate::{Millis, Seat};

/// Longer than a client waits between two tries to reconnect.
const WAIT_FOR_THE_REST: Millis = 10_000;
const COUNTDOWN: Millis = 3000;

#[derive(Default)]
pub(super) struct Halt {
    pub(super) since: Millis,
    /// Those who were playing when the server stopped, and are not back yet.
    pub(super) awaited: Vec<Seat>,
    /// The player asked for it, so only they can end it.
    pub(super) is_wanted: bool,
    pub(super) ends_at: Option<Millis>,
}

impl Halt {
    pub(super) fn count_down(&mut self, now: Millis) {
        if !self.is_wanted {
            let end = now + if self.awaited.is_empty() { COUNTDOWN } else { WAIT_FOR_THE_REST };
            self.ends_at = Some(self.ends_at.map_or(end, |planned| planned.min(end)));
        }
    }
}
