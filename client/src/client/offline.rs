//! Offline play: a room on this device, and the best scores that are set in it.

use seedcade_shared::{
    Millis, Seed,
    game::{BotLevel, GameInfo},
    replay::Replay,
    room::RoomConfig,
    session::Session,
};

use super::offline_save::OfflineSave;
use crate::{bests::Bests, local_room::LocalRoom, platform::Storage, stage::Ghost};

const BOTS: u8 = 3;
/// A match in real time changes in every frame, so it is stored only this often.
const BETWEEN_SAVES: Millis = 1000;

pub(crate) struct OfflineRoom {
    pub(super) room: LocalRoom,
    pub(crate) last_match: Option<OfflineMatch>,
    saved: OfflineSave,
    next_save_at: Millis,
}

/// A finished match. No server has its replay, so it is kept here.
pub(crate) struct OfflineMatch {
    pub(crate) replay: Replay,
    pub(crate) is_new_best: bool,
}

impl OfflineRoom {
    pub(super) fn new(room: LocalRoom) -> Self {
        Self { room, last_match: None, saved: OfflineSave::new(), next_save_at: 0 }
    }

    pub(super) fn delete_save(&self, storage: &mut dyn Storage) {
        self.saved.delete_if_stored(storage);
    }

    /// Stores the room if it has changed.
    pub(super) fn save(
        &mut self,
        session: &Session,
        ghost: Option<&Ghost>,
        storage: &mut dyn Storage,
        now: Millis,
    ) {
        let Some((lobby, player)) = session.lobby().zip(session.player()) else { return };
        let is_real_time = session.mirror().is_some();
        if (std::mem::take(&mut self.room.has_changed) || !is_real_time || now >= self.next_save_at)
            && let Some(checkpoint) = self.room.checkpoint()
        {
            self.next_save_at = now + BETWEEN_SAVES;
            self.saved.player_name.clone_from(&player.name);
            self.saved.running_game = lobby.playing.map(|_| lobby.game.clone());
            self.saved.store(checkpoint, ghost, storage);
        }
    }

    /// The options of an offline room. It plays `seed` if that is given, and has bots in a versus game.
    pub(super) fn config(rules: &GameInfo, seed: Option<Seed>) -> RoomConfig {
        let mut config = RoomConfig::new(rules.id);
        config.revision = Some(rules.revision);
        config.party = Some(true);
        config.bots = Some(bots_for(rules));
        config.seed = seed;
        config
    }

    /// Gives someone who plays alone the usual bots of a game to which the room has just switched.
    pub(super) fn add_bots(session: &mut Session, rules: &GameInfo) {
        let present =
            session.lobby().map_or(0, |lobby| lobby.seats.iter().filter(|seat| seat.bot.is_some()).count());
        (present..bots_for(rules).into()).for_each(|_| session.add_bot(BotLevel::default()));
    }

    /// Stores the score of a match that has just ended, if there is one. The error is a sentence for the player.
    pub(super) fn record_result(
        &mut self,
        bests: &mut Bests,
        storage: &mut dyn Storage,
    ) -> Result<(), String> {
        let Some(replay) = self.room.finished.take() else { return Ok(()) };
        let last_match = self.last_match.insert(OfflineMatch { replay, is_new_best: false });
        (*bests, last_match.is_new_best) = Bests::record(&last_match.replay, storage)?;
        Ok(())
    }
}

fn bots_for(rules: &GameInfo) -> u8 {
    if rules.is_for_score() { 0 } else { BOTS.min(rules.max_seats - 1) }
}
