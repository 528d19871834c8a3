//! Every message. bincode numbers the variants by their order here, so a new one goes at the end.

use serde::{Deserialize, Serialize};

use super::{
    Absence, Attendance, Emote, Lobby, MatchResult, MemberStatus, Party, PartyFormat, Payload, Player,
    TableScore,
};
use crate::{
    MatchId, PlayerId, Refusal, RoomCode, Seat, Seed, Tick,
    game::{BotLevel, Controls, Settings, Setup},
};

/// A message from a client to the server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    /// The first message. Its layout never changes, so that any two versions can tell each other apart.
    Hello {
        /// The client's [`VERSION`](super::VERSION). JSON may leave it out, which means 1.
        #[serde(default = "first_version")]
        protocol: u32,
        /// The player's secret token, from `POST /api/v1/players`.
        token: String,
    },
    /// Takes a seat, or comes back to it.
    Join {
        /// A code as a person might type it, or an invite link.
        room: String,
    },
    /// Enters a room as a spectator.
    Watch {
        /// As in `Join`.
        room: String,
    },
    /// Takes a seat in a quick match, with whoever else is waiting. Bots fill the seats that are left.
    Quick {
        /// The game's id.
        game: String,
    },
    /// Gives up the seat and leaves the room. The connection stays open.
    Leave,
    /// Says that the player is ready. The match starts when every seat is filled and ready.
    Ready,
    /// Takes `Ready` back.
    Unready,
    /// The host puts a bot in an open seat, or in a new one.
    AddBot {
        /// The bot's level. JSON may leave it out, which means medium.
        #[serde(default)]
        level: BotLevel,
    },
    /// The host changes a bot's level.
    SetBot {
        /// The bot's seat.
        seat: Seat,
        /// Its new level.
        level: BotLevel,
    },
    /// The host takes a bot out.
    RemoveBot {
        /// The bot's seat.
        seat: Seat,
    },
    /// The host replaces the room's options.
    Configure {
        /// The game's settings. Those left out take their defaults.
        #[serde(default)]
        settings: Settings,
        /// A seed for every match, or none for a new seed in each.
        seed: Option<Seed>,
        /// Whether the room is listed.
        #[serde(default)]
        public: bool,
        /// Whether to play the level of the day, in a score game.
        #[serde(default)]
        daily: bool,
    },
    /// Asks for `Pong`, since a page cannot see WebSocket pings.
    Ping,
    /// Changes the held controls on a given tick.
    Hold {
        /// The tick that the change is for, minus the tick of the previous `Hold` or `Probe` in this room. The
        /// first one counts from tick 0.
        after: i32,
        /// What is held from then on.
        controls: Controls,
    },
    /// Changes nothing, but the server reports how early it arrived. It keeps an idle client's clock accurate.
    Probe {
        /// As in `Hold`.
        after: i32,
    },
    /// Reports that a state hash did not match, and asks for a snapshot.
    Resync,
    /// Changes the held controls as soon as possible. It maps their names to booleans, and releases any left out.
    Input(Payload),
    /// Makes a move.
    Move {
        /// The turn that it answers, from the last view.
        turn: u32,
        /// The move, which is one of those in that view's `legal`.
        #[serde(rename = "move")]
        play: Payload,
    },
    /// The host sends a seated player away, for as long as the room lasts.
    Remove {
        /// The player to remove.
        player: PlayerId,
    },
    /// Shows everyone in the room an emote. There is no free chat.
    Emote(Emote),
    /// Pauses the match, which is allowed only if no other device has a seat.
    Pause,
    /// Ends a pause. The match goes on after a countdown.
    Resume,
    /// Asks for a seat for each person at this device. During a match it does nothing.
    Couch {
        /// How many seats, at least 1.
        seats: u8,
    },
    /// Like `Hold`, for any of this device's seats. `after` counts from the previous input of any of them.
    CouchHold {
        /// An index into [`Lobby::couch`].
        nth: u8,
        /// As in `Hold`.
        after: i32,
        /// As in `Hold`.
        controls: Controls,
    },
    /// Like `Move`, for any of this device's seats.
    CouchMove {
        /// An index into [`Lobby::couch`].
        nth: u8,
        /// As in `Move`.
        turn: u32,
        /// As in `Move`.
        play: Payload,
    },
    /// The host changes the room's game. Everyone stays, and the options go back to their defaults.
    Switch {
        /// The game's id.
        game: String,
        /// The revision of its rules; by default the newest that every member has.
        revision: Option<u16>,
    },
    /// The host makes another member the host.
    HandOver {
        /// The new host.
        player: PlayerId,
    },
    /// A party's host chooses its format, which ends any playlist or knockout.
    SetFormat(PartyFormat),
    /// A party's host starts the round without those who are not ready. In a knockout, they forfeit after a wait.
    Start,
    /// A party's host ends the matches that the rest of the party is waiting for, as they stand.
    EndRound,
    /// Stays in the party without playing, until the next `Ready` or `Unready`.
    SitOut,
    /// Watches another of the party's running matches.
    Follow {
        /// The match. By default, or if that one has ended, it is the one whose leaders are closest.
        #[serde(rename = "match")]
        id: Option<MatchId>,
    },
    /// Says, outside a room, the newest revision that the client has of each game, by the game's id. Of a game
    /// that it has not named, a bincode client is taken to have only revision 1.
    Revisions(Vec<(String, u16)>),
}

