//! Choosing a database, and bringing its schema up to date.

use std::{
    fmt,
    path::{Path, PathBuf},
    time::Duration,
};

use sqlx::{Executor, any::AnyPoolOptions, migrate::MigrateError, postgres::PgConnectOptions};

use super::{Store, StoreError};

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
    #[error("the database URL must start with postgres://. Leave it unset to use SQLite.")]
    NotPostgres,
    #[error("the database URL cannot be read: {0}. In a password, write @ as %40, # as %23 and / as %2F.")]
    BadUrl(sqlx::Error),
    #[error("cannot open the database: {0}. Check --database-url, or for SQLite --data-dir.")]
    Database(#[from] StoreError),
    #[error("the database was written by a newer Seedcade. Update the server, or restore a backup.")]
    TooNew,
    #[error("cannot prepare the database: {0}. Give Seedcade a database of its own, or restore a backup.")]
    Migrate(MigrateError),
}

impl Store {
    /// Nothing connects before [`Store::migrate`].
    pub(crate) fn postgres(url: &str) -> Result<Self, OpenError> {
        if !["postgres://", "postgresql://"].iter().any(|scheme| url.starts_with(scheme)) {
            return Err(OpenError::NotPostgres);
        }
        url.parse::<PgConnectOptions>().map_err(OpenError::BadUrl)?;
        // If this machine loses power, PostgreSQL would otherwise keep its locks for hours.
        let options = AnyPoolOptions::new().max_connections(8).after_connect(|database, _| {
            Box::pin(async {
                database.execute("SET idle_in_transaction_session_timeout = '60s'").await.map(drop)
            })
        });
        Self::new(url, options, None)
    }

    pub(crate) fn sqlite_file(folder: &Path) -> PathBuf {
        folder.join("seedcade.sqlite")
    }

    pub(crate) fn sqlite(folder: &Path) -> Result<Self, OpenError> {
        let file = Self::sqlite_file(folder);
        // A folder's name may hold any of a URL's special characters.
        let escaped = percent_encoding::percent_encode(
            file.as_os_str().as_encoded_bytes(),
            percent_encoding::NON_ALPHANUMERIC,
        );
        // SQLite has one writer, and a queue for one connection is fairer than retrying on a lock.
        let options = AnyPoolOptions::new().max_connections(1).test_before_acquire(false).after_connect(
            |database, _| Box::pin(async { database.execute("PRAGMA journal_mode = WAL").await.map(drop) }),
        );
        Self::new(&format!("sqlite:{escaped}?mode=rwc"), options, Some(file))
    }

    fn new(url: &str, options: AnyPoolOptions, file: Option<PathBuf>) -> Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        let pool = options.acquire_timeout(ACQUIRE_TIMEOUT).connect_lazy(url).map_err(OpenError::BadUrl)?;
        Ok(Self { pool, file })
    }

    pub(crate) async fn migrate(&self) -> Result<(), OpenError> {
        sqlx::migrate!("../migrations").run(&self.pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => OpenError::TooNew,
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => {
                StoreError::from(error).into()
            }
            other => OpenError::Migrate(other),
        })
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
