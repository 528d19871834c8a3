//! The database. The same queries run on PostgreSQL and on SQLite.

mod boards;
mod careers;
mod entries;
mod matches;
mod players;
mod results;

use std::{
    io,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

pub(crate) use boards::{Cursor, Entry, Start};
use jiff::Timestamp;
pub(crate) use matches::{Before, Filter, StoredMatch, StoredStanding};
use seedcade_shared::{ErrorCode, MatchId, PlayerId, Refusal};
use serde::de::DeserializeOwned;
use sqlx::{AnyPool, any::AnyPoolOptions, migrate::MigrateError};

const SQLITE_FILE: &str = "seedcade.sqlite";
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("Another player has that name.")]
    NameTaken,
    #[error("No player has the id {0}. They may have deleted their account.")]
    NoPlayer(PlayerId),
    #[error("No finished match has the id {0}.")]
    NoMatch(MatchId),
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

impl StoreError {
    /// Logs the cause, which is the host's business, and tells the player only what to do.
    pub(crate) fn into_refusal(self) -> Refusal {
        tracing::error!("the database failed: {self}");
        Refusal::new(ErrorCode::Unavailable, "The server cannot reach its database. Try again in a moment.")
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    #[error("the database URL must start with postgres://. Leave it unset to use SQLite.")]
    NotPostgres,
    #[error("cannot create the data folder {0}: {1}. Choose another with --data-dir.")]
    DataDir(PathBuf, io::Error),
    #[error("the database does not answer. Check that it is running, and its URL.")]
    Unreachable,
    #[error("cannot open the database: {0}")]
    Connect(sqlx::Error),
    #[error("the database was written by a newer Seedcade. Update the server.")]
    TooNew,
    #[error("cannot prepare the database: {0}")]
    Migrate(MigrateError),
}

#[derive(Clone)]
pub(crate) struct Store {
    pool: AnyPool,
}

impl Store {
    pub(crate) async fn postgres(url: &str) -> Result<Self, OpenError> {
        if !["postgres://", "postgresql://"].iter().any(|scheme| url.starts_with(scheme)) {
            return Err(OpenError::NotPostgres);
        }
        let store = Self::open(url, AnyPoolOptions::new().max_connections(8)).await?;
        tracing::info!("results go to PostgreSQL");
        Ok(store)
    }

    pub(crate) async fn sqlite(folder: &Path) -> Result<Self, OpenError> {
        let made = std::fs::create_dir_all(folder).and_then(|()| std::path::absolute(folder));
        let file = made.map_err(|error| OpenError::DataDir(folder.into(), error))?.join(SQLITE_FILE);
        // A folder's name may hold any of a URL's special characters.
        let escaped: String =
            url::form_urlencoded::byte_serialize(file.as_os_str().as_encoded_bytes()).collect();
        let url = format!("sqlite:{}?mode=rwc", escaped.replace('+', "%20"));
        // SQLite has one writer, and a queue for one connection is fairer than retrying on a lock.
        let store = Self::open(&url, AnyPoolOptions::new().max_connections(1)).await?;
        sqlx::query("PRAGMA journal_mode = WAL").execute(&store.pool).await.map_err(OpenError::Connect)?;
        tracing::info!("results go to {}", file.display());
        Ok(store)
    }

    async fn open(url: &str, options: AnyPoolOptions) -> Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        let pool =
            options.acquire_timeout(ACQUIRE_TIMEOUT).connect(url).await.map_err(|error| match error {
                sqlx::Error::PoolTimedOut => OpenError::Unreachable,
                other => OpenError::Connect(other),
            })?;
        sqlx::migrate!("../migrations").run(&pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => OpenError::TooNew,
            other => OpenError::Migrate(other),
        })?;
        Ok(Self { pool })
    }

    pub(crate) async fn ping(&self) -> Result<(), StoreError> {
        sqlx::query("SELECT 1").execute(&self.pool).await?;
        Ok(())
    }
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
