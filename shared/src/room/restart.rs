//! Saving a room as a checkpoint, and bringing it back after the server restarts.

use super::{
    checkpoint::{Checkpoint, LogStorage, SavedResult, SavedRoom, SavedTable, StoredRoom, unreadable},
    config::RoomConfig,
    lifecycle::Room,
    options::LevelChoice,
    result::{LastResult, MatchEnd},
    table::Table,
};
use crate::{
    MatchId, Millis, Refusal,
    replay::{Playback, Replay},
    sim::Registry,
};

impl Room {
    /// What has changed since the last call, if anything has. Each `whole` holds all of the log so far.
    pub fn checkpoint(&mut self) -> Option<Checkpoint> {
        self.next_checkpoint(LogStorage::InWhole)
    }

    /// Like [`Room::checkpoint`], but each byte of the log is given only once, so a long match costs no more
    /// per second than a short one. Do not mix the two for one room.
    pub fn incremental_checkpoint(&mut self) -> Option<Checkpoint> {
        self.next_checkpoint(LogStorage::InParts)
    }

    /// The match whose result this room has not yet seen stored.
    pub fn unsettled(&self) -> Option<MatchId> {
        let unsaved = self.last_result.as_ref().filter(|last| !last.is_saved).map(|last| last.result.id);
        self.table.as_ref().map(Table::id).or(unsaved)
    }

    /// Ends the running match with a result that was reached after the checkpoint was made, so that the match
    /// is not played twice. Call [`Room::saved`] once that result is stored.
    pub fn conclude(&mut self, replay: &Replay, now: Millis) {
        let Some(table) = self.table.take_if(|table| table.id() == replay.id()) else { return };
        let end = Playback::new(self.registry, replay).and_then(Playback::into_end);
        let seats_that_stayed = end.map(|sim| sim.seats_that_stayed()).unwrap_or_default();
        let end_of_match = MatchEnd { replay, seats_that_stayed, pauses: table.pauses() };
        let result = end_of_match.result(&self.options, &self.members.seats);
        let owed_to = result.players.iter().map(|player| player.id).collect();
        self.return_to_lobby(result, owed_to, now);
    }

    /// Like [`Room::conclude`], for a result that is already stored.
    pub fn settle(&mut self, replay: &Replay, now: Millis) {
        self.conclude(replay, now);
        if let Some(last) = self.last_result.as_mut().filter(|last| last.result.id == replay.id()) {
            last.is_saved = true;
            // The server may have stopped before it told anyone, so every player is told again.
            last.owed_to = last.result.players.iter().map(|player| player.id).collect();
        }
    }

    pub(crate) fn resume_in(
        registry: Registry,
        stored: StoredRoom<'_>,
        entropy: [u8; 32],
        now: Millis,
    ) -> Result<Self, Refusal> {
        let saved = stored.decode()?;
        let config = RoomConfig {
            public: Some(saved.public),
            seed: saved.seed,
            daily: Some(saved.daily),
            settings: Some(saved.settings),
            revision: Some(saved.revision),
            quick: saved.quick,
            ..RoomConfig::new(&saved.game)
        };
        let mut room = Self::new_in(registry, saved.code, &config, entropy, now)?;
        room.members.seats.restore(saved.seats, now)?;
        room.members.removed = saved.removed;
        if let Some(SavedTable { recording, resumptions }) = saved.table {
            let (setup, seats) = (&recording.setup, &room.members.seats);
            if (&setup.game, setup.revision, setup.seats.into()) != (&saved.game, saved.revision, seats.len())
            {
                return Err(unreadable("its match is not this room's"));
            }
            let recorder = stored.resume_match(registry, recording)?;
            room.table = Some(Table::restore(
                recorder,
                seats.bot_levels(),
                &mut room.rng,
                resumptions,
                &saved.pauses,
                now,
            ));
        }
        room.last_result = saved.last_result.map(|SavedResult { result, is_saved, owed_to }| LastResult {
            result,
            announced_at: now,
            is_saved,
            owed_to,
        });
        Ok(room)
    }

    fn next_checkpoint(&mut self, storage: LogStorage) -> Option<Checkpoint> {
        let mut writer = self.checkpoints;
        let checkpoint = writer.next(self.table.as_ref().map(Table::recorder), storage, |log| self.save(log));
        self.checkpoints = writer;
        checkpoint
    }

    fn save(&self, log: &[u8]) -> SavedRoom {
        let (options, table) = (&self.options, self.table.as_ref());
        SavedRoom {
            code: self.code,
            game: options.game.id.into(),
            revision: options.game.revision,
            settings: options.settings.clone(),
            seed: options.level.chosen_seed(),
            daily: options.level == LevelChoice::Daily,
            public: options.is_public,
            quick: self.quick_start.is_pending(),
            seats: self.members.seats.save(),
            table: table.map(|table| SavedTable {
                recording: table.recorder().save(log),
                resumptions: table.resumptions(),
            }),
            last_result: self.last_result.as_ref().map(|last| SavedResult {
                result: last.result.clone(),
                is_saved: last.is_saved,
                owed_to: last.owed_to.clone(),
            }),
            pauses: table.map(Table::save_pauses).unwrap_or_default(),
            removed: self.members.removed.clone(),
        }
    }
}
