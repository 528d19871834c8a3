//! The time that a room is told.

use std::{sync::LazyLock, time::Duration};

use seedcade_shared::{Millis, TICKS_PER_SECOND};
use tokio::time::Instant;

/// Half a tick. A real-time match wakes after whole ticks, so one that wakes at the start of a slot once always does.
const SLOT: Duration = Duration::from_nanos(1_000_000_000 / 2 / TICKS_PER_SECOND as u64);

static FIRST_SLOT: LazyLock<Instant> = LazyLock::new(Instant::now);

pub(super) struct RoomClock {
    /// The instant at which it read 0.
    origin: Instant,
}

impl RoomClock {
    pub(super) fn starting_at(origin: Instant) -> Self {
        Self { origin }
    }

    pub(super) fn read(&self, now: Instant) -> Millis {
        now.saturating_duration_since(self.origin).as_millis() as Millis
    }

    /// When it will read `time`, unless that is never.
    pub(super) fn instant_of(&self, time: Millis) -> Option<Instant> {
        self.origin.checked_add(Duration::from_millis(time))
    }

    pub(super) fn leave_out(&mut self, stall: Duration) {
        self.origin += stall;
    }

    /// Jumps ahead by less than a slot, so that `deadline` comes at the start of one. Matches then wake together, with
    /// none of them held back. That saves waking the thread, and their frames for another node share one packet.
    pub(super) fn align(&mut self, deadline: Millis) {
        let since_first =
            self.instant_of(deadline).unwrap_or(*FIRST_SLOT).saturating_duration_since(*FIRST_SLOT);
        self.origin -= Duration::from_nanos((since_first.as_nanos() % SLOT.as_nanos()) as u64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn aligned_clocks_wake_together_and_never_go_back() {
        let start = *FIRST_SLOT + 120 * SLOT;
        for (offset_us, deadline, slot) in
            [(0, 50, 6), (1300, 50, 6), (4000, 3, 0), (8333, 0, 0), (9000, 17, 3)]
        {
            let mut clock = RoomClock::starting_at(start + Duration::from_micros(offset_us));
            for _ in 0..2 {
                clock.align(deadline);
                assert_eq!(clock.instant_of(deadline), Some(start + slot * SLOT));
            }
        }
    }
}
