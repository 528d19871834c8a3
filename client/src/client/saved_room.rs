//! An offline room as it is stored, so that it outlasts a reload.

use base64::{Engine, prelude::BASE64_STANDARD};
use seedcade_shared::{Seat, replay::Replay, room::Checkpoint};
use serde::{Deserialize, Serialize};

use crate::{
    platform::{Storage, StorageKey},
    roster::Name,
    stage::Ghost,
};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SavedRoom {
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

impl SavedRoom {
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
