//! The checkpoints of live rooms, and which server holds each.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{Store, StoreError, batch};
use crate::folder::base64_text;

/// A room that nobody has written for this long belongs to a server that is gone for good.
const FORGET_AFTER: SignedDuration = SignedDuration::from_hours(30 * 24);

/// Random. A room's code is unique only on its own server.
pub(crate) type RoomId = i64;

/// It can wait in the data folder across an upgrade, so it only gains optional fields.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RoomChange {
    Live {
        /// Empty if the stored one still stands.
        #[serde(with = "base64_text")]
        whole: Vec<u8>,
        #[serde(with = "base64_text")]
        tail: Vec<u8>,
        #[serde(default)]
        log: Option<LogPart>,
    },
    Closed,
}

/// A stretch of a match's log, after `start` bytes of it. One that starts at 0 replaces the whole log.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LogPart {
    pub(crate) start: u32,
    #[serde(with = "base64_text")]
    pub(crate) bytes: Vec<u8>,
}

pub(crate) struct StoredRoom {
    pub(crate) id: RoomId,
    pub(crate) whole: Vec<u8>,
    pub(crate) log: Vec<u8>,
    pub(crate) tail: Vec<u8>,
    /// Whether it is so old that no newer release is still expected to come for it.
    pub(crate) is_stale: bool,
}

impl Store {
    pub(crate) async fn save_rooms(
        &self,
        server: &str,
        changes: &HashMap<RoomId, RoomChange>,
    ) -> Result<(), StoreError> {
        let (mut wholes, mut tails, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut closed, mut old_logs) = (Vec::new(), Vec::new());
        for (&id, change) in changes {
            let RoomChange::Live { whole, tail, log } = change else {
                closed.push(id);
                old_logs.push(id);
                continue;
            };
            wholes.extend((!whole.is_empty()).then_some((id, whole)));
            tails.push((id, tail));
            old_logs.extend(log.iter().filter(|part| part.start == 0).map(|_| id));
            parts.extend(log.iter().filter(|part| !part.bytes.is_empty()).map(|part| (id, part)));
        }
        let (mut transaction, now_ms) = (self.begin().await?, Timestamp::now().as_millisecond());
        for (delete, rooms) in [
            ("DELETE FROM rooms WHERE id IN ({rows})", &closed),
            ("DELETE FROM room_tails WHERE room_id IN ({rows})", &closed),
            ("DELETE FROM room_logs WHERE room_id IN ({rows})", &old_logs),
        ] {
            batch::execute(&mut transaction, (delete, 1), rooms, |row, id| row.bind(id)).await?;
        }
        let upsert = "INSERT INTO rooms AS old (id, server, saved_ms, whole) {rows} ON CONFLICT (id) DO UPDATE
                      SET saved_ms = excluded.saved_ms, whole = excluded.whole WHERE old.server = excluded.server";
        batch::execute(&mut transaction, (upsert, 4), &wholes, |row, &(id, whole)| {
            row.bind(id).bind(server).bind(now_ms).bind(whole)
        })
        .await?;
        // A write whose answer was lost comes again, from the same start and perhaps longer.
        let upsert = "INSERT INTO room_logs (room_id, start, bytes) {rows}
                      ON CONFLICT (room_id, start) DO UPDATE SET bytes = excluded.bytes";
        batch::execute(&mut transaction, (upsert, 3), &parts, |row, &(id, part)| {
            row.bind(id).bind(i64::from(part.start)).bind(&part.bytes)
        })
        .await?;
        let upsert = "INSERT INTO room_tails (room_id, tail) {rows}
                      ON CONFLICT (room_id) DO UPDATE SET tail = excluded.tail";
        batch::execute(&mut transaction, (upsert, 2), &tails, |row, &(id, tail)| row.bind(id).bind(tail))
            .await?;
        Ok(transaction.commit().await?)
    }

    /// Whether no server has opened this database before.
    pub(crate) async fn is_unused(&self) -> Result<bool, StoreError> {
        Ok(sqlx::query("SELECT 1 FROM servers LIMIT 1").fetch_optional(&self.pool).await?.is_none())
    }

    /// This server's own rooms. At its first start it is taken to replace any server that has stopped, and gets
    /// theirs too. No lease ever runs out: a server that has lost the database is silent, and yet its matches go on.
    pub(crate) async fn claim_rooms(&self, server: &str) -> Result<Vec<StoredRoom>, StoreError> {
        let mut transaction = self.begin_long().await?;
        let registered = sqlx::query("INSERT INTO servers (id) VALUES ($1) ON CONFLICT DO NOTHING")
            .bind(server)
            .execute(&mut *transaction)
            .await?;
        let claim = match (&self.file, registered.rows_affected()) {
            // An SQLite file has one server, whatever it was called when the file was written.
            (Some(_), _) => "UPDATE rooms SET server = $1, released = 0",
            (None, 0) => "UPDATE rooms SET released = 0 WHERE server = $1",
            (None, _) => "UPDATE rooms SET server = $1, released = 0 WHERE released = 1",
        };
        sqlx::query(claim).bind(server).execute(&mut *transaction).await?;
        let rooms: Vec<(RoomId, i64, Vec<u8>, Vec<u8>)> = sqlx::query_as(
            "SELECT id, saved_ms, whole, tail FROM rooms JOIN room_tails ON room_id = id WHERE server = $1",
        )
        .bind(server)
        .fetch_all(&mut *transaction)
        .await?;
        let parts: Vec<(RoomId, Vec<u8>)> = sqlx::query_as(
            "SELECT id, bytes FROM rooms JOIN room_logs ON room_id = id WHERE server = $1 ORDER BY id, start",
        )
        .bind(server)
        .fetch_all(&mut *transaction)
        .await?;
        transaction.commit().await?;
        let mut logs = HashMap::<_, Vec<u8>>::new();
        parts.into_iter().for_each(|(id, bytes)| logs.entry(id).or_default().extend(bytes));
        let room = |(id, saved_ms, whole, tail)| {
            let log = logs.remove(&id).unwrap_or_default();
            StoredRoom { id, whole, log, tail, is_stale: saved_ms < stale_before_ms() }
        };
        Ok(rooms.into_iter().map(room).collect())
    }

    /// Deletes the stale rooms of other servers, and says how many. A server's own are spared, since its clock
    /// may be what is wrong.
    pub(crate) async fn delete_stale_rooms(&self, server: &str) -> Result<u64, StoreError> {
        let mut transaction = self.begin_long().await?;
        let deleted = sqlx::query("DELETE FROM rooms WHERE server <> $1 AND saved_ms < $2")
            .bind(server)
            .bind(stale_before_ms())
            .execute(&mut *transaction)
            .await?;
        for orphans in [
            "DELETE FROM room_tails WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE id = room_id)",
            "DELETE FROM room_logs WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE id = room_id)",
        ] {
            sqlx::raw_sql(orphans).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(deleted.rows_affected())
    }

    pub(crate) async fn release_rooms(&self, server: &str) -> Result<(), StoreError> {
        sqlx::query("UPDATE rooms SET released = 1 WHERE server = $1")
            .bind(server)
            .execute(&self.pool)
            .await?;
        Ok(())
    }
}

fn stale_before_ms() -> i64 {
    (Timestamp::now() - FORGET_AFTER).as_millisecond()
}
