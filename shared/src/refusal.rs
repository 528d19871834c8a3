//! Typed errors that are also sentences a player can read.

use serde::{Deserialize, Serialize};

/// Why something was refused.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The kind of refusal, for programs to act on.
    pub code: ErrorCode,
    /// A sentence for people, which names the cause.
    pub message: String,
}

impl Refusal {
    /// A refusal of the given kind.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn out_of_place(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::OutOfPlace, message)
    }
}

/// The kinds of [`Refusal`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The client and the server do not share a protocol version or a rules revision.
    WrongVersion,
    /// The message cannot be decoded.
    Malformed,
    /// The message is over the size limit.
    TooLarge,
    /// The message makes no sense at this moment.
    OutOfPlace,
    /// The token belongs to no player.
    BadToken,
    /// No room has this code.
    UnknownRoom,
    /// No game has this id.
    UnknownGame,
    /// The room has no seat left.
    RoomFull,
    /// Only the room's host may do this.
    NotHost,
    /// A setting, seed or number of seats is outside what the game allows.
    BadSetup,
    /// The rules do not allow this move.
    IllegalMove,
    /// The move answers a turn that has passed.
    StaleMove,
    /// The same player connected again elsewhere. Do not retry.
    Replaced,
    /// The connection sent too much, or stamped an input too far ahead.
    Flooding,
    /// The connection did not say hello in time.
    TimedOut,
    /// The room has ended.
    RoomClosed,
    /// The server cannot do this now; trying later may work.
    Unavailable,
    /// The server is stopping, and keeps its rooms. Connect again, and join again.
    Restarting,
    /// One of the server's limits has been reached; trying later may work.
    TooMany,
    /// The server's host has banned this player. Do not retry.
    Banned,
    /// The room's host has removed this player, who cannot come back to it.
    Removed,
    /// The room has changed its game. This is for clients from before that was possible, and others ignore it.
    GameChanged = 22,
    /// Stands for any code that is newer than this build. It is never sent, so add new codes just above it.
    /// It keeps its released number for casts. The wire numbers the codes by their order instead.
    #[serde(other)]
    Other = 21,
}
