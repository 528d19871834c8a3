//! Game time and the caller's time.

use serde::{Deserialize, Serialize};

/// How often real-time games step.
pub const TICKS_PER_SECOND: u32 = 60;

/// Milliseconds on the caller's monotonic clock, from any origin.
pub type Millis = u64;

/// The number of steps that a match has taken. An input stamped `n` acts on step `n` to `n + 1`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    /// The tick that a match has reached after running for `elapsed`.
    pub(crate) fn after(elapsed: Millis) -> Self {
        Self(u32::try_from(elapsed.saturating_mul(TICKS_PER_SECOND.into()) / 1000).unwrap_or(u32::MAX))
    }

    /// How long a match runs before it reaches this tick.
    pub fn millis(self) -> Millis {
        (u64::from(self.0) * 1000).div_ceil(TICKS_PER_SECOND.into())
    }

    /// Ticks since `earlier`, or 0 if that is later.
    pub(crate) fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

impl std::ops::Add<u32> for Tick {
    type Output = Self;

    fn add(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}
