//! The settings in the user's config folder, and all else that is stored in their data folder.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;
use seedcade_shared::games;

use crate::platform::StorageKey;

const LARGEST_FILE: u64 = 1 << 20;

pub(super) fn folders() -> io::Result<ProjectDirs> {
    ProjectDirs::from("", "", games::installed().id()).ok_or(io::Error::other("there is no home folder"))
}

pub(super) fn path(key: StorageKey) -> io::Result<PathBuf> {
    Ok(match key {
        StorageKey::Settings => folders()?.config_dir().join("settings.toml"),
        StorageKey::Bests => folders()?.data_dir().join("bests.json"),
        StorageKey::Couch => folders()?.data_dir().join("couch.json"),
        StorageKey::Room => folders()?.data_dir().join("room.json"),
        StorageKey::Offline => folders()?.data_dir().join("offline.json"),
        StorageKey::Notes => folders()?.data_dir().join("notes.json"),
    })
}

/// Reads a file. One that does not exist counts as empty.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match fs::File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > LARGEST_FILE => Err(io::Error::other("it is over 1 MiB")),
        Err(why) if why.kind() != io::ErrorKind::NotFound => Err(why),
        _ => Ok(bytes),
    }
}

/// Replaces a file atomically, so that a crash leaves the old text or the new. A symbolic link is written
/// through.
pub(super) fn write(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or(path.into());
    if fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let folder = path.parent().ok_or(io::Error::other("it is in no folder"))?;
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default, but this one should follow the umask as any other does.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut draft = builder.tempfile_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn writing_through_a_link_keeps_the_link_and_leaves_no_draft_behind() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(read(&file).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
