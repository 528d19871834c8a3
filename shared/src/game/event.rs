//! The events that a game reports, so that clients can show effects and play sounds.

use serde::Serialize;

use crate::Seat;

/// Something that happened in a match, such as a shot or a card being turned over.
pub(crate) trait GameEvent: Clone + Serialize + Send + 'static {
    /// Identifies the event across rollbacks, so that a client shows it once. The key must stay the same when
    /// a rollback moves the event by a few ticks or pixels.
    fn key(&self) -> u64;

    /// Whether a client waits for the server before it shows this event. A death does, because showing a wrong
    /// prediction of one would confuse the player.
    fn needs_confirming(&self) -> bool;

    /// The event as `viewer` may see it. There is no default, so a game cannot leak a secret by forgetting this.
    fn seen_by(&self, viewer: Option<Seat>) -> Option<Self>;
}

/// Implements [`GameEvent`] for a type whose events everyone may see, and which clients never predict.
macro_rules! public_and_confirmed {
    ($event:ty) => {
        impl $crate::game::GameEvent for $event {
            fn key(&self) -> u64 {
                0
            }

            fn needs_confirming(&self) -> bool {
                true
            }

            fn seen_by(&self, _viewer: Option<$crate::Seat>) -> Option<Self> {
                Some(self.clone())
            }
        }
    };
}
pub(crate) use public_and_confirmed;
