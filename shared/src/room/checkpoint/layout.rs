//! What the whole of a checkpoint holds today.

use serde::{Deserialize, Serialize};

use crate::{
    RoomCode, Seed,
    game::Settings,
    replay::Recording,
    room::{
        members::Members,
        party::PartyState,
        quick_start::QuickStart,
        result::LastResult,
        table::{SavedPauses, SavedSeats},
    },
};

#[derive(Serialize, Deserialize)]
pub(in crate::room) struct SavedRoom {
    pub(crate) code: RoomCode,
    pub(crate) game: String,
    pub(crate) revision: u16,
    pub(crate) open_revision: Option<Settings>,
    pub(crate) settings: Settings,
    pub(crate) seed: Option<Seed>,
    pub(crate) daily: bool,
    pub(crate) public: bool,
    pub(crate) quick_start: QuickStart,
    pub(crate) members: Members,
    pub(crate) tables: Vec<SavedTable>,
    pub(crate) results: Vec<LastResult>,
    pub(crate) party: Option<Box<PartyState>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTable {
    pub(crate) seats: SavedSeats,
    pub(crate) running: Option<SavedMatch>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedMatch {
    pub(crate) recording: Recording,
    pub(crate) resumptions: u32,
    pub(crate) pauses: SavedPauses,
}
