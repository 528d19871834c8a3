//! The events that a game reports, so that clients can show effects and play sounds.

use serde::Serialize;

use crate::Seat;

/// Something that happened in a match, such as a shot or a card being turned over.
pub trait GameEvent: Clone + Serialize + Send + 'static {
    /// The event as `viewer` may see it, or `None` to hide it from them. There is no default, so a game cannot leak
    /// a secret by forgetting this. An event that anyone may see returns `Some(self.clone())`.
    fn seen_by(&self, viewer: Option<Seat>) -> Option<Self>;

    /// Whether a client waits for the server before it shows this event. A death should wait, because a wrong
    /// prediction of one would confuse the player. A shot should not, so that it is heard at once.
    fn needs_confirming(&self) -> bool {
        true
    }

    /// Identifies an event that needs no confirming, so that a client shows it once however often it rolls back.
    /// The key must stay the same when a rollback moves the event by a few ticks or pixels. So make it of the
    /// event's kind and of whose it is, and not of its place.
    fn key(&self) -> u64 {
        0
    }
}

/// The event type of a game that reports nothing.
impl GameEvent for () {
    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(())
    }
}
