//! The names by which screens open each other. A screen never imports another one.

use seedcade_shared::{MatchId, PlayerId, RoomCode, protocol::Player};

use crate::{
    api::boards::{BoardPage, BoardQuery},
    client::Command,
};

/// A screen to open, with what it needs to know. Screens that are about a game get the client's chosen game.
pub(super) enum Route {
    GamePicker,
    Help,
    Join,
    Invite,
    Settings,
    Controls,
    Credits,
    Leaderboard(BoardQuery, BoardPage),
    /// The player's own page, with their account.
    Profile,
    /// Anyone's page, to read.
    Player(PlayerId),
    Rename,
    /// Names one of this device's seats, counted from 0.
    SeatName(usize),
    RecoveryCode,
    /// `left_behind` is the present player's name, if they have anything to lose.
    Recover {
        left_behind: Option<String>,
    },
    /// A banned player's name may not be known.
    DeletePlayer(Option<Player>),
    Replay(ReplayOrigin),
    RoomFull(RoomCode),
    SwitchGame,
    Party,
    PartyFormat,
    MatchOptions,
    Seed,
    BotMatch,
    WarmUp,
    // The rest follow the player's `Location`, and no screen asks for them.
    Entering,
    Lobby,
    Match,
    Results,
    Highlight,
    BigScreen,
}

/// Where a replay comes from.
pub(super) enum ReplayOrigin {
    Server(MatchId),
    File(Vec<u8>),
    /// A match that was played on this device, so no server knows its players.
    Offline {
        file: Vec<u8>,
        players: Vec<Player>,
    },
}

/// The change of screen that a screen asks for at the end of its frame.
pub(super) enum Transition {
    Open(Route),
    /// Carry out the command, but first show the game's rules if they are new to the player.
    AfterRules(Command),
    Back,
    /// Close every screen that is over the room's own.
    ToRoom,
    /// Close every screen but the title.
    Home,
}
