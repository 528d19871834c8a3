//! What passes between a room's task and the rest of the server.

use std::sync::Arc;

use seedcade_shared::{
    MatchId, PlayerId, Refusal, RoomCode,
    connection::Entry,
    protocol::{Member, Party, Player, Revisions, TableScore},
    room::{Room, Summary},
};
use tokio::sync::{mpsc, oneshot};

use crate::{
    players::AuthenticatedPlayer,
    transport::{ClientSocket, CloseReason},
};

/// The way to send commands to one room.
#[derive(Clone)]
pub(super) struct RoomHandle {
    pub(super) code: RoomCode,
    pub(super) inbox: mpsc::Sender<RoomCommand>,
}

pub(super) enum RoomCommand {
    Enter(Entry, Revisions, LentSocket),
    Rename(Player),
    Expel(PlayerId, Refusal),
    Describe(oneshot::Sender<RoomDetails>),
    /// The result of this match is in the database.
    Saved(MatchId),
    /// The server's host has closed the room for good.
    Close,
}

/// All that someone who has a room's code may know about it.
pub(crate) struct RoomDetails {
    pub(crate) summary: Summary,
    pub(crate) members: Vec<Member>,
    pub(crate) party: Option<Party>,
    pub(crate) tables: Vec<TableScore>,
}

impl RoomDetails {
    pub(super) fn of(room: &Room) -> Self {
        Self {
            summary: room.summary(),
            members: room.members(),
            party: room.party(),
            tables: room.table_scores(),
        }
    }
}

/// A socket that its connection's task has lent to a room. The room must hand it back.
pub(super) struct LentSocket {
    pub(super) socket: Box<ClientSocket>,
    pub(super) identity: Arc<AuthenticatedPlayer>,
    pub(super) return_to: oneshot::Sender<(Box<ClientSocket>, RoomExit)>,
}

impl LentSocket {
    pub(super) fn hand_back(mut self, exit: RoomExit) {
        self.socket.detach();
        self.return_to.send((self.socket, exit)).ok();
    }
}

/// Why a room handed a socket back.
pub(crate) enum RoomExit {
    /// The player left. The connection may enter another room.
    Left,
    /// The room did not let the player in, or has closed.
    Refused(Refusal),
    /// The connection must close.
    Close(CloseReason),
}
