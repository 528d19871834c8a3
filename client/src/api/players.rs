//! Players and their accounts.

use std::collections::BTreeMap;

use seedcade_shared::{PlayerId, protocol::Player};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;

use super::{boards::Rank, call::Call};

/// A player's name, and the token that lets a device act as them.
#[derive(Deserialize)]
pub(crate) struct Credentials {
    pub(crate) name: String,
    pub(crate) token: String,
}

#[derive(Deserialize)]
pub(crate) struct RecoveryCode {
    pub(crate) recovery_code: String,
}

/// What lets a browser read the pages of a members-only server. Any other server gives none.
#[derive(Deserialize)]
pub(crate) struct PageKey {
    pub(crate) key: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Profile {
    #[serde(flatten)]
    pub(crate) player: Option<Player>,
    pub(crate) games: Vec<GameRecord>,
}

impl Profile {
    pub(crate) fn record_of(&self, game: &str) -> Option<&GameRecord> {
        self.games.iter().find(|record| record.game == game)
    }
}

/// All that a player has done in one game.
#[derive(Deserialize)]
pub(crate) struct GameRecord {
    pub(crate) game: String,
    pub(crate) played: i64,
    pub(crate) first_places: i64,
    pub(crate) seconds: u64,
    pub(crate) stats: BTreeMap<String, i64>,
    /// The player's rank on each board, by the board's id.
    pub(crate) boards: BTreeMap<String, Rank>,
}

pub(crate) fn create(invite: Option<&str>) -> Call<Credentials> {
    Call::new("POST", "players", Some(invite.map_or(json!({}), |invite| json!({ "invite": invite }))))
}

/// Asks for a file with all that the server keeps about the player.
pub(crate) fn own_data() -> Call<Vec<u8>> {
    // This tells a whole document from a hotel's sign-in page, and from one that was cut short.
    Call::raw("GET", "players/me/data", |file| {
        serde_json::from_slice::<IgnoredAny>(file).ok().map(|_| file.into())
    })
}

pub(crate) fn page_key() -> Call<PageKey> {
    Call::new("POST", "players/me/page-key", Some(json!({})))
}

pub(crate) fn profile(player: PlayerId) -> Call<Profile> {
    Call::get(&format!("players/{player}"))
}

pub(crate) fn rename(name: &str) -> Call<Player> {
    Call::new("PATCH", "players/me", Some(json!({ "name": name })))
}

pub(crate) fn delete() -> Call<()> {
    Call::raw("DELETE", "players/me", |_| Some(()))
}

pub(crate) fn new_recovery_code() -> Call<RecoveryCode> {
    Call::new("POST", "players/me/recovery-code", Some(json!({})))
}

pub(crate) fn recover(code: &str) -> Call<Credentials> {
    Call::new("POST", "tokens", Some(json!({ "recovery_code": code })))
}
