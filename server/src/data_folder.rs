//! The data folder, which only one server may use at a time.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use crate::random;

#[derive(Debug, thiserror::Error)]
pub(crate) enum DataFolderError {
    #[error("cannot use the data folder {0}: {1}. Choose another with --data-dir.")]
    Unusable(PathBuf, io::Error),
    #[error("another server is using the data folder {0}. Stop it, or choose another with --data-dir.")]
    InUse(PathBuf),
}

pub(crate) struct DataFolder {
    path: PathBuf,
    /// Marks this server's rooms in a database that several servers share. The folder's lock makes sure that
    /// no two running servers have the same id.
    pub(crate) server_id: String,
    /// The random part of `server_id`, if the folder did not hold one when it was opened.
    new_id: Option<String>,
    lock: File,
}

impl DataFolder {
    pub(crate) fn open(path: &Path) -> Result<Self, DataFolderError> {
        Self::lock_and_open(path).map_err(|error| match error {
            TryLockError::WouldBlock => DataFolderError::InUse(path.into()),
            TryLockError::Error(error) => DataFolderError::Unusable(path.into(), error),
        })
    }

    fn lock_and_open(path: &Path) -> Result<Self, TryLockError> {
        let open = || {
            fs::create_dir_all(path)?;
            File::options().read(true).append(true).create(true).open(path.join("server-id"))
        };
        let lock = open().map_err(TryLockError::Error)?;
        lock.try_lock()?;
        Self::identify(path, lock).map_err(TryLockError::Error)
    }

    fn identify(path: &Path, lock: File) -> io::Result<Self> {
        let saved = io::read_to_string(&lock)?;
        let new_id = saved.is_empty().then(|| hex::encode(random::bytes::<12>()));
        // The id includes the file's creation time. A copy of the folder has another, so its server cannot
        // pass for this one.
        let created =
            lock.metadata()?.created().ok().and_then(|created| created.duration_since(UNIX_EPOCH).ok());
        let id = new_id.as_deref().unwrap_or(saved.trim());
        let server_id = format!("{id}-{}", created.unwrap_or_default().as_millis());
        Ok(Self { path: std::path::absolute(path)?, server_id, new_id, lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether an earlier run opened a database with this folder.
    pub(crate) fn was_used(&self) -> bool {
        self.new_id.is_none()
    }

    /// Writes a new id to the folder.
    ///
    /// Call this after the database has opened, so that a start that fails leaves the folder unused. Call it
    /// before the id is stored in the database.
    pub(crate) fn save_id(&self) -> io::Result<()> {
        if let Some(id) = &self.new_id
            && self.lock.metadata()?.len() == 0
        {
            (&self.lock).write_all(id.as_bytes())?;
            self.lock.sync_all()?;
        }
        Ok(())
    }
}
