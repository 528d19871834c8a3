//! What the client keeps between runs.

use serde::Deserialize;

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
