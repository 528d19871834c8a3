//! What this device remembers about its players, apart from their settings and scores.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::connection::ServerConnection;
use crate::platform::{Storage, StorageKey};

/// Whether to remind a player that a recovery code would keep their results safe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reminder {
    Due,
    /// They have a code, or have said that they want none.
    Settled,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Notes {
    /// The ids of the games whose rules have been shown.
    explained: BTreeSet<String>,
    /// By each server's address. A player who has nothing to lose has no entry.
    reminders: BTreeMap<String, Reminder>,
    /// The name of each seat of a shared device. An empty one stands for the player's own.
    seat_names: Vec<String>,
}

impl Notes {
    pub(super) fn load(storage: &dyn Storage) -> Self {
        storage.recall(StorageKey::Notes).unwrap_or_default()
    }

    /// Whether this game's rules have never been shown on this device.
    pub(crate) fn is_new_to(&self, game: &str) -> bool {
        !self.explained.contains(game)
    }

    pub(crate) fn note_rules_shown(&mut self, game: &str, storage: &mut dyn Storage) {
        if self.is_new_to(game) {
            self.change(storage, |notes| _ = notes.explained.insert(game.into()));
        }
    }

    pub(super) fn seat_names(&self) -> Vec<String> {
        self.seat_names.clone()
    }

    pub(super) fn name_seat(&mut self, nth: usize, name: String, storage: &mut dyn Storage) {
        self.change(storage, |notes| {
            notes.seat_names.resize(notes.seat_names.len().max(nth + 1), String::new());
            notes.seat_names[nth] = name;
        });
    }

    /// Whether the player has results that only a recovery code would keep safe.
    pub(crate) fn needs_recovery_code(&self, connection: &ServerConnection) -> bool {
        self.reminders.get(&connection.server.to_string()) == Some(&Reminder::Due)
    }

    /// Makes the reminder due once one of the player's results is on the leaderboard.
    pub(super) fn follow_results(&mut self, connection: &ServerConnection, storage: &mut dyn Storage) {
        let (session, server) = (&connection.session, connection.server.to_string());
        let has_played = session.result().is_some_and(|result| connection.ranked_player(result).is_some());
        if has_played && session.is_saved() && !self.reminders.contains_key(&server) {
            self.change(storage, |notes| _ = notes.reminders.entry(server).or_insert(Reminder::Due));
        }
    }

    pub(super) fn settle_reminder(&mut self, connection: &ServerConnection, storage: &mut dyn Storage) {
        self.change(storage, |notes| {
            _ = notes.reminders.insert(connection.server.to_string(), Reminder::Settled);
        });
    }

    /// A new guest has nothing to lose yet, and no code.
    pub(super) fn forget_reminder(&mut self, connection: &ServerConnection, storage: &mut dyn Storage) {
        self.change(storage, |notes| _ = notes.reminders.remove(&connection.server.to_string()));
    }

    /// Stores a change. The notes are read again first, because another window may have added to them.
    fn change(&mut self, storage: &mut dyn Storage, change: impl FnOnce(&mut Self)) {
        if let Some(stored) = storage.recall(StorageKey::Notes) {
            *self = stored;
        }
        change(self);
        storage.remember(StorageKey::Notes, self);
    }
}
