//! Offline play: a room on this device, and the best scores that are set in it.

use seedcade_shared::{Seed, game::GameInfo, replay::Replay, room::RoomConfig};

use crate::{bests::Bests, local_room::LocalRoom, platform::Storage};

const BOTS: u8 = 3;

pub(crate) struct OfflineRoom {
    pub(super) room: LocalRoom,
    pub(crate) bests: Bests,
    pub(crate) last_match: Option<OfflineMatch>,
}

/// A finished match. No server has its replay, so it is kept here.
pub(crate) struct OfflineMatch {
    pub(crate) replay: Replay,
    pub(crate) is_new_best: bool,
}

impl OfflineRoom {
    /// The options of an offline room. It plays `seed` if that is given, and has bots in a versus game.
    pub(super) fn config(rules: &GameInfo, seed: Option<Seed>) -> RoomConfig {
        let mut config = RoomConfig::new(rules.id);
        config.revision = Some(rules.revision);
        config.flexible = Some(true);
        config.bots = (!rules.is_for_score()).then(|| BOTS.min(rules.max_seats - 1));
        config.seed = seed;
        config
    }

    /// Stores the score of a match that has just ended, if there is one. The error is a sentence for the player.
    pub(super) fn record_result(&mut self, storage: &mut dyn Storage) -> Result<(), String> {
        let Some(replay) = self.room.finished.take() else { return Ok(()) };
        let last_match = self.last_match.insert(OfflineMatch { replay, is_new_best: false });
        (self.bests, last_match.is_new_best) = Bests::record(&last_match.replay, storage)?;
        Ok(())
    }
}
