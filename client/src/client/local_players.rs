//! The people who play at this device, and remembering them across a reload.

use seedcade_shared::{RoomCode, game::GameInfo};
use serde::{Deserialize, Serialize};

use crate::{
    input::{Controller, Couch},
    platform::{Storage, StorageKey},
};

pub(crate) struct LocalPlayers {
    /// Their controllers in a real-time game, where each of them needs their own.
    pub(crate) couch: Couch,
    /// How many of them pass the device round in a game of turns, where any controller serves them all.
    pub(crate) sharers: u8,
    stored: Option<StoredCouch>,
}

/// Who shares the device in one room.
#[derive(PartialEq, Serialize, Deserialize)]
struct StoredCouch {
    room: RoomCode,
    controllers: Vec<Option<Controller>>,
    sharers: u8,
}

impl LocalPlayers {
    /// Those who shared the device when it was last in `room`, or else one player.
    pub(super) fn restore(storage: &dyn Storage, room: Option<RoomCode>) -> Self {
        let stored = storage.recall(StorageKey::Couch);
        match stored.filter(|stored: &StoredCouch| Some(stored.room) == room) {
            Some(stored) => Self {
                couch: Couch::of(&stored.controllers),
                sharers: stored.sharers.max(1),
                stored: Some(stored),
            },
            None => Self { couch: Couch::default(), sharers: 1, stored: None },
        }
    }

    /// Stores any change.
    pub(super) fn store_changes(&mut self, storage: &mut dyn Storage, room: Option<RoomCode>) {
        let is_shared = self.couch.size() > 1 || self.sharers > 1;
        let wanted = room.filter(|_| is_shared).map(|room| StoredCouch {
            room,
            controllers: self.couch.controllers(),
            sharers: self.sharers,
        });
        if wanted != self.stored {
            storage.remember(StorageKey::Couch, &wanted);
            self.stored = wanted;
        }
    }

    pub(super) fn seats_wanted(&self, rules: &GameInfo) -> u8 {
        (if rules.in_turns { self.sharers } else { self.couch.size() }).min(rules.max_seats)
    }

    /// Those who had a controller in a real-time game take turns in the next game, if it has turns.
    pub(super) fn leave_game(&mut self, rules: &GameInfo) {
        if !rules.in_turns {
            self.sharers = self.couch.size();
        }
    }

    /// Sends away everyone after the first `seats`.
    pub(crate) fn shrink_to(&mut self, seats: usize) {
        self.couch.truncate(seats);
        self.sharers = seats.max(1) as u8;
    }
}
