//! JSON files that survive a crash or a power failure.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

/// The extension of a file that the server found damaged.
pub(crate) const UNREADABLE: &str = "unreadable";
/// The extension of a file that is still being written.
pub(crate) const DRAFT: &str = "draft";

/// Writes a JSON file. Even if the power fails, the file either is complete or does not exist.
pub(crate) fn write_atomically(path: &Path, json: &[u8]) -> io::Result<()> {
    let (folder, stem) = path.parent().zip(path.file_stem()).ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    // The draft has a fixed name, so that `recover_draft` can tell which file it was to become.
    let mut draft = tempfile::Builder::new()
        .prefix(stem)
        .rand_bytes(0)
        .suffix(&format!(".{DRAFT}"))
        .make_in(folder, |draft| File::create(draft))?;
    draft.write_all(json)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // The new name is only durable once the folder is synced. Windows cannot open a folder, and does not need
    // to.
    File::open(folder).map_or(Ok(()), |folder| folder.sync_all())
}

/// Cleans up after a server that was killed during [`write_atomically`]. A draft that holds complete JSON
/// becomes the real file, and any other is deleted.
pub(crate) fn recover_draft(draft: &Path) {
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

/// Checks that the folder has room, by writing one block to a temporary file that has no name.
pub(crate) fn check_writable(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    tempfile::tempfile_in(folder)?.write_all(&[1; 4096])
}

/// The files in a folder that have this extension. A missing folder has none.
pub(crate) fn with_extension(folder: &Path, extension: &str) -> impl Iterator<Item = PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    all.filter(move |path| path.extension().is_some_and(|found| found == extension))
}

/// Renames a damaged file, so that the server ignores it and its host can still look at it.
pub(crate) fn mark_unreadable(path: &Path, why: &str) {
    let kept = path.with_extension(UNREADABLE);
    tracing::error!("cannot read {}: {why}. It is kept as {}", path.display(), kept.display());
    fs::rename(path, kept).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_any_old_draft() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("rooms.json");
        for old in [&file, &file.with_extension(DRAFT)] {
            fs::write(old, "something older and longer").unwrap();
        }
        write_atomically(&file, b"{}").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"{}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_write_that_fails_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let in_the_way = folder.path().join("rooms.json");
        fs::create_dir(&in_the_way).unwrap();
        assert!(write_atomically(&in_the_way, b"{}").is_err());
        assert_eq!(with_extension(folder.path(), DRAFT).count(), 0);
    }
}
