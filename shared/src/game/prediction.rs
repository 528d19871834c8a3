//! How a real-time game helps its clients to guess what other seats hold.

use super::controls::Controls;

/// What a game knows about its buttons that makes a prediction better. It never changes a confirmed state.
/// A game that lists any button must do nothing in `hold` but store the controls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct PredictionHints {
    /// Buttons that are seldom held for long. A client guesses that a rival releases each one this many ticks
    /// after the last tick that it has news of. It guesses that any other button stays as it is. This list
    /// can change without a new revision.
    pub(crate) brief: &'static [(Controls, u32)],
    /// At most four buttons whose presses the server passes on before their tick, for one byte each. This list is
    /// part of the protocol, so a released revision must keep its own.
    pub(crate) early: &'static [Controls],
}

impl PredictionHints {
    /// Every rival is guessed to hold on to what they hold.
    pub(crate) const NONE: Self = Self { brief: &[], early: &[] };
}
