//! What passes between a room's task and the rest of the server.

use std::{net::IpAddr, sync::Arc};

use seedcade_shared::{
    MatchId, PlayerId, Refusal,
    protocol::{Member, Party, Player, Revisions, TableScore},
    room::Room,
};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::socket::RoomSocket;
use crate::{listing::RoomListing, players::AuthenticatedPlayer};

pub(super) enum RoomCommand {
    Enter(Entrant, Box<dyn RoomSocket>),
    Rename(Player),
    Expel(PlayerId, Refusal),
    Describe(oneshot::Sender<RoomDetails>),
    /// The result of this match is in the database.
    Saved(MatchId),
    /// The server's host has closed the room for good.
    Close(oneshot::Sender<()>),
}

/// Someone who wants to enter a room.
#[derive(Clone)]
pub(crate) struct Entrant {
    pub(crate) intent: Intent,
    pub(crate) revisions: Revisions,
    pub(crate) identity: Arc<AuthenticatedPlayer>,
    pub(crate) address: IpAddr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Intent {
    Join,
    Watch,
    /// To join, but only if the room is still a quick match that takes this player.
    Quick,
}

/// All that someone who has a room's code may know about it.
#[derive(Serialize, Deserialize)]
pub(crate) struct RoomDetails {
    pub(crate) listing: RoomListing,
    pub(crate) members: Vec<Member>,
    pub(crate) party: Option<Party>,
    pub(crate) tables: Vec<TableScore>,
}

impl RoomDetails {
    pub(super) fn of(room: &Room) -> Self {
        Self {
            listing: room.summary().into(),
            members: room.members(),
            party: room.party(),
            tables: room.table_scores(),
        }
    }
}
