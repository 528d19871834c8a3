//! Copies an SQLite database into one file, while a server may be using it.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{database::Store, error::StoreError};

/// Every SQLite file starts with this.
const SQLITE_HEADER: &[u8; 16] = b"SQLite format 3\0";

#[derive(Debug, thiserror::Error)]
pub(crate) enum BackupError {
    #[error(
        "this command backs up SQLite, and the server is set to use PostgreSQL. Use `docker compose run --rm backup`, or pg_dump."
    )]
    Postgres,
    #[error("there is no database at {0}. Name its folder with --data-dir.")]
    NoSource(PathBuf),
    #[error("{0} is the server's own database. Give the backup another name.")]
    OntoItself(PathBuf),
    #[error("{0} exists and is no backup, so it is left as it is. Give the backup a new file's name.")]
    InTheWay(PathBuf),
    #[error("cannot write {0}: {1}. Nothing was replaced.")]
    Write(PathBuf, io::Error),
    #[error("cannot copy the database: {0}. Nothing was replaced.")]
    Copy(StoreError),
}

/// Writes the database of a data folder, as it is at one moment, to `target`. An earlier backup there is replaced
/// once the new one is complete. Returns the new one's size.
pub(crate) async fn back_up(folder: &Path, target: &Path) -> Result<u64, BackupError> {
    let source = Store::sqlite_file(folder);
    let real_source = fs::canonicalize(&source).or(Err(BackupError::NoSource(source)))?;
    if fs::canonicalize(target).is_ok_and(|target| target == real_source) {
        return Err(BackupError::OntoItself(target.into()));
    }
    if target.exists() && !is_replaceable(target) {
        return Err(BackupError::InTheWay(target.into()));
    }
    let cannot_write = |why| BackupError::Write(target.into(), why);
    let whole_target = std::path::absolute(target).map_err(cannot_write)?;
    let draft = tempfile::Builder::new()
        .prefix(".seedcade-backup-")
        .tempfile_in(whole_target.parent().unwrap_or(&whole_target))
        .map_err(cannot_write)?;
    let draft_name =
        draft.path().to_str().ok_or_else(|| cannot_write(io::ErrorKind::InvalidFilename.into()))?;

    let store = Store::sqlite(folder);
    // This reads one snapshot, and takes no lock that a writer needs.
    let copied = sqlx::query("VACUUM INTO $1").bind(draft_name).execute(&store.readers).await;
    store.readers.close().await;
    copied.map_err(|why| BackupError::Copy(why.into()))?;
    draft.as_file().sync_all().map_err(cannot_write)?;
    let file = draft.persist(target).map_err(|refusal| cannot_write(refusal.error))?;
    Ok(file.metadata().map_err(cannot_write)?.len())
}

/// Whether this is an empty file or an SQLite database.
fn is_replaceable(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |file: File| file.take(SQLITE_HEADER.len() as u64).read_to_end(&mut start);
    path.is_file() && File::open(path).and_then(read).is_ok() && (start.is_empty() || start == SQLITE_HEADER)
}
