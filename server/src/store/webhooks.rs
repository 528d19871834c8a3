//! The webhook's place in the log of events, and the lease that lets one server at a time send from there.

use std::time::Duration;

use sqlx::AssertSqlSafe;

use super::{
    cursors::EventId,
    database::{Backend, Store},
    error::StoreError,
};

impl Store {
    /// Puts a new webhook at the end of the log. One that was on already keeps its place.
    pub(crate) async fn turn_webhook_on(&self, server: &str) -> Result<(), StoreError> {
        let end = self.end_of_events().await?;
        let upsert = format!(
            "INSERT INTO webhook (id, cursor_id, server_id, lease_until_ms, turned_off) VALUES (1, '{end}', $1, 0, 0)
             ON CONFLICT (id) DO UPDATE SET cursor_id = '{end}', turned_off = 0, failure = NULL
             WHERE webhook.turned_off = 1"
        );
        self.change_webhook(&upsert, server).await.map(drop)
    }

    /// Ends the webhook, if this server was the last to send. Returns how many events were waiting.
    pub(crate) async fn turn_webhook_off(&self, server: &str) -> Result<i64, StoreError> {
        let update = format!(
            "UPDATE webhook SET turned_off = 1, lease_until_ms = 0 WHERE turned_off = 0 AND {}",
            self.holds_webhook()
        );
        let Some(cursor) = self.change_webhook(&update, server).await? else { return Ok(0) };
        Ok(self.end_of_events().await?.number - cursor.number)
    }

    /// Takes the lease and returns the cursor, unless another server has the lease.
    pub(crate) async fn lease_webhook(
        &self,
        server: &str,
        lease: Duration,
    ) -> Result<Option<EventId>, StoreError> {
        let (now, ms, holds) = (self.now_ms(), lease.as_millis(), self.holds_webhook());
        let update = format!(
            "UPDATE webhook SET server_id = $1, lease_until_ms = {now} + {ms}, turned_off = 0
             WHERE {holds} OR lease_until_ms <= {now}"
        );
        self.change_webhook(&update, server).await
    }

    /// Moves the cursor, and makes the lease end after `lease`. It returns false and changes nothing if another
    /// server has taken over, or a restored backup has put the cursor elsewhere.
    pub(crate) async fn move_webhook(
        &self,
        server: &str,
        (from, to): (EventId, EventId),
        lease: Duration,
    ) -> Result<bool, StoreError> {
        // The cursor is at `to` already if an earlier try was committed but not answered.
        let update = format!(
            "UPDATE webhook SET cursor_id = '{to}', lease_until_ms = {} + {},
                                failure = CASE WHEN cursor_id = '{to}' THEN failure END
             WHERE server_id = $1 AND cursor_id IN ('{from}', '{to}')",
            self.now_ms(),
            lease.as_millis()
        );
        Ok(self.change_webhook(&update, server).await?.is_some())
    }

    /// Notes why the event after `cursor` was not accepted. The note goes when the cursor moves.
    pub(crate) async fn note_webhook_failure(&self, cursor: EventId, why: &str) -> Result<(), StoreError> {
        let update = sqlx::query("UPDATE webhook SET failure = $1 WHERE cursor_id = $2");
        update.bind(why).bind(cursor.to_string()).execute(&self.pool).await?;
        Ok(())
    }

    /// How many events wait for the webhook, and why the first of them was not accepted if it has been tried.
    pub(crate) async fn webhook_progress(&self) -> Result<(i64, Option<String>), StoreError> {
        let (cursor, failure): (String, Option<String>) =
            sqlx::query_as("SELECT cursor_id, failure FROM webhook").fetch_one(&self.readers).await?;
        let sent = EventId::parse(&cursor).map_or(0, |cursor| cursor.number);
        Ok(((self.end_of_events().await?.number - sent).max(0), failure))
    }

    /// The cursor that every event which is still kept follows.
    pub(crate) async fn start_of_events(&self) -> Result<EventId, StoreError> {
        let oldest = self.events(None, 1).await?.pop();
        Ok(oldest.map_or(EventId::START, |event| EventId::new(event.id.number - 1, 0)))
    }

    /// Runs a statement whose `$1` is the server's id. Returns the cursor if the row was changed.
    async fn change_webhook(&self, statement: &str, server: &str) -> Result<Option<EventId>, StoreError> {
        let mut transaction = self.begin().await?;
        let change = sqlx::query_scalar(AssertSqlSafe(format!("{statement} RETURNING cursor_id")));
        let cursor: Option<String> = change.bind(server).fetch_optional(&mut *transaction).await?;
        transaction.commit().await?;
        let unreadable = || sqlx::Error::Decode("the webhook's cursor is no event id".into()).into();
        cursor.map(|text| EventId::parse(&text).ok_or_else(unreadable)).transpose()
    }

    /// Only one server at a time can open an SQLite file, so that one always holds the lease.
    fn holds_webhook(&self) -> &'static str {
        match self.backend {
            Backend::Sqlite(_) => "$1 = $1",
            Backend::Postgres => "server_id = $1",
        }
    }

    /// Leases go by the database's clock, since those of two servers may differ.
    fn now_ms(&self) -> &'static str {
        match self.backend {
            Backend::Sqlite(_) => "unixepoch() * 1000",
            Backend::Postgres => "CAST(EXTRACT(EPOCH FROM now()) * 1000 AS BIGINT)",
        }
    }
}
