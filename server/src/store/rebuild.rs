//! Rebuilds a player's record from their stored matches.
//!
//! A short history is read and written in the caller's transaction. A long one would hold up every other write, so
//! the backlog reads it from a snapshot, and then writes what differs in small steps.

use std::collections::BTreeMap;

use seedcade_shared::PlayerId;
use sqlx::AnyConnection;

use super::{
    database::Store,
    decode::corrupt,
    error::StoreError,
    history::HistoryReader,
    players::LockedPlayer,
    records::{self, RecordChanges},
    seasons, stats,
    tasks::Task,
};
use crate::ranking::{Calendar, PlayerRecord};

impl Store {
    /// Returns the changes that make these players' records true, or that leave a long history to the backlog. The
    /// caller has locked the backlog and the players.
    pub(super) async fn rebuild(
        &self,
        database: &mut AnyConnection,
        players: &BTreeMap<PlayerId, LockedPlayer>,
    ) -> Result<RecordChanges, StoreError> {
        let mut changes = RecordChanges::new(database);
        for (&player, &account) in players {
            if self.has_long_history(database, player).await? {
                Task::RebuildPlayer(player).add(changes.script());
            } else {
                Rebuild::read(database, &self.calendar(), player, account).await?.add_to(&mut changes);
            }
        }
        Ok(changes)
    }

    pub(super) async fn has_long_history(
        &self,
        database: &mut AnyConnection,
        player: PlayerId,
    ) -> Result<bool, StoreError> {
        Ok(stats::read_played(database, player).await?.values().sum::<i64>() > self.step_size as i64)
    }
}

/// One player's record, as it is stored and as it should be.
pub(super) struct Rebuild {
    reader: HistoryReader,
    /// How many matches of each game have been counted.
    played: BTreeMap<String, i64>,
    stored: PlayerRecord,
    wanted: PlayerRecord,
}

pub(super) enum RebuildStep {
    Part(RecordChanges),
    Last(RecordChanges),
    /// The player's ban or the seasons have changed, so the history must be read again.
    Outdated,
}

impl Rebuild {
    pub(super) async fn read(
        database: &mut AnyConnection,
        calendar: &Calendar,
        player: PlayerId,
        account: LockedPlayer,
    ) -> Result<Self, StoreError> {
        let seasons = seasons::lock_and_read(database, None).await?;
        let reader = HistoryReader { player, account, seasons, calendar: calendar.clone() };
        let history = reader.read(database, None).await?;
        // A long history takes seconds to count, and requests must not wait for that.
        let wanted = tokio::task::spawn_blocking(move || history.record()).await.map_err(corrupt)??;
        let (played, stored) =
            (stats::read_played(database, player).await?, records::read_whole(database, player).await?);
        Ok(Self { reader, played, stored, wanted })
    }

    /// Adds all the changes at once, in the transaction that read the history.
    pub(super) fn add_to(self, changes: &mut RecordChanges) {
        changes.add(self.reader.player, &self.stored, &self.wanted);
    }

    /// Returns up to `most` changes, in a later transaction than the one that read the history. The caller has
    /// locked the player, and knows that none of the matches that were read has changed.
    pub(super) async fn step(
        &mut self,
        database: &mut AnyConnection,
        account: LockedPlayer,
        most: usize,
    ) -> Result<RebuildStep, StoreError> {
        if account != self.reader.account
            || seasons::lock_and_read(database, None).await? != self.reader.seasons
        {
            return Ok(RebuildStep::Outdated);
        }
        self.count_new_matches(database).await?;
        let (before, after, is_last) = self.stored.move_towards(&self.wanted, most);
        let mut changes = RecordChanges::new(database);
        changes.add(self.reader.player, &before, &after);
        Ok(if is_last { RebuildStep::Last(changes) } else { RebuildStep::Part(changes) })
    }

    /// The player may play on meanwhile, and each result changes both records.
    async fn count_new_matches(&mut self, database: &mut AnyConnection) -> Result<(), StoreError> {
        let (player, mut results) = (self.reader.player, Vec::new());
        for (game, played) in stats::read_played(database, player).await? {
            let counted = self.played.insert(game.clone(), played).unwrap_or(0);
            if played > counted {
                let history = self.reader.read(database, Some((&game, counted))).await?;
                history.count_on(&mut self.wanted)?;
                results.extend(history.results().map(|result| Ok((player, result?))));
            }
        }
        let results = results.into_iter().collect::<Result<Vec<_>, StoreError>>()?;
        for PlayerRecord { rows, tallies } in records::read_parts(database, &results).await?.into_values() {
            self.stored.rows.extend(rows);
            self.stored.tallies.extend(tallies);
        }
        Ok(())
    }
}
