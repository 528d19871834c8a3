//! The data folder, which one server holds at a time.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use crate::entropy;

pub(crate) const UNREADABLE: &str = "unreadable";
pub(crate) const DRAFT: &str = "draft";

#[derive(Debug, thiserror::Error)]
pub(crate) enum FolderError {
    #[error("cannot use the data folder {0}: {1}. Choose another with --data-dir.")]
    Unusable(PathBuf, io::Error),
    #[error("another server is using the data folder {0}. Stop it, or choose another with --data-dir.")]
    Held(PathBuf),
}

pub(crate) struct Folder {
    path: PathBuf,
    /// Whose rooms are whose, in a shared database. The lock makes sure that no two live servers have the same.
    pub(crate) server_id: String,
    /// The random part of that id, if the folder does not hold one yet.
    new_id: Option<String>,
    lock: File,
}

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<Self, FolderError> {
        Self::hold(path).map_err(|error| match error {
            TryLockError::WouldBlock => FolderError::Held(path.into()),
            TryLockError::Error(error) => FolderError::Unusable(path.into(), error),
        })
    }

    fn hold(path: &Path) -> Result<Self, TryLockError> {
        let open = || {
            fs::create_dir_all(path)?;
            File::options().read(true).append(true).create(true).open(path.join("server-id"))
        };
        let lock = open().map_err(TryLockError::Error)?;
        lock.try_lock()?;
        Self::identify(path, lock).map_err(TryLockError::Error)
    }

    fn identify(path: &Path, lock: File) -> io::Result<Self> {
        let kept = io::read_to_string(&lock)?;
        let new_id = kept.is_empty().then(|| hex::encode(entropy::bytes::<12>()));
        // A copy of the folder has another birth time, so its server does not pass for this one.
        let born = lock.metadata()?.created().ok().and_then(|born| born.duration_since(UNIX_EPOCH).ok());
        let id = new_id.as_deref().unwrap_or(kept.trim());
        let server_id = format!("{id}-{}", born.unwrap_or_default().as_millis());
        Ok(Self { path: std::path::absolute(path)?, server_id, new_id, lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a server had opened a database with it before this one started.
    pub(crate) fn was_used(&self) -> bool {
        self.new_id.is_none()
    }

    /// Writes a new id to the folder. Call it after the database has opened, so that a start that fails leaves
    /// the folder new, and before the database is told the id.
    pub(crate) fn keep_id(&self) -> io::Result<()> {
        if let Some(id) = &self.new_id
            && self.lock.metadata()?.len() == 0
        {
            (&self.lock).write_all(id.as_bytes())?;
            self.lock.sync_all()?;
        }
        Ok(())
    }
}

/// Leaves either the whole JSON file or none, even if the power fails.
pub(crate) fn write_safely(path: &Path, json: &[u8]) -> io::Result<()> {
    let (folder, draft) = (path.parent().unwrap_or(path), path.with_extension(DRAFT));
    fs::create_dir_all(folder)?;
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(json)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))?;
    // Windows cannot open a folder, and does not need to.
    File::open(folder).map_or(Ok(()), |folder| folder.sync_all())
}

/// Clears up after a server that was killed in [`write_safely`]. A draft that is complete takes its place.
pub(crate) fn finish_draft(draft: &Path) {
    let finish = || match serde_json::from_slice::<serde::de::IgnoredAny>(&fs::read(draft)?) {
        Ok(_) => fs::rename(draft, draft.with_extension("json")),
        Err(_) => fs::remove_file(draft),
    };
    if draft.exists()
        && let Err(error) = finish()
    {
        tracing::warn!("cannot clear up {}: {error}", draft.display());
    }
}

/// Writes a block to a file that nobody sees, and that goes by itself.
pub(crate) fn check_writable(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    tempfile::tempfile_in(folder)?.write_all(&[1; 4096])
}

/// The files in a folder that have this extension. A folder that is missing has none.
pub(crate) fn files(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    all.filter(move |path| path.extension().is_some_and(|found| found == extension))
}

/// Keeps an unreadable file for the host to look at, out of the way.
pub(crate) fn mark_unreadable(path: &Path, why: &str) {
    let kept = path.with_extension(UNREADABLE);
    tracing::error!("cannot read {}: {why}. It is kept as {}", path.display(), kept.display());
    fs::rename(path, kept).ok();
}

/// Bytes as base64, for `#[serde(with)]`.
pub(crate) mod base64_text {
    use base64::{Engine, prelude::BASE64_STANDARD};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(crate) fn serialize<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(from)?).map_err(D::Error::custom)
    }
}
