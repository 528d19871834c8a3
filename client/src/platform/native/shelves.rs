//! The settings in the user's config folder, and the best scores in their data folder.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;

use crate::platform::Shelf;

const LARGEST_FILE: u64 = 1 << 20;

pub(super) fn folders() -> io::Result<ProjectDirs> {
    ProjectDirs::from("", "", "seedcade").ok_or(io::Error::other("there is no home folder"))
}

pub(super) fn path(shelf: Shelf) -> io::Result<PathBuf> {
    Ok(match shelf {
        Shelf::Settings => folders()?.config_dir().join("settings.toml"),
        Shelf::Bests => folders()?.data_dir().join("bests.json"),
    })
}

/// A file that is not there is empty.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match fs::File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > LARGEST_FILE => Err(io::Error::other("it is over 1 MiB")),
        Err(why) if why.kind() != io::ErrorKind::NotFound => Err(why),
        _ => Ok(bytes),
    }
}

/// Leaves the old text or the new, never half of either. A link stays a link.
pub(super) fn write(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or(path.into());
    if fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    path.parent().map(fs::create_dir_all).transpose()?;
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    fs::write(&draft, text)?;
    fs::rename(draft, path)
}
