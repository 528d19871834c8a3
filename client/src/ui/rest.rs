//! Brings a screen that nobody touches to rest. Its scenery slows to a standstill, and then it needs few frames.

use seedcade_shared::Millis;

use crate::fx::span;

const SLOWS_AFTER: Millis = 8000;
const RESTS_AFTER: Millis = 10_000;

#[derive(Default)]
pub(crate) struct Rest {
    now: Millis,
    awake_at: Millis,
}

impl Rest {
    pub(super) fn begin_frame(&mut self, now: Millis) {
        self.now = now;
    }

    /// Something has been touched, or has changed.
    pub(crate) fn wake(&mut self) {
        self.awake_at = self.now;
    }

    /// How fast animations run, from 0 to 1.
    pub(super) fn speed(&self) -> f32 {
        1.0 - span(self.now.saturating_sub(self.awake_at) as f32, SLOWS_AFTER as f32, RESTS_AFTER as f32)
    }

    pub(crate) fn is_resting(&self) -> bool {
        self.speed() == 0.0
    }
}
