//! The people who play at this device.

use seedcade_shared::game::GameInfo;

use crate::input::Couch;

pub(crate) struct LocalPlayers {
    /// Their controllers in a real-time game, where each of them needs their own.
    pub(crate) couch: Couch,
    /// How many of them pass the device round in a game of turns, where any controller serves them all.
    pub(crate) sharers: u8,
}

impl Default for LocalPlayers {
    fn default() -> Self {
        Self { couch: Couch::default(), sharers: 1 }
    }
}

impl LocalPlayers {
    pub(super) fn seats_wanted(&self, rules: &GameInfo) -> u8 {
        if rules.in_turns { self.sharers } else { self.couch.size().min(rules.max_seats) }
    }

    /// Sends away whoever a full room had no seat for.
    pub(super) fn shrink_to(&mut self, seats: usize) {
        self.couch.truncate(seats);
        self.sharers = seats.max(1) as u8;
    }
}
