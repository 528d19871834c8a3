//! The database. The same queries run on PostgreSQL and on SQLite.

mod batch;
mod boards;
mod careers;
mod copy;
mod daily;
mod entries;
mod error;
mod matches;
mod migrations;
mod moderation;
mod names;
mod players;
mod postgres;
mod results;
mod rooms;
mod sqlite;

use std::{fmt, path::PathBuf, str::FromStr, time::Duration};

pub(crate) use boards::{Cursor, Entry, Start};
pub(crate) use copy::CopyError;
pub(crate) use error::{OpenError, StoreError, unavailable};
use jiff::Timestamp;
pub(crate) use matches::{Before, Filter, StoredMatch, StoredStanding};
pub(crate) use postgres::UrlError;
pub(crate) use rooms::{LogPart, RoomChange, RoomId};
use serde::de::DeserializeOwned;
use sqlx::{Any, AnyConnection, AnyPool, AssertSqlSafe, Transaction, any::AnyPoolOptions};

/// How long someone is kept waiting for a database that hangs.
pub(crate) const PATIENCE: Duration = Duration::from_millis(2500);
/// For work that nobody is waiting on, and that is tried again.
pub(crate) const WRITE_PATIENCE: Duration = Duration::from_secs(10);
/// Without it a statement that is stuck would keep its connection, long after the server gave up on it.
const STATEMENT_PATIENCE: Duration = Duration::from_secs(5);
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(2);

/// Gives up on a database that hangs.
pub(crate) async fn within<T>(
    patience: Duration,
    work: impl Future<Output = Result<T, StoreError>>,
) -> Result<T, StoreError> {
    tokio::time::timeout(patience, work).await.unwrap_or(Err(StoreError::Silent))
}

#[derive(Clone)]
pub(crate) struct Store {
    pool: AnyPool,
    /// Unless it is PostgreSQL.
    file: Option<PathBuf>,
}

impl Store {
    fn new(url: &str, options: AnyPoolOptions, file: Option<PathBuf>) -> sqlx::Result<Self> {
        sqlx::any::install_default_drivers();
        Ok(Self { pool: options.acquire_timeout(ACQUIRE_TIMEOUT).connect_lazy(url)?, file })
    }

    /// Checks that the database is fit for use, and brings it up to date.
    pub(crate) async fn open(&self) -> Result<(), OpenError> {
        match &self.file {
            Some(file) => self.check_file(file).await?,
            None => self.check_pooler().await?,
        }
        self.migrate().await?;
        Ok(self.add_missing_name_keys().await?)
    }

    /// A database that is full or read-only still answers every read, so this changes a row.
    pub(crate) async fn check_writable(&self) -> Result<(), StoreError> {
        let count = "INSERT INTO write_check (id, checks) VALUES (1, 1)
                     ON CONFLICT (id) DO UPDATE SET checks = write_check.checks + 1";
        sqlx::raw_sql(count).execute(&self.pool).await?;
        Ok(())
    }

    /// A transaction that writes, in which no statement should take long.
    async fn begin(&self) -> sqlx::Result<Transaction<'static, Any>> {
        self.begin_with_limit(STATEMENT_PATIENCE).await
    }

    /// A transaction that writes, in which a statement may read a whole table.
    async fn begin_long(&self) -> sqlx::Result<Transaction<'static, Any>> {
        // To PostgreSQL, zero means no limit.
        self.begin_with_limit(Duration::ZERO).await
    }

    async fn begin_with_limit(&self, on_a_statement: Duration) -> sqlx::Result<Transaction<'static, Any>> {
        let begin = match self.file {
            Some(_) => "BEGIN IMMEDIATE".into(),
            // If this machine loses power, PostgreSQL would otherwise keep its locks for hours.
            None => format!(
                "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '60s'; SET LOCAL statement_timeout = {}",
                on_a_statement.as_millis()
            ),
        };
        self.pool.begin_with(AssertSqlSafe(begin)).await
    }
}

/// Never the URL, which holds a password.
impl fmt::Display for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => file.display().fmt(f),
            None => f.write_str("PostgreSQL"),
        }
    }
}

/// Waits for every other transaction that has locked this key. On SQLite, transactions take turns anyway.
async fn advisory_lock(database: &mut AnyConnection, key: &str) -> sqlx::Result<()> {
    if batch::is_postgres(database) {
        let lock = "SELECT 1 FROM pg_advisory_xact_lock(hashtextextended($1, 0))";
        sqlx::query(lock).bind(format!("seedcade/{key}")).execute(database).await?;
    }
    Ok(())
}

/// A stored value that this server would not have written.
fn corrupt(error: impl std::error::Error + Send + Sync + 'static) -> StoreError {
    sqlx::Error::Decode(error.into()).into()
}

fn parse<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(text: &str) -> Result<T, StoreError> {
    text.parse().map_err(corrupt)
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, StoreError> {
    serde_json::from_str(text).map_err(corrupt)
}

fn timestamp(ms: i64) -> Result<Timestamp, StoreError> {
    Timestamp::from_millisecond(ms).map_err(corrupt)
}

#[cfg(test)]
mod tests;
