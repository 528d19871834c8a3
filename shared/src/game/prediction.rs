//! How a real-time game helps its clients to guess what other seats hold.

use super::controls::Controls;

/// What a game knows about its buttons that makes a prediction better. It never changes a confirmed state.
/// A game that lists any button must do nothing in `hold` but store the controls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PredictionHints {
    pub(crate) brief: &'static [(Controls, u32)],
    pub(crate) early: &'static [Controls],
}

impl PredictionHints {
    /// Every rival is guessed to hold on to what they hold.
    pub const NONE: Self = Self { brief: &[], early: &[] };

    /// Lists buttons that are seldom held for long. A client guesses that a rival releases each one this many ticks
    /// after the last tick that it has news of. This list can change without a new revision.
    #[must_use]
    pub const fn with_brief(self, brief: &'static [(Controls, u32)]) -> Self {
        Self { brief, ..self }
    }

    /// Lists at most four buttons whose presses the server passes on before their tick, for one byte each. This list
    /// is part of the protocol, so a revision must keep its own.
    #[must_use]
    pub const fn with_early(self, early: &'static [Controls]) -> Self {
        Self { early, ..self }
    }
}
