//! The server's HTTP API.

use std::{
    marker::PhantomData,
    sync::mpsc::{Receiver, TryRecvError},
};

use seedcade_shared::{PlayerId, RoomCode, protocol::Player};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::platform::{Platform, Request, Response};

#[derive(Deserialize)]
pub(crate) struct NewPlayer {
    pub(crate) token: String,
}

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
    pub(crate) host: Option<String>,
    pub(crate) players: u8,
    pub(crate) bots: u8,
    pub(crate) joinable: bool,
    pub(crate) playing: bool,
}

/// A page of a leaderboard.
#[derive(Deserialize)]
pub(crate) struct Board {
    /// What gets onto it, in a sentence.
    pub(crate) counts: String,
    pub(crate) entries: Vec<Entry>,
    pub(crate) next: Option<String>,
    pub(crate) previous: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Entry {
    pub(crate) rank: u64,
    pub(crate) player: Player,
    pub(crate) value: i64,
}

/// Which page of a leaderboard.
#[derive(Clone)]
pub(crate) enum Page {
    Top,
    Around(PlayerId),
    At(String),
}

/// A request that has yet to be sent, whose answer is a `T`.
pub(crate) struct Call<T> {
    method: &'static str,
    path: String,
    body: Option<Value>,
    answer: PhantomData<T>,
}

pub(crate) fn create_player() -> Call<NewPlayer> {
    Call::new("POST", "players", Some(json!({})))
}

pub(crate) fn rename(name: &str) -> Call<Player> {
    Call::new("PATCH", "players/me", Some(json!({ "name": name })))
}

pub(crate) fn create_room(game: &str) -> Call<NewRoom> {
    Call::new("POST", "rooms", Some(json!({ "game": game, "flexible": true })))
}

pub(crate) fn public_rooms() -> Call<RoomList> {
    Call::new("GET", "rooms", None)
}

pub(crate) fn leaderboard(game: &str, page: &Page, limit: usize) -> Call<Board> {
    let page = match page {
        Page::Top => String::new(),
        Page::Around(player) => format!("&around={player}"),
        Page::At(cursor) => format!("&cursor={}", percent_encode(cursor)),
    };
    Call::new("GET", &format!("leaderboards/{game}?limit={limit}{page}"), None)
}

impl<T> Call<T> {
    fn new(method: &'static str, path: &str, body: Option<Value>) -> Self {
        Self { method, path: format!("api/v1/{path}"), body, answer: PhantomData }
    }

    pub(crate) fn send(self, platform: &mut Platform, token: Option<&str>) -> Pending<T> {
        let Self { method, path, body, answer } = self;
        let token = token.filter(|_| method != "GET").map(String::from);
        let request = Request { method, path, token, body: body.map(|body| body.to_string()) };
        Pending { response: Some(platform.fetch(request)), answer }
    }
}

/// An answer on its way, or by default nothing.
pub(crate) struct Pending<T> {
    response: Option<Receiver<Response>>,
    answer: PhantomData<T>,
}

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self { response: None, answer: PhantomData }
    }
}

impl<T: DeserializeOwned> Pending<T> {
    pub(crate) fn is_waiting(&self) -> bool {
        self.response.is_some()
    }

    /// Gives the answer once, when it has come. An error is a sentence for the player.
    pub(crate) fn poll(&mut self) -> Option<Result<T, String>> {
        let answer = match self.response.as_ref()?.try_recv() {
            Ok(response) => read(&response),
            Err(TryRecvError::Disconnected) => Err("The server cannot be reached.".into()),
            Err(TryRecvError::Empty) => return None,
        };
        self.response = None;
        Some(answer)
    }
}

fn read<T: DeserializeOwned>(Response { status, body }: &Response) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Problem {
        detail: String,
    }

    let strange = |_| format!("The answer (HTTP {status}) did not come from a Seedcade server.");
    if (200..300).contains(status) {
        serde_json::from_str(body).map_err(strange)
    } else {
        Err(serde_json::from_str::<Problem>(body).map_or_else(strange, |problem| problem.detail))
    }
}

fn percent_encode(text: &str) -> String {
    let encode = |byte: u8| {
        if byte.is_ascii_alphanumeric() { char::from(byte).to_string() } else { format!("%{byte:02X}") }
    };
    text.bytes().map(encode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_told_in_the_server_s_words_if_it_has_any() {
        let why =
            |status, body: &str| read::<NewRoom>(&Response { status, body: body.into() }).err().unwrap();
        assert_eq!(why(429, r#"{"title":"Too Many Requests","detail":"Wait a minute."}"#), "Wait a minute.");
        assert!(why(502, "<html>Bad gateway</html>").contains("HTTP 502"));
        assert!(why(200, "<html>Hotel Wi-Fi</html>").contains("did not come from a Seedcade server"));
    }
}
