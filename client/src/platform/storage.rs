//! What the client keeps between runs.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Names a text that is kept between runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StorageKey {
    Settings,
    Bests,
    Couch,
    /// The online room in which the player last had a match running.
    Room,
    /// The offline room, as a checkpoint.
    Offline,
    /// What the player has been shown already, and the names of a shared device's seats.
    Notes,
}

/// Files in a window, and local storage on a page. An error is the end of a sentence for the player.
pub(crate) trait Storage {
    /// Says where a text is kept, for an error message.
    fn locate(&self, key: StorageKey) -> String;

    /// Reads a text. One that was never stored is empty.
    fn load(&self, key: StorageKey) -> Result<Vec<u8>, String>;

    fn store(&mut self, key: StorageKey, text: &str) -> Result<(), String>;
}

/// JSON for things that are only a convenience, so that a failure to read or store them is not reported.
impl dyn Storage + '_ {
    pub(crate) fn recall<T: DeserializeOwned>(&self, key: StorageKey) -> Option<T> {
        serde_json::from_slice(&self.load(key).ok()?).ok()
    }

    pub(crate) fn remember(&mut self, key: StorageKey, value: &impl Serialize) {
        self.store(key, &serde_json::to_string(value).expect("it is plain data")).ok();
    }
}
