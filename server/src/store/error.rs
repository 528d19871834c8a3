//! The database's errors, and whether waiting may cure each.

use std::io::ErrorKind;

use seedcade_shared::{ErrorCode, MatchId, PlayerId, Refusal};
use sqlx::migrate::MigrateError;

use crate::{
    ids::{InviteId, KeyId},
    ranking::{SeasonError, SeasonId},
};

/// PgBouncer gives every error the same code. Only these words in the message show that waiting will not
/// help.
const LASTING_POOLER_ERRORS: [&str; 5] =
    ["unsupported", "authentication failed", "no such", "not allowed", "SSL required"];

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("Another player has that name.")]
    NameTaken,
    #[error("Another player has a name that looks the same.")]
    NameLooksTaken,
    #[error("The games show that name themselves, so no player can take it.")]
    NameReserved,
    #[error("This server's host has chosen your name, and only they can change it.")]
    NameLocked,
    #[error(transparent)]
    Invite(#[from] InviteError),
    #[error("No invite has the id {0}.")]
    NoInvite(InviteId),
    #[error("No read key has the id {0}. It may have been revoked already.")]
    NoKey(KeyId),
    #[error("A server can have {0} read keys. Revoke one first.")]
    TooManyKeys(i64),
    #[error("This server no longer keeps the replay of that match, since it is old.")]
    ReplayPruned,
    #[error("No player has the id {0}. They may have deleted their account.")]
    NoPlayer(PlayerId),
    #[error("No finished match has the id {0}.")]
    NoMatch(MatchId),
    #[error("No season has the id {0}. /api/v1/seasons lists them.")]
    NoSeason(SeasonId),
    #[error(transparent)]
    Season(#[from] SeasonError),
    #[error(
        "Events are kept for 30 days, and some that followed that cursor are gone. Go on with `after=now`, or with no cursor for all that are kept."
    )]
    EventsExpired,
    #[error(
        "That cursor is not an event of this server, or its database was restored since. Go on with `after=now`, or with no cursor for all that are kept."
    )]
    NoEvent,
    #[error("This server's host has banned this player.")]
    Banned,
    #[error("it did not answer in time")]
    TimedOut,
    #[error(transparent)]
    Database(sqlx::Error),
}

/// Why an invite lets nobody in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum InviteError {
    #[error(
        "This arcade does not know that invite. Check that the link is whole, or ask its host for a new one."
    )]
    Unknown,
    #[error("That invite has been withdrawn. Ask this arcade's host for a new one.")]
    Revoked,
    #[error("That invite has been used up. Ask this arcade's host for a new one.")]
    UsedUp,
    #[error("That invite has expired. Ask this arcade's host for a new one.")]
    Expired,
}

/// What an error means for the server.
#[derive(PartialEq, Eq)]
enum ErrorClass {
    /// A lost connection, a busy database, or one that is starting or stopping.
    Transient,
    /// A statement ran out of time, most likely behind a lock.
    Slow,
    /// The database cannot write anything, because it is full or read-only.
    Storage,
    /// The SQLite file is corrupt.
    Damage,
    /// A connection pooler mixes up the prepared statements of several connections.
    Pooler,
    Other,
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        if let sqlx::Error::PoolTimedOut = error { Self::TimedOut } else { Self::Database(error) }
    }
}

impl StoreError {
    /// Whether the error may go away by itself. A lost connection may, and a wrong password will not.
    pub(crate) fn is_transient(&self) -> bool {
        matches!(self.class(), ErrorClass::Transient | ErrorClass::Slow)
    }

    /// Whether the database itself gave up on a statement that took too long.
    pub(crate) fn is_slow(&self) -> bool {
        self.class() == ErrorClass::Slow
    }

    /// Whether the database is full or read-only.
    pub(crate) fn is_storage_fault(&self) -> bool {
        self.class() == ErrorClass::Storage
    }

    /// Turns the error into a message for a player. The cause of a database failure goes only to the log.
    pub(crate) fn into_refusal(self) -> Refusal {
        if let Self::Banned = self {
            return Refusal::new(ErrorCode::Banned, self.to_string());
        }
        tracing::warn!("the database failed: {self}");
        unavailable()
    }

