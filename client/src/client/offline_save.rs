//! An offline room as it is stored, so that it outlasts a reload.

use base64::{Engine, prelude::BASE64_STANDARD};
use seedcade_shared::{Seat, replay::Replay, room::Checkpoint};
use serde::{Deserialize, Serialize};

use crate::{
    games,
    platform::{Storage, StorageKey},
    roster::Name,
    stage::{ClientGame, Ghost},
};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct OfflineSave {
    /// Tells the rooms of two windows apart.
    #[serde(default)]
    id: u32,
    pub(super) player_name: String,
    /// The id of the game, while a match is running.
    pub(super) running_game: Option<String>,
    /// The two pieces of the room's checkpoint, in Base64.
    whole: String,
    tail: String,
    ghost: Option<SavedGhost>,
}

#[derive(Serialize, Deserialize)]
struct SavedGhost {
    /// The replay file, in Base64.
    replay: String,
    seat: Seat,
    name: String,
}

impl OfflineSave {
    pub(super) fn new() -> Self {
        Self { id: macroquad::rand::rand(), ..Self::default() }
    }

    /// The game of the stored match, if one is running.
    pub(super) fn running_game(storage: &dyn Storage) -> Option<&'static dyn ClientGame> {
        games::find(&Self::load(storage)?.running_game?)
    }

    /// Deletes what is stored, unless another window has put its own room there.
    pub(super) fn delete_if_stored(&self, storage: &mut dyn Storage) {
        if Self::load(storage).is_some_and(|stored| stored.id == self.id) {
            Self::delete(storage);
        }
    }

    pub(super) fn load(storage: &dyn Storage) -> Option<Self> {
        storage.recall(StorageKey::Offline)
    }

    pub(super) fn delete(storage: &mut dyn Storage) {
        storage.remember(StorageKey::Offline, &None::<Self>);
    }

    pub(super) fn store(&mut self, checkpoint: Checkpoint, ghost: Option<&Ghost>, storage: &mut dyn Storage) {
        if let Some(whole) = checkpoint.whole {
            self.whole = BASE64_STANDARD.encode(whole);
            self.ghost = ghost.map(|Ghost { replay, seat, name }| SavedGhost {
                replay: BASE64_STANDARD.encode(replay.to_bytes()),
                seat: *seat,
                name: name.text.clone(),
            });
        }
        self.tail = BASE64_STANDARD.encode(checkpoint.tail);
        storage.remember(StorageKey::Offline, self);
    }

    /// The whole and the tail. A piece that is not Base64 comes back empty, and the room then refuses it.
    pub(super) fn checkpoint(&self) -> [Vec<u8>; 2] {
        [&self.whole, &self.tail].map(|piece| BASE64_STANDARD.decode(piece).unwrap_or_default())
    }

    pub(super) fn ghost(&self) -> Option<Ghost> {
        let SavedGhost { replay, seat, name } = self.ghost.as_ref()?;
        let replay = Replay::from_bytes(&BASE64_STANDARD.decode(replay).ok()?).ok()?;
        Some(Ghost { replay, seat: *seat, name: Name::plain(name) })
    }
}
