//! The SQLite file: finding it sound at the start, and leaving it complete at the end.

use std::path::{Path, PathBuf};

use sqlx::{Executor, any::AnyPoolOptions};

use super::{OpenError, Store};

impl Store {
    pub(crate) fn sqlite_file(folder: &Path) -> PathBuf {
        folder.join("seedcade.sqlite")
    }

    /// Nothing touches the file before [`Store::open`].
    pub(crate) fn sqlite(folder: &Path) -> Self {
        let file = Self::sqlite_file(folder);
        // A folder's name may hold any of a URL's special characters.
        let escaped = percent_encoding::percent_encode(
            file.as_os_str().as_encoded_bytes(),
            percent_encoding::NON_ALPHANUMERIC,
        );
        // SQLite has one writer, and a queue for one connection is fairer than retrying on a lock.
        let options = AnyPoolOptions::new().max_connections(1).test_before_acquire(false);
        Self::new(&format!("sqlite:{escaped}?mode=rwc"), options, Some(file)).expect("the path is escaped")
    }

    pub(crate) fn has_file(&self) -> bool {
        self.file.as_deref().is_some_and(Path::exists)
    }

    pub(super) async fn check_file(&self, file: &Path) -> Result<(), OpenError> {
        // SQLite would delete the log, which can hold every result.
        if !has_bytes(file) && has_bytes(&write_ahead_log(file)) {
            return Err(OpenError::OrphanedLog);
        }
        let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&self.pool).await?;
        if verdict != "ok" {
            return Err(OpenError::Damaged(verdict.lines().last().unwrap_or_default().into()));
        }
        self.pool.execute("PRAGMA journal_mode = WAL").await?;
        Ok(())
    }

    /// Moves SQLite's write-ahead log into its file, so that the file alone is a backup.
    pub(crate) async fn close(&self) {
        if self.file.is_some() {
            self.pool.execute("PRAGMA wal_checkpoint(TRUNCATE)").await.ok();
            self.pool.close().await;
        }
    }

    /// The log that holds part of the database while that is not open, if there is one.
    pub(crate) fn leftover_log(&self) -> Option<PathBuf> {
        self.file.as_deref().map(write_ahead_log).filter(|log| has_bytes(log))
    }
}

fn write_ahead_log(file: &Path) -> PathBuf {
    file.with_extension("sqlite-wal")
}

fn has_bytes(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.len() > 0)
}
