//! What a room asks its owner to do.

use bytes::Bytes;

use crate::{PlayerId, replay::Replay};

/// Names a connection. Give each new connection a higher number than the last. The room relies on that order to
/// ignore a join that arrives late from a player's older socket.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// Something that the owner of a room must do.
#[derive(Debug)]
#[non_exhaustive]
pub enum Output {
    /// Send this frame, in order.
    Send {
        /// The receiver.
        to: ConnectionId,
        /// The frame, in the receiver's format.
        frame: Bytes,
    },
    /// Send this frame unless the receiver is behind: the next frame makes this one obsolete.
    Offer {
        /// The receiver.
        to: ConnectionId,
        /// The frame, in the receiver's format.
        frame: Bytes,
    },
    /// This connection has left, and may enter another room.
    Release(ConnectionId),
    /// Close this connection once its frames are sent.
    Close(ConnectionId),
    /// This connection's copy of the match had a wrong hash, which is a bug.
    Desynced(ConnectionId),
    /// [`Room::summary`](super::Room::summary) may have changed.
    Changed,
    /// Store this, then call [`Room::saved`](super::Room::saved).
    Finished(Box<Finished>),
    /// The room is over; drop it.
    Ended,
}

impl Output {
    pub(super) fn reliable(to: ConnectionId, frame: Bytes) -> Self {
        Self::Send { to, frame }
    }

    pub(super) fn skippable(to: ConnectionId, frame: Bytes) -> Self {
        Self::Offer { to, frame }
    }
}

/// A match to be stored.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Finished {
    /// Its setup, log and standings.
    pub replay: Replay,
    /// Why it does not count for the leaderboard; none if it does.
    pub unranked: Option<String>,
    /// The players who were gone when it was decided, or all of them if it never was. They gain no win or rating.
    pub leavers: Vec<PlayerId>,
}

impl Finished {
    /// Rebuilds a result that was waiting to be stored. It starts with no leavers.
    pub fn new(replay: Replay, unranked: Option<String>) -> Self {
        Self { replay, unranked, leavers: Vec::new() }
    }
}
