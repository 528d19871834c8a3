//! Every message, in wire order.

use serde::{Deserialize, Serialize};

use super::{Emote, Lobby, MatchResult, Payload, Player};
use crate::{
    MatchId, PlayerId, Refusal, RoomCode, Seat, Seed, Tick,
    game::{BotLevel, Controls, Settings, Setup},
};

/// From a client to the server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    /// The first message. Its layout never changes, so that any two versions can tell each other apart.
    Hello {
        /// The client's [`VERSION`](super::VERSION). JSON may leave it out, which means 1.
        #[serde(default = "first_version")]
        protocol: u32,
        /// From `POST /api/v1/players`.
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
    /// Takes a seat with whoever else is waiting; bots fill in.
    Quick {
        /// The game's id.
        game: String,
    },
    /// Gives up the seat and leaves the room. The connection stays open.
    Leave,
    /// The match starts when every seat is filled and ready.
    Ready,
    /// Takes `Ready` back.
    Unready,
    /// The host puts a bot in an open seat, or in a new one.
    AddBot {
        /// Medium if left out.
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
        /// Those left out take their defaults.
        #[serde(default)]
        settings: Settings,
        /// None for a new seed in each match.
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
        /// The tick, less the last one stamped since entering the room (at first 0).
        after: i32,
        /// What is held from then on.
        controls: Controls,
    },
    /// Is timed like `Hold` but changes nothing, so that an idle client keeps its clock.
    Probe {
        /// As in `Hold`.
        after: i32,
    },
    /// Reports that a state hash did not match, and asks for a snapshot.
    Resync,
    /// Changes the held controls as soon as possible: a map from their names. Those left out are released.
    Input(Payload),
    /// Makes a move.
    Move {
        /// The turn that it answers, from the last view.
        turn: u32,
        /// One of that view's `legal`.
        #[serde(rename = "move")]
        play: Payload,
    },
    /// The host sends a seated player away, for as long as the room lasts.
    Remove {
        /// Whom.
        player: PlayerId,
    },
    /// Shows everyone in the room an emote. There is no free chat.
    Emote(Emote),
    /// Stops a match that has no other device in it.
    Pause,
    /// Counts down, and then goes on.
    Resume,
    /// Asks for a seat for each person at this device. During a match it does nothing.
    Couch {
        /// From 1.
        seats: u8,
    },
    /// `Hold`, for any seat of a couch. They share one count of stamps.
    CouchHold {
        /// An index into [`Lobby::couch`].
        nth: u8,
        /// As in `Hold`.
        after: i32,
        /// As in `Hold`.
        controls: Controls,
    },
    /// `Move`, for any seat of a couch.
    CouchMove {
        /// An index into [`Lobby::couch`].
        nth: u8,
        /// As in `Move`.
        turn: u32,
        /// As in `Move`.
        play: Payload,
    },
}

fn first_version() -> u32 {
    1
}

/// From the server to a client.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// Something was refused. Like `Hello`, its layout never changes.
    Error(Refusal),
    /// Answers `Hello`.
    Welcome {
        /// Whose token it was.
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
    /// The next stretch of a mirrored match's log.
    Batch(Batch),
    /// A batch, and the low 32 bits of the state's hash after it, little-endian.
    CheckedBatch(Batch, [u8; 4]),
    /// How early the tardiest of a client's recent inputs arrived.
    Report {
        /// That input's tick.
        stamp: Tick,
        /// How long before the end of that tick; negative if after.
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
        /// Who.
        player: PlayerId,
        /// Which.
        emote: Emote,
    },
    /// A message newer than this build, to be skipped. Never sent, so new ones go just above it.
    #[serde(other)]
    Other,
}

/// All that a client needs to mirror a match from some tick on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The match.
    pub id: MatchId,
    /// What it grew from.
    pub setup: Setup,
    /// The tick that `state` has reached.
    pub tick: Tick,
    /// In the encoding of the setup's revision.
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
    /// The match's tick in real time; in turns, the number of changes that this viewer has seen.
    pub tick: Tick,
    /// The game's view.
    pub state: Payload,
    /// What a move must answer. Real-time views, which only JSON has, leave it and `legal` out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    /// Empty when this seat has no move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal: Option<Vec<Payload>>,
    /// The number of the first of `events`, among all that this viewer may see.
    pub first_event: u32,
    /// What happened since the last view.
    pub events: Vec<Payload>,
    /// In a game of turns, whose view it is; none for a spectator's. A couch gets one for each of its seats.
    pub seat: Option<Seat>,
    /// How long that seat has for its move, if one is awaited.
    pub ms_left: Option<u32>,
}
