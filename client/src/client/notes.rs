//! What this device remembers about its players, apart from their settings and scores.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::platform::{Storage, StorageKey};

/// Whether to remind a player that a recovery code would keep their results safe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reminder {
    Due,
    /// They have a code, or have said that they want none.
    Settled,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Notes {
    /// The ids of the games whose rules have been shown.
    pub(super) explained: BTreeSet<String>,
    /// By each server's address. A player who has nothing to lose has no entry.
    pub(super) reminders: BTreeMap<String, Reminder>,
    /// The name of each seat of a shared device. An empty one stands for the player's own.
    pub(super) seat_names: Vec<String>,
}

impl Notes {
    pub(super) fn load(storage: &dyn Storage) -> Self {
        storage.recall(StorageKey::Notes).unwrap_or_default()
    }

    /// Stores a change. The notes are read again first, because another window may have added to them.
    pub(super) fn change(&mut self, storage: &mut dyn Storage, change: impl FnOnce(&mut Self)) {
        if let Some(stored) = storage.recall(StorageKey::Notes) {
            *self = stored;
        }
        change(self);
        storage.remember(StorageKey::Notes, self);
    }
}
