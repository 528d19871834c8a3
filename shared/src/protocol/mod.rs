//! The messages on `/ws`, in both formats.
//!
//! bincode has no field names, so a released type here only ever gains variants at its end.
//! Clients skip server messages that they do not know, and bytes after the end of those that they do.

mod format;
mod lobby;
mod messages;
#[cfg(test)]
mod tests;

pub use format::{Format, Payload};
pub use lobby::{Emote, Lobby, MatchResult, Occupant, Player};
pub use messages::{Batch, ClientMessage, ServerMessage, Snapshot, ViewUpdate};

use crate::{ErrorCode, Refusal};

/// The protocol version that this build speaks.
pub const VERSION: u32 = 1;

/// The most that a client may send in one message.
pub const MAX_MESSAGE_BYTES: usize = 4096;

/// Refuses a hello from a client that speaks another version.
pub fn check_version(theirs: u32) -> Result<(), Refusal> {
    if theirs == VERSION {
        return Ok(());
    }
    let outdated = if theirs < VERSION { "client" } else { "server" };
    let message =
        format!("The client speaks protocol {theirs} and the server {VERSION}. Update the {outdated}.");
    Err(Refusal::new(ErrorCode::WrongVersion, message))
}
