//! Finds and deletes what the host has chosen not to keep: unused guests, and old replays.
//!
//! The searches can read whole tables, so they only read. Each deletion is then one short transaction.

use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId};

use super::{
    database::Store,
    decode::parse,
    error::StoreError,
    events::Change,
    players,
    rated_match::RatedMatch,
    script::{Script, list},
};

/// The most that one search finds.
pub(crate) const PRUNED_AT_ONCE: usize = 50_000;

/// A ban has to last, and a recovery code shows that someone wants to keep their player.
const IS_UNUSED: &str = "banned_ms IS NULL AND recovery_hash IS NULL
                         AND NOT EXISTS (SELECT 1 FROM standings WHERE player_id = players.id)";

impl Store {
    /// Finds players who were made before this time, and are in no stored match.
    pub(crate) async fn unused_guests(&self, before: Timestamp) -> Result<Vec<PlayerId>, StoreError> {
        let before = before.as_millisecond();
        self.find_ids(&format!("SELECT id FROM players WHERE created_ms < {before} AND {IS_UNUSED}")).await
    }

    /// Whether any node of a cluster has a result that may not be stored yet.
    pub(crate) async fn has_waiting_results(&self) -> Result<bool, StoreError> {
        Ok(sqlx::query("SELECT 1 FROM waiting_results LIMIT 1")
            .fetch_optional(&self.readers)
            .await?
            .is_some())
    }

    /// Deletes those of these players who are still unused, and returns them.
    pub(crate) async fn delete_unused_guests(&self, ids: &[PlayerId]) -> Result<Vec<PlayerId>, StoreError> {
        let mut transaction = self.begin().await?;
        players::lock(&mut transaction, ids).await?;
        let mut script = Script::new(&transaction);
        let delete = format!("DELETE FROM players WHERE id IN ({{rows}}) AND {IS_UNUSED} RETURNING id");
        let deleted: Vec<(String,)> = script.add_rows(&delete, [list(ids)]).fetch(&mut transaction).await?;
        let deleted = deleted.iter().map(|(id,)| parse(id)).collect::<Result<Vec<PlayerId>, _>>()?;
        players::forget_logged_names(&mut script, &deleted);
        let events = deleted.iter().map(|&player| Change::PlayerDeleted { player }).collect();
        self.commit_with_events(transaction, script, events).await?;
        Ok(deleted)
    }

    /// Finds the replays of matches that ended before this time, and that no row of a board points to. A banned
    /// player's are kept, since lifting the ban brings their rows back.
    pub(crate) async fn unused_replays(&self, before: Timestamp) -> Result<Vec<MatchId>, StoreError> {
        self.find_ids(&format!(
            "SELECT match_id FROM replays JOIN matches ON id = match_id WHERE ended_ms < {}
             EXCEPT SELECT match_id FROM board_entries
             EXCEPT SELECT match_id FROM standings
                    WHERE player_id IN (SELECT id FROM players WHERE banned_ms IS NOT NULL)",
            before.as_millisecond()
        ))
        .await
    }

    pub(crate) async fn delete_replays(&self, ids: &[MatchId]) -> Result<(), StoreError> {
        // Who left a match of an older release is known only to its replay, and is needed to rate it again.
        let unknown = self
            .find_ids(&format!(
                "SELECT DISTINCT match_id FROM standings
             WHERE match_id IN ({}) AND rating IS NOT NULL AND left_early IS NULL",
                list(ids)
            ))
            .await?;
        for id in unknown {
            let mut transaction = self.begin().await?;
            let mut script = Script::new(&transaction);
            let mut found = RatedMatch::lock(&mut transaction, id, None).await?;
            found.find_leavers(&mut transaction, &mut script).await?;
            script.run(&mut transaction).await?;
            transaction.commit().await?;
        }
        let mut database = self.pool.acquire().await?;
        let delete = format!("DELETE FROM replays WHERE match_id IN ({})", list(ids));
        Ok(Script::new(&database).add(&delete).run(&mut database).await?)
    }

    async fn find_ids<T>(&self, select: &str) -> Result<Vec<T>, StoreError>
    where
        T: std::str::FromStr<Err: std::error::Error + Send + Sync + 'static>,
    {
        let mut database = self.readers.acquire().await?;
        let mut script = Script::new(&database);
        let found: Vec<(String,)> =
            script.add(&format!("{select} LIMIT {PRUNED_AT_ONCE}")).fetch(&mut database).await?;
        found.iter().map(|(id,)| parse(id)).collect()
    }
}
