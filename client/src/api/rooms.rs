//! Making and finding rooms.

use seedcade_shared::RoomCode;
use serde::Deserialize;
use serde_json::json;

use super::Call;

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

pub(crate) fn create(game: &str, daily: bool) -> Call<NewRoom> {
    Call::new("POST", "rooms", Some(json!({ "game": game, "flexible": true, "daily": daily })))
}

pub(crate) fn public() -> Call<RoomList> {
    Call::get("rooms")
}
