//! The checkpoints of live rooms, and which server holds each.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, FromRow};

use super::{
    Store, StoreError,
    batch::{placeholders, runs},
};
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
    },
    Closed,
}

#[derive(FromRow)]
pub(crate) struct StoredRoom {
    pub(crate) id: RoomId,
    pub(crate) whole: Vec<u8>,
    pub(crate) tail: Vec<u8>,
}

impl Store {
    pub(crate) async fn save_rooms(
        &self,
        server: &str,
        changes: &HashMap<RoomId, RoomChange>,
    ) -> Result<(), StoreError> {
        let (mut wholes, mut tails, mut closed) = (Vec::new(), Vec::new(), Vec::new());
        for (&id, change) in changes {
            let RoomChange::Live { whole, tail } = change else {
                closed.push(id);
                continue;
            };
            wholes.extend((!whole.is_empty()).then_some((id, whole)));
            tails.push((id, tail));
        }
        let (mut transaction, now_ms) = (self.pool.begin().await?, Timestamp::now().as_millisecond());
        for run in runs(&wholes) {
            let sql = format!(
                "INSERT INTO rooms AS old (id, server, saved_ms, whole) VALUES {} ON CONFLICT (id) DO UPDATE
                 SET saved_ms = excluded.saved_ms, whole = excluded.whole
                 WHERE old.server = excluded.server ",
                placeholders(run.len(), 4)
            );
            let query = sqlx::query(AssertSqlSafe(sql));
            let query = run
                .iter()
                .fold(query, |query, &(id, whole)| query.bind(id).bind(server).bind(now_ms).bind(whole));
            query.execute(&mut *transaction).await?;
        }
        for run in runs(&tails) {
            let sql = format!(
                "INSERT INTO room_tails (room_id, tail) VALUES {} ON CONFLICT (room_id) DO UPDATE SET tail = excluded.tail",
                placeholders(run.len(), 2)
            );
            let query = run
                .iter()
                .fold(sqlx::query(AssertSqlSafe(sql)), |query, &(id, tail)| query.bind(id).bind(tail));
            query.execute(&mut *transaction).await?;
        }
        for run in runs(&closed) {
            for rows in ["rooms WHERE id", "room_tails WHERE room_id"] {
                let query = sqlx::query(AssertSqlSafe(format!(
                    "DELETE FROM {rows} IN {}",
                    placeholders(1, run.len())
                )));
                run.iter().fold(query, |query, id| query.bind(id)).execute(&mut *transaction).await?;
            }
        }
        Ok(transaction.commit().await?)
    }

    /// This server's own rooms. At its first start it is taken to replace any server that has stopped, and gets
    /// theirs too. No lease ever runs out: a server that has lost the database is silent, and yet its matches go on.
    pub(crate) async fn claim_rooms(&self, server: &str) -> Result<Vec<StoredRoom>, StoreError> {
        let mut transaction = self.pool.begin().await?;
        sqlx::query("DELETE FROM rooms WHERE saved_ms < $1")
            .bind((Timestamp::now() - FORGET_AFTER).as_millisecond())
            .execute(&mut *transaction)
            .await?;
        sqlx::query("DELETE FROM room_tails WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE id = room_id)")
            .execute(&mut *transaction)
            .await?;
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
        let rooms = sqlx::query_as(
            "SELECT id, whole, tail FROM rooms JOIN room_tails ON room_id = id WHERE server = $1",
        )
        .bind(server)
        .fetch_all(&mut *transaction)
        .await?;
        transaction.commit().await?;
        Ok(rooms)
    }

    pub(crate) async fn release_rooms(&self, server: &str) -> Result<(), StoreError> {
        sqlx::query("UPDATE rooms SET released = 1 WHERE server = $1")
            .bind(server)
            .execute(&self.pool)
            .await?;
        Ok(())
    }
}