    fn class(&self) -> ErrorClass {
        match self {
            // sqlx reports an untrusted certificate in this way.
            Self::Database(sqlx::Error::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                ErrorClass::Other
            }
            Self::TimedOut | Self::Database(sqlx::Error::Io(_)) => ErrorClass::Transient,
            Self::Database(sqlx::Error::Database(error)) => match &*error.code().unwrap_or_default() {
                state if state.len() == 5 => classify_postgres(state, error.message()),
                number => classify_sqlite(number.parse().unwrap_or(0)),
            },
            _ => ErrorClass::Other,
        }
    }
}

fn classify_postgres(state: &str, message: &str) -> ErrorClass {
    match state {
        "08P01" if LASTING_POOLER_ERRORS.iter().any(|words| message.contains(words)) => ErrorClass::Other,
        "42P05" | "26000" => ErrorClass::Pooler,
        "53100" | "25006" => ErrorClass::Storage,
        // The transaction was idle for too long, because this server had stalled.
        "25P03" => ErrorClass::Transient,
        "57014" => ErrorClass::Slow,
        _ if ["08", "40", "53", "55", "57"].iter().any(|class| state.starts_with(class)) => {
            ErrorClass::Transient
        }
        _ => ErrorClass::Other,
    }
}

fn classify_sqlite(extended_code: u32) -> ErrorClass {
    const BUSY: u32 = 5;
    const LOCKED: u32 = 6;
    const READONLY: u32 = 8;
    const IOERR: u32 = 10;
    const CORRUPT: u32 = 11;
    const FULL: u32 = 13;
    const NOTADB: u32 = 26;
    match extended_code & 0xff {
        BUSY | LOCKED => ErrorClass::Transient,
        READONLY | IOERR | FULL => ErrorClass::Storage,
        CORRUPT | NOTADB => ErrorClass::Damage,
        _ => ErrorClass::Other,
    }
}

pub(crate) fn unavailable() -> Refusal {
    Refusal::new(ErrorCode::Unavailable, "The server cannot reach its database. Try again in a moment.")
}

/// Why a database cannot be opened. Each message continues the words "cannot open NAME:".
#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    #[error("{0}. Check --database-url, or for SQLite --data-dir.")]
    Database(StoreError),
    #[error("it is damaged: {0}. Restore it from a backup.")]
    Damaged(String),
    #[error(
        "it is missing or empty, but its -wal file is not. Put it back, or delete that file to start anew."
    )]
    OrphanedLog,
    #[error(
        "{0}. Behind PgBouncer, set `pool_mode = session`, or from its version 1.21 `max_prepared_statements = 200`."
    )]
    PoolerMode(StoreError),
    #[error("{0}. Behind PgBouncer, set `ignore_startup_parameters = extra_float_digits`.")]
    PoolerParameter(StoreError),
    #[error(
        "{0}. In the database URL, sslrootcert must name the authority that signed the server's certificate."
    )]
    Certificate(StoreError),
    #[error("the data folder cannot be written: {0}. Make room, or choose another with --data-dir.")]
    Folder(std::io::Error),
    #[error("another node is running as {0}. Give each node its own address in --cluster.")]
    AddressTaken(String),
    #[error("it was written by a newer Seedcade. Update the server, or restore a backup.")]
    TooNew,
    #[error("{0}. Give Seedcade a database of its own, or restore a backup.")]
    Migrate(MigrateError),
}

impl From<StoreError> for OpenError {
    fn from(error: StoreError) -> Self {
        let said = error.to_string();
        match error.class() {
            ErrorClass::Damage => Self::Damaged(said),
            ErrorClass::Pooler => Self::PoolerMode(error),
            ErrorClass::Other if said.contains("extra_float_digits") => Self::PoolerParameter(error),
            ErrorClass::Other if said.contains("invalid peer certificate") => Self::Certificate(error),
            _ => Self::Database(error),
        }
    }
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        StoreError::from(error).into()
    }
}

impl From<MigrateError> for OpenError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(_) => Self::TooNew,
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            other => Self::Migrate(other),
        }
    }
}
