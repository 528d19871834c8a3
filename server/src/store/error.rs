//! What can go wrong with the database, and whether waiting mends it.

use std::io::ErrorKind;

use seedcade_shared::{ErrorCode, MatchId, PlayerId, Refusal};
use sqlx::migrate::MigrateError;

/// PgBouncer gives every error the same code, so only these words tell that one will stay.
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

/// What a database's own error code says.
#[derive(PartialEq, Eq)]
enum Fault {
    /// A lost connection, a busy database, or one that is starting or stopping.
    Transient,
    /// A statement ran out of time, most likely behind a lock.
    Slow,
    /// It cannot write anything, whoever asks.
    Storage,
    Damage,
    /// Something between here and PostgreSQL mixes up the prepared statements of several connections.
    Pooler,
    Other,
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        if let sqlx::Error::PoolTimedOut = error { Self::Silent } else { Self::Database(error) }
    }
}

impl StoreError {
    /// Whether waiting may mend it, as it would not a wrong password.
    pub(crate) fn is_transient(&self) -> bool {
        matches!(self.fault(), Fault::Transient | Fault::Slow)
    }

    /// Whether the database itself gave up on a statement that took too long.
    pub(crate) fn is_slow(&self) -> bool {
        self.fault() == Fault::Slow
    }

    /// Whether the database is full or read-only.
    pub(crate) fn is_storage_fault(&self) -> bool {
        self.fault() == Fault::Storage
    }

    /// Logs the cause of a fault, which is the host's business, and tells the player only what to do.
    pub(crate) fn into_refusal(self) -> Refusal {
        if let Self::Banned = self {
            return Refusal::new(ErrorCode::Banned, self.to_string());
        }
        tracing::warn!("the database failed: {self}");
        unavailable()
    }

    fn fault(&self) -> Fault {
        match self {
            // This is how a certificate that cannot be trusted is reported.
            Self::Database(sqlx::Error::Io(error)) if error.kind() == ErrorKind::InvalidData => Fault::Other,
            Self::Silent | Self::Database(sqlx::Error::Io(_)) => Fault::Transient,
            Self::Database(sqlx::Error::Database(error)) => match &*error.code().unwrap_or_default() {
                state if state.len() == 5 => postgres_fault(state, error.message()),
                number => sqlite_fault(number.parse().unwrap_or(0)),
            },
            _ => Fault::Other,
        }
    }
}

fn postgres_fault(state: &str, message: &str) -> Fault {
    match state {
        "08P01" if LASTING_POOLER_ERRORS.iter().any(|words| message.contains(words)) => Fault::Other,
        "42P05" | "26000" => Fault::Pooler,
        "53100" | "25006" => Fault::Storage,
        "57014" => Fault::Slow,
        _ if ["08", "40", "53", "55", "57"].iter().any(|class| state.starts_with(class)) => Fault::Transient,
        _ => Fault::Other,
    }
}

fn sqlite_fault(extended_code: u32) -> Fault {
    const BUSY: u32 = 5;
    const LOCKED: u32 = 6;
    const READONLY: u32 = 8;
    const IOERR: u32 = 10;
    const CORRUPT: u32 = 11;
    const FULL: u32 = 13;
    const NOTADB: u32 = 26;
    match extended_code & 0xff {
        BUSY | LOCKED => Fault::Transient,
        READONLY | IOERR | FULL => Fault::Storage,
        CORRUPT | NOTADB => Fault::Damage,
        _ => Fault::Other,
    }
}

pub(crate) fn unavailable() -> Refusal {
    Refusal::new(ErrorCode::Unavailable, "The server cannot reach its database. Try again in a moment.")
}

/// Why a database cannot be opened. Each follows "cannot open" and the database's name.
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
    #[error("it was written by a newer Seedcade. Update the server, or restore a backup.")]
    TooNew,
    #[error("{0}. Give Seedcade a database of its own, or restore a backup.")]
    Migrate(MigrateError),
}

impl From<StoreError> for OpenError {
    fn from(error: StoreError) -> Self {
        let said = error.to_string();
        match error.fault() {
            Fault::Damage => Self::Damaged(said),
            Fault::Pooler => Self::PoolerMode(error),
            Fault::Other if said.contains("extra_float_digits") => Self::PoolerParameter(error),
            Fault::Other if said.contains("invalid peer certificate") => Self::Certificate(error),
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