fn first_version() -> u32 {
    1
}

/// A message from the server to a client.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// Something was refused. Like `Hello`, its layout never changes.
    Error(Refusal),
    /// Answers `Hello`.
    Welcome {
        /// The player whose token the hello had.
        player: Player,
        /// The server's address as other devices can reach it, ending in `/`.
        address: String,
    },
    /// The room as it is now.
    Lobby(Box<Lobby>),
    /// Answers `Leave`. Nothing more comes from that room.
    Left {
        /// The room's code.
        room: RoomCode,
    },
    /// Answers `Ping`.
    Pong {},
    /// A mirrored match as it is now; batches follow from here.
    Snapshot(Box<Snapshot>),
    /// The next part of a mirrored match's log.
    Batch(Batch),
    /// A batch, and the low 32 bits of the state's hash after it, little-endian.
    CheckedBatch(Batch, [u8; 4]),
    /// The timing of the recent input that arrived with the least time to spare. The client sets its clock by it.
    Report {
        /// That input's tick.
        stamp: Tick,
        /// How long before the end of that tick it arrived. It is negative if the input was late.
        early_ms: i32,
    },
    /// What the receiver may see of the match.
    View(Box<ViewUpdate>),
    /// The match has ended.
    Result(Box<MatchResult>),
    /// The result is in the database.
    Saved {
        /// The match.
        #[serde(rename = "match")]
        id: MatchId,
    },
    /// Someone has sent an emote.
    Emoted {
        /// The sender.
        player: PlayerId,
        /// The emote.
        emote: Emote,
    },
    /// The host has changed the game or its options, so nobody is ready any more. It follows the new lobby.
    Reconfigured {
        /// Why the next match will not count for the leaderboard, in a sentence; none if it will.
        unranked: Option<String>,
    },
    /// The party's score and format. It is sent on entering, after each round, and when the format changes.
    Party(Box<Party>),
    /// The party's members. It is sent on entering, and after any change that `Statuses` cannot tell.
    Attendance(Box<Attendance>),
    /// New statuses for some of [`Attendance::members`], each with its index in that list.
    Statuses(Vec<(u8, MemberStatus)>),
    /// The matches of the party's round, for those who are watching one.
    Tables(Vec<TableScore>),
    /// The seats whose players are not playing. It follows each lobby of a running match, and comes before its
    /// result, unless there are none. Only bincode clients get it.
    Absences(Vec<(Seat, Absence)>),
    /// A batch whose `log` starts with presses of buttons that are queued for the next few ticks. Only the
    /// revisions that came with it or after it use it, so it never goes to a client that would skip it.
    EarlyBatch(Batch),
    /// Stands for any message that is newer than this build. It is never sent, so add new messages just above it.
    #[serde(other)]
    Other,
}

/// All that a client needs to mirror a match from some tick on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The match.
    pub id: MatchId,
    /// The match's game, revision, settings and seed.
    pub setup: Setup,
    /// The tick that `state` has reached.
    pub tick: Tick,
    /// The game's state, encoded as the setup's revision encodes it.
    pub state: Vec<u8>,
}

/// What the server applied over a few ticks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Batch {
    /// How many ticks it covers, from the end of the last batch or snapshot.
    pub ticks: u32,
    /// Packed log entries.
    pub log: Vec<u8>,
}

/// One viewer's picture of a match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ViewUpdate {
    /// The match's tick. In a game with secrets, it is instead the number of changes that this viewer has seen.
    pub tick: Tick,
    /// The game's view.
    pub state: Payload,
    /// The number that a move must quote. Views of a real-time game, which are sent only as JSON, have neither
    /// this nor `legal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    /// The moves that this seat can make now, which may be none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<Vec<Payload>>,
    /// The number of the first of `events`, among all that this viewer may see.
    pub first_event: u32,
    /// What happened since the last view.
    pub events: Vec<Payload>,
    /// In a turn-based game, the seat whose view this is. A spectator's has none. A device with several seats
    /// gets a view for each.
    pub seat: Option<Seat>,
    /// How long that seat has for its move, if one is awaited.
    pub ms_left: Option<u32>,
}
