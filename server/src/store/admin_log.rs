//! The log of what the admin has done.

use jiff::Timestamp;

use super::{
    database::{Store, advisory_lock},
    decode::timestamp,
    error::StoreError,
};

/// One more entry removes the oldest.
const MAX_ENTRIES: i64 = 10_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LogEntry {
    pub(crate) number: i64,
    pub(crate) at: Timestamp,
    pub(crate) action: String,
    pub(crate) subject: String,
    /// If the subject is a player who is not deleted, their present name.
    pub(crate) player_name: Option<String>,
    pub(crate) note: Option<String>,
}

type EntryColumns = (i64, i64, String, String, Option<String>, Option<String>);

impl Store {
    pub(crate) async fn log_action(
        &self,
        action: &str,
        subject: &str,
        note: Option<&str>,
    ) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        advisory_lock(&mut transaction, "admin log").await?;
        sqlx::query(
            "INSERT INTO admin_log (number, at_ms, action, subject, note)
             VALUES ((SELECT COALESCE(MAX(number), 0) + 1 FROM admin_log), $1, $2, $3, $4)",
        )
        .bind(Timestamp::now().as_millisecond())
        .bind(action)
        .bind(subject)
        .bind(note)
        .execute(&mut *transaction)
        .await?;
        sqlx::query("DELETE FROM admin_log WHERE number <= (SELECT MAX(number) FROM admin_log) - $1")
            .bind(MAX_ENTRIES)
            .execute(&mut *transaction)
            .await?;
        Ok(transaction.commit().await?)
    }

    /// The entries before the one with this number, newest first.
    pub(crate) async fn admin_log(&self, before: i64, limit: u32) -> Result<Vec<LogEntry>, StoreError> {
        let rows: Vec<EntryColumns> = sqlx::query_as(
            "SELECT number, at_ms, action, subject, (SELECT name FROM players WHERE id = subject), note
             FROM admin_log WHERE number < $1 ORDER BY number DESC LIMIT $2",
        )
        .bind(before)
        .bind(i64::from(limit))
        .fetch_all(&self.readers)
        .await?;
        let entry = |(number, at_ms, action, subject, player_name, note)| {
            Ok(LogEntry { number, at: timestamp(at_ms)?, action, subject, player_name, note })
        };
        rows.into_iter().map(entry).collect()
    }
}
