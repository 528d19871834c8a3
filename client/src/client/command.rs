//! What a screen can ask of the client as a whole.

use seedcade_shared::PlayerId;

use super::{entry::Destination, unfinished::UnfinishedMatch};
use crate::{
    api::{players::Credentials, rooms::LevelRequest},
    stage::{ClientGame, Ghost},
    ui::Question,
};

/// A change that touches several of the client's parts. A screen adds it to a list, and the client carries it out
/// as soon as that screen has been drawn.
pub(crate) enum Command {
    /// Go online, as a new guest if this device has no player.
    SignIn,
    Enter(Destination),
    /// Ask the server anew about this device's player, whose ban may have been lifted.
    SignInAgain,
    /// Use the invite, and join the room, that a code or a link has. That is on the link's own server where
    /// that is possible.
    FollowInvite(String),
    /// Start a run of the chosen score game, in a new room to which friends can be invited afterwards.
    StartRun(LevelRequest),
    PlayOffline,
    Continue(UnfinishedMatch),
    /// Give up the offline match that could be continued, and then carry out the command.
    DiscardOfflineThen(Box<Self>),
    /// Race a ghost. The daily level is raced on the server, where it counts, and any other level offline.
    Race {
        game: &'static dyn ClientGame,
        ghost: Box<Ghost>,
        level: LevelRequest,
    },
    /// Leave the room, or stop trying to enter one.
    Leave,
    /// Carry out the command only if the player agrees.
    Confirm(Question, Box<Self>),
    /// Become this player, now and on later visits.
    SwitchPlayer(Credentials),
    /// Start again as a new guest, because this player has been deleted.
    /// A banned player's id is not known.
    ForgetPlayer(Option<PlayerId>),
    /// Save a file with all that the server keeps about the player.
    DownloadData,
    /// Show one of the server's web pages. The path is relative to its address, and has a query.
    OpenPage(String),
    /// Learn the player's new name from the server.
    RefreshName,
    /// Name one of the seats of a shared device. An empty name gives it the player's own again.
    NameSeat {
        nth: usize,
        name: String,
    },
    /// Stop reminding the player to get a recovery code.
    SettleReminder,
}

impl Command {
    /// Asks before leaving the room. `text` says what leaving costs.
    pub(crate) fn ask_to_leave(heading: &'static str, text: impl Into<String>) -> Self {
        Self::Confirm(
            Question { heading, text: text.into(), answers: ["Stay", "Leave"] },
            Box::new(Self::Leave),
        )
    }
}
