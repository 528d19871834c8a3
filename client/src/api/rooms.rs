//! Making and finding rooms.

use seedcade_shared::{PlayerId, RoomCode, protocol::MemberStatus};
use serde::Deserialize;
use serde_json::json;

use super::call::Call;

#[derive(Deserialize)]
pub(crate) struct NewRoom {
    pub(crate) code: RoomCode,
}

#[derive(Deserialize)]
pub(crate) struct RoomList {
    pub(crate) rooms: Vec<PublicRoom>,
}

#[derive(Deserialize)]
pub(crate) struct PublicRoom {
    pub(crate) code: RoomCode,
    pub(crate) game: String,
    pub(crate) host: Option<String>,
    pub(crate) players: u8,
    pub(crate) bots: u8,
    pub(crate) joinable: bool,
    pub(crate) playing: bool,
}

#[derive(Deserialize)]
pub(crate) struct RoomDetails {
    pub(crate) code: RoomCode,
    pub(crate) game: String,
    pub(crate) players: Vec<RoomMember>,
}

#[derive(Deserialize)]
pub(crate) struct RoomMember {
    pub(crate) id: PlayerId,
    pub(crate) status: MemberStatus,
}

/// Which level a new room plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LevelRequest {
    /// Any level but the daily one.
    Ordinary,
    /// The level that everyone gets today.
    Daily,
}

pub(crate) fn create(game: &str, level: LevelRequest) -> Call<NewRoom> {
    let daily = level == LevelRequest::Daily;
    Call::new("POST", "rooms", Some(json!({ "game": game, "party": true, "daily": daily })))
}

pub(crate) fn find(code: RoomCode) -> Call<RoomDetails> {
    Call::get(&format!("rooms/{code}"))
}

pub(crate) fn public() -> Call<RoomList> {
    Call::get("rooms")
}
