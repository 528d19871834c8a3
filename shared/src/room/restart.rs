//! Saving a room as a checkpoint, and bringing it back after the server restarts.

use super::{
    checkpoint::{Checkpoint, LogStorage, SavedMatch, SavedRoom, SavedTable, StoredRoom, unreadable},
    config::RoomConfig,
    options::LevelChoice,
    quick_start::QuickStart,
    result::MatchEnd,
    state::Room,
    table::{RunningMatch, Seats, Table},
};
use crate::{
    MatchId, Millis, Refusal,
    replay::{Playback, Replay},
    sim::Arcade,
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

    /// The first of [`Room::all_unsettled`]. Only a party can have more than one.
    pub fn unsettled(&self) -> Option<MatchId> {
        self.all_unsettled().first().copied()
    }

    /// The matches whose results this room has not yet seen stored.
    pub fn all_unsettled(&self) -> Vec<MatchId> {
        let unsaved = self.results.iter().filter(|last| !last.is_saved).map(|last| last.result.id);
        self.running_matches().map(RunningMatch::id).chain(unsaved).collect()
    }

    /// Ends a running match with a result that was reached after the checkpoint was made, so that the match
    /// is not played twice. Call [`Room::saved`] once that result is stored.
    pub fn conclude(&mut self, replay: &Replay, now: Millis) {
        let Some((index, running)) = self.take_match(|it| it.id() == replay.id()) else { return };
        let end = Playback::new(self.arcade, replay).and_then(Playback::into_end);
        let seats_that_stayed = end.map(|sim| sim.seats_that_stayed()).unwrap_or_default();
        let end_of_match = MatchEnd { replay, seats_that_stayed, pauses: running.pauses() };
        let result = end_of_match.result(&self.options, &self.tables[index].seats);
        let owed_to = result.players.iter().map(|player| player.id).collect();
        self.return_to_lobby(index, result, Vec::new(), owed_to, now);
    }

    /// Like [`Room::conclude`], for a result that is already stored.
    pub fn settle(&mut self, replay: &Replay, now: Millis) {
        self.conclude(replay, now);
        self.results
            .iter_mut()
            .filter(|last| last.result.id == replay.id())
            .for_each(|last| last.is_saved = true);
        self.repeat_result(replay);
    }

    /// Has the players of a finished match told its result when they reconnect, since the server may have stopped
    /// before it told anyone.
    pub fn repeat_result(&mut self, replay: &Replay) {
        if let Some(last) = self.results.iter_mut().find(|last| last.result.id == replay.id())
            && replay.setup().game == self.options.game.id
        {
            last.owed_to = last.result.players.iter().map(|player| player.id).collect();
        }
    }

    pub(crate) fn resume_in(
        arcade: &'static Arcade,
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
            ..RoomConfig::new(&saved.game)
        };
        let mut room = Self::new_in(arcade, saved.code, &config, entropy, now)?;
        room.options.open_revision = saved.open_revision;
        if saved.tables.is_empty() {
            return Err(unreadable("it has no table"));
        }
        room.tables = saved
            .tables
            .into_iter()
            .map(|it| room.resume_table(stored, it, now))
            .collect::<Result<_, _>>()?;
        (room.members, room.party, room.results) = (saved.members, saved.party, saved.results);
        room.members.restarted(now);
        room.results.iter_mut().for_each(|last| last.announced_at = now);
        room.quick_start = saved.quick_start;
        if room.quick_start.is_pending() {
            room.quick_start = QuickStart::AwaitingFirstPlayer;
            room.after_change(now);
        }
        Ok(room)
    }

    fn resume_table(
        &mut self,
        stored: StoredRoom<'_>,
        saved: SavedTable,
        now: Millis,
    ) -> Result<Table, Refusal> {
        let game = self.options.game;
        let mut table = Table::new(Seats::restore(game, saved.seats)?);
        if let Some(SavedMatch { recording, resumptions, pauses }) = saved.running {
            let setup = &recording.setup;
            if (setup.game.as_str(), setup.revision, setup.seats.into())
                != (game.id, game.revision, table.seats.len())
            {
                return Err(unreadable("its match is not this room's"));
            }
            let (recorder, bots) = (stored.resume_match(self.arcade, recording)?, table.seats.bot_levels());
            table.running =
                Some(RunningMatch::restore(recorder, bots, &mut self.rng, resumptions, &pauses, now));
        }
        Ok(table)
    }

    fn next_checkpoint(&mut self, storage: LogStorage) -> Option<Checkpoint> {
        let mut writer = std::mem::take(&mut self.checkpoints);
        let recorders: Vec<_> = self.running_matches().map(RunningMatch::recorder).collect();
        let checkpoint = writer.next(&recorders, storage, || self.save(storage));
        self.checkpoints = writer;
        checkpoint
    }

    fn save(&self, storage: LogStorage) -> SavedRoom {
        let save_match = |running: &RunningMatch| {
            let log = if let LogStorage::InWhole = storage { running.recorder().log() } else { &[] };
            let recording = running.recorder().save(log);
            SavedMatch { recording, resumptions: running.resumptions(), pauses: running.save_pauses() }
        };
        let save_table = |table: &Table| SavedTable {
            seats: table.seats.save(),
            running: table.running.as_ref().map(save_match),
        };
        let options = &self.options;
        SavedRoom {
            code: self.code,
            game: options.game.id.into(),
            revision: options.game.revision,
            open_revision: options.open_revision.clone(),
            settings: options.settings.clone(),
            seed: options.level.chosen_seed(),
            daily: options.level == LevelChoice::Daily,
            public: options.is_public,
            quick_start: self.quick_start,
            members: self.members.clone(),
            tables: self.tables.iter().map(save_table).collect(),
            results: self.results.clone(),
            party: self.party.clone(),
        }
    }
}
