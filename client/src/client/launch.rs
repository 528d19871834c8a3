//! What the link that the game was opened with asks for.

use seedcade_shared::{Refusal, RoomCode};

use crate::{address::parameter, games, stage::ClientGame};

/// In letters and digits.
const INVITE_LENGTH: usize = 20;

pub(super) enum LaunchRoom {
    /// The link is an invitation, to a seat or to the big screen. A seat's room is given if its code is whole.
    Invite(Option<RoomCode>),
    Spectate(Result<RoomCode, Refusal>),
    /// The page has been reloaded in an offline room.
    Offline,
}

pub(super) fn room(link: &str) -> Option<LaunchRoom> {
    if parameter(link, "room").or(parameter(link, "watch")).is_some() {
        return Some(LaunchRoom::Invite(parameter(link, "room").and_then(|code| code.parse().ok())));
    }
    let spectate = parameter(link, "spectate").map(|code| LaunchRoom::Spectate(code.parse()));
    spectate.or(parameter(link, "offline").map(|_| LaunchRoom::Offline))
}

/// The invite to a members-only server that a link has, or that was typed by itself.
pub(super) fn invite(text: &str) -> Option<String> {
    let in_link = parameter(text, "invite").map(|rest| rest.split_whitespace().next().unwrap_or_default());
    let code: String = in_link.unwrap_or(text).chars().filter(char::is_ascii_alphanumeric).collect();
    // The server explains a damaged link, while other text may be a room's code.
    (in_link.is_some() || (code.len() == INVITE_LENGTH && !text.contains(['/', '=']))).then_some(code)
}

/// The game that the link names, or else the first. The error is a sentence for the player.
pub(super) fn game(link: &str) -> Result<&'static dyn ClientGame, &'static str> {
    match parameter(link, "game").filter(|id| !id.is_empty()) {
        Some(id) => games::find(&id.to_ascii_lowercase())
            .ok_or("That link names a game that this arcade does not have."),
        None => Ok(games::all()[0]),
    }
}
