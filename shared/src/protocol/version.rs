//! The version of the protocol.

use crate::{ErrorCode, Refusal};

/// The protocol version that this build speaks.
pub const VERSION: u32 = 1;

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
