//! The database. The same queries run on PostgreSQL and on SQLite.

mod batch;
mod boards;
mod careers;
mod copy;
mod daily;
mod entries;
mod matches;
mod moderation;
mod open;
mod players;
mod results;
mod rooms;

use std::{path::PathBuf, str::FromStr, time::Duration};

pub(crate) use boards::{Cursor, Entry, Start};
pub(crate) use copy::CopyError;
use jiff::Timestamp;
pub(crate) use matches::{Before, Filter, StoredMatch, StoredStanding};
pub(crate) use open::OpenError;
pub(crate) use rooms::{RoomChange, RoomId};
use seedcade_shared::{ErrorCode, MatchId, PlayerId, Refusal};
use serde::de::DeserializeOwned;
use sqlx::AnyPool;

/// How long someone is kept waiting for a database that hangs.
pub(crate) const PATIENCE: Duration = Duration::from_millis(2500);
/// For work that nobody is waiting on, and that is tried again.
pub(crate) const WRITE_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("Another player has that name.")]
    NameTaken,
    #[error("No player has the id {0}. They may have deleted their account.")]
    NoPlayer(PlayerId),
    #[error("No finished match has the id {0}.")]
    NoMatch(MatchId),
    #[error("This server's host has banned this player.")]
    Banned,
    #[error("it did not answer in time")]
    Silent,
    #[error(transparent)]
    Database(sqlx::Error),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        if let sqlx::Error::PoolTimedOut = error { Self::Silent } else { Self::Database(error) }
    }
}

impl StoreError {
    /// Whether waiting may mend it, as it would not a wrong password.
    pub(crate) fn may_pass(&self) -> bool {
        // PostgreSQL's classes for a lost connection, a lack of resources, and starting or stopping.
        let is_passing = |code: &str| {
            code.len() == 5 && ["08", "53", "55", "57"].iter().any(|class| code.starts_with(class))
        };
        match self {
            Self::Silent | Self::Database(sqlx::Error::Io(_)) => true,
            Self::Database(sqlx::Error::Database(error)) => {
                error.code().is_some_and(|code| is_passing(&code))
            }
            _ => false,
        }
    }

    /// Logs the cause of a fault, which is the host's business, and tells the player only what to do.
    pub(crate) fn into_refusal(self) -> Refusal {
        if let Self::Banned = self {
            return Refusal::new(ErrorCode::Banned, self.to_string());
        }
        tracing::warn!("the database failed: {self}");
        unavailable()
    }
}

pub(crate) fn unavailable() -> Refusal {
    Refusal::new(ErrorCode::Unavailable, "The server cannot reach its database. Try again in a moment.")
}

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
