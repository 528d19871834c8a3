//! The log of events. Each is written in the transaction that causes it.
//!
//! Events are numbered under a lock that is held until the commit. So they become visible in the order of their
//! numbers, and a reader who has seen one has missed none before it.

use std::time::Duration;

use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId};
use serde::{Deserialize, Serialize};
use sqlx::{Any, Transaction};

use super::{
    cursors::EventId,
    database::Store,
    decode::{from_json, timestamp},
    error::StoreError,
    script::{Literal, Lock, Script, row},
};
use crate::{
    json_time::JsonTime,
    ranking::{BoardKind, PlayerKind, SeasonId},
};

const KEPT_FOR: Duration = Duration::from_hours(30 * 24);

/// It serializes to the JSON of the feed and of webhooks.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Event {
    pub(crate) id: EventId,
    #[serde(flatten)]
    pub(crate) change: Change,
    pub(crate) at: JsonTime,
}

/// What happened. Its JSON is stored, so variants and fields can only be added. Each `name` is `None` in the
/// database, and is the player's present name once the event has been read, unless they are deleted or banned.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub(crate) enum Change {
    #[serde(rename = "match.saved")]
    MatchSaved { r#match: MatchId, game: String },
    #[serde(rename = "match.voided")]
    MatchVoided {
        r#match: MatchId,
        game: String,
        /// The player whose matches are all being voided, if that is the cause.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        all_of: Option<PlayerId>,
    },
    #[serde(rename = "player.renamed")]
    PlayerRenamed { player: PlayerId, name: Option<String> },
    #[serde(rename = "player.deleted")]
    PlayerDeleted { player: PlayerId },
    #[serde(rename = "board.leader")]
    BoardLeader {
        game: String,
        board: BoardKind,
        who: PlayerKind,
        team: u8,
        revision: Option<u16>,
        season: Option<SeasonId>,
        player: PlayerId,
        name: Option<String>,
        previous: Option<PlayerId>,
        value: i64,
    },
    /// Any board may have changed, because of a ban, a season, or the end of the backlog. A revoked key causes
    /// it too.
    #[serde(rename = "boards.changed")]
    BoardsChanged,
}

impl Change {
    fn named_player(&mut self) -> Option<(PlayerId, &mut Option<String>)> {
        match self {
            Self::PlayerRenamed { player, name } | Self::BoardLeader { player, name, .. } => {
                Some((*player, name))
            }
            _ => None,
        }
    }
}

impl Store {
    /// Runs the rest of a transaction's script, adds its events, and commits it.
    pub(super) async fn commit_with_events(
        &self,
        mut transaction: Transaction<'static, Any>,
        mut script: Script,
        changes: Vec<Change>,
    ) -> Result<(), StoreError> {
        let now = Timestamp::now().as_millisecond();
        let event = |(mut change, n): (Change, i64)| {
            row!(n, serde_json::json!(change).to_string(), change.named_player().map(|(player, _)| player))
        };
        let insert = format!(
            "WITH added (n, details, player_id) AS (VALUES {{rows}})
             INSERT INTO events (number, at_ms, details, player_id)
             SELECT (SELECT COALESCE(MAX(number), 0) FROM events) + n, {now}, details, player_id FROM added"
        );
        if !changes.is_empty() {
            script.lock(Lock::SharedRows).add_rows(&insert, changes.into_iter().zip(1..).map(event));
        }
        script.run(&mut transaction).await?;
        transaction.commit().await?;
        self.new_events.notify_one();
        Ok(())
    }

    /// Completes once this server has stored an event. Another server's events can only be found by asking.
    pub(crate) async fn event_stored(&self) {
        self.new_events.notified().await;
    }

    /// Up to `limit` events that follow `after`, oldest first. With no `after`, they start at the oldest that
    /// is kept.
    pub(crate) async fn events(&self, after: Option<EventId>, limit: u32) -> Result<Vec<Event>, StoreError> {
        let Some(after) = after else { return self.events_from(0, limit).await };
        // The cursor's own event is read too, to check that it is still the same one.
        let mut events = self.events_from(after.number, limit + 1).await?;
        match events.first().map(|first| first.id) {
            Some(first) if first == after => _ = events.remove(0),
            None if after == EventId::START => {}
            Some(first) if first.number == after.number + 1 => events.truncate(limit as usize),
            Some(first) if first.number > after.number => return Err(StoreError::EventsExpired),
            _ => return Err(StoreError::NoEvent),
        }
        Ok(events)
    }

    pub(crate) async fn latest_event(&self) -> Result<Option<Event>, StoreError> {
        let number: Option<i64> =
            sqlx::query_scalar("SELECT MAX(number) FROM events").fetch_one(&self.readers).await?;
        let Some(number) = number else { return Ok(None) };
        Ok(self.events_from(number, 1).await?.pop())
    }

    /// The cursor that every event from now on follows.
    pub(crate) async fn end_of_events(&self) -> Result<EventId, StoreError> {
        Ok(self.latest_event().await?.map_or(EventId::START, |event| event.id))
    }

    /// Deletes the old events. The latest always stays, so that the numbers go on from it.
    pub(crate) async fn delete_old_events(&self, now: Timestamp) -> Result<(), StoreError> {
        sqlx::query(
            "DELETE FROM events WHERE number < COALESCE(
                 (SELECT number FROM events WHERE at_ms >= $1 ORDER BY number LIMIT 1),
                 (SELECT MAX(number) FROM events)
             )",
        )
        .bind((now - KEPT_FOR).as_millisecond())
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    async fn events_from(&self, number: i64, limit: u32) -> Result<Vec<Event>, StoreError> {
        let rows: Vec<(i64, i64, String, Option<String>)> = sqlx::query_as(
            "SELECT number, at_ms, details, (SELECT name FROM players WHERE id = player_id AND banned_ms IS NULL)
             FROM events
             WHERE number >= $1 ORDER BY number LIMIT $2",
        )
        .bind(number)
        .bind(i64::from(limit))
        .fetch_all(&self.readers)
        .await?;
        let event = |(number, at_ms, details, present_name): (i64, i64, String, Option<String>)| {
            let mut change: Change = from_json(&details)?;
            if let Some((_, name)) = change.named_player() {
                *name = present_name;
            }
            Ok(Event { id: EventId::new(number, at_ms), change, at: JsonTime(timestamp(at_ms)?) })
        };
        rows.into_iter().map(event).collect()
    }
}
