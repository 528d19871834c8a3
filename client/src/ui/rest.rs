//! Brings a screen that nobody touches to rest. Its scenery slows to a standstill, and then it needs few frames.

use crate::fx::span;

const SLOWS_AFTER_SECONDS: f32 = 8.5;
const RESTS_AFTER_SECONDS: f32 = 10.0;
/// This is too slow to see. It is not 0, so that an animation that begins during a rest has begun by the next frame.
const RESTING_SPEED: f32 = 1e-4;

#[derive(Default)]
pub(crate) struct Rest {
    /// Only time on the screen counts, so that no animation is left half done in a hidden tab.
    quiet_seconds: f32,
}

impl Rest {
    /// Something has been touched, or has changed.
    pub(crate) fn wake(&mut self) {
        self.quiet_seconds = 0.0;
    }

    /// Lets one frame's time pass, and returns how far animations advance in it.
    pub(super) fn advance(&mut self, seconds: f32) -> f32 {
        self.quiet_seconds += seconds;
        seconds
            * (1.0 - span(self.quiet_seconds, SLOWS_AFTER_SECONDS, RESTS_AFTER_SECONDS)).max(RESTING_SPEED)
    }

    pub(crate) fn is_resting(&self) -> bool {
        self.quiet_seconds >= RESTS_AFTER_SECONDS
    }
}
