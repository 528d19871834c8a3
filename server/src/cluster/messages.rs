//! What one node asks of another. Nodes of two versions run side by side, so these may only gain variants and
//! optional fields.

use std::net::IpAddr;

use bytes::Bytes;
use seedcade_shared::{
    RoomCode,
    protocol::{Format, Player, Revisions},
};
use serde::{Deserialize, Serialize};

use crate::rooms::Intent;

/// The first message on a channel.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Request {
    /// The channel then carries the socket's frames, until either node answers with a `RoomExit`.
    Enter(RemoteEntrant),
    /// The answer is the room's details, or null if the room is not running there.
    Describe(RoomCode),
    /// The answer is true once the room is closed, or null if it is not running there.
    Close(RoomCode),
}

#[derive(Serialize, Deserialize)]
pub(super) struct RemoteEntrant {
    pub(super) room: RoomCode,
    pub(super) intent: Intent,
    pub(super) player: Player,
    pub(super) address: Option<IpAddr>,
    pub(super) format: Format,
    pub(super) revisions: Revisions,
    /// How long ago the socket opened. This tells the owner which of a player's sockets is the newest, with no need
    /// for the nodes' clocks to agree.
    pub(super) age_ms: u64,
}

/// The first byte of a packet on a link.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum PacketKind {
    /// It holds one byte, which is 1 while its sender is too busy for a new room.
    Heartbeat = 0,
    /// It holds a [`Request`], and opens a channel.
    Request = 1,
    /// It holds a frame from a client or for one.
    Frame = 2,
    /// It holds a frame that a client who is behind can do without.
    Offer = 3,
    /// It holds the number of seconds for which the client may be silent.
    SilenceLimit = 4,
    Answer = 5,
    /// Its sender will send no more on this channel.
    End = 6,
}

impl PacketKind {
    pub(super) fn from_byte(byte: u8) -> Option<Self> {
        use PacketKind::{Answer, End, Frame, Heartbeat, Offer, Request, SilenceLimit};
        [Heartbeat, Request, Frame, Offer, SilenceLimit, Answer, End]
            .into_iter()
            .find(|&kind| kind as u8 == byte)
    }
}

/// Frames are carried as they are, and everything else as JSON.
pub(super) struct Packet {
    pub(super) kind: PacketKind,
    pub(super) payload: Bytes,
}
