//! Files that the player saves, in their Downloads folder.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use directories::UserDirs;

const MOST_COPIES: u32 = 1000;

/// Saves a file, and tells the player where it went or why it could not be saved.
pub(super) fn save(name: &str, bytes: &[u8]) -> Result<String, String> {
    let user = UserDirs::new().ok_or("The file cannot be saved: there is no home folder.")?;
    let folder = user.download_dir().map_or_else(|| user.home_dir().join("Downloads"), Path::to_owned);
    match write_new(&folder, name, bytes) {
        Ok(path) => Ok(format!("Saved as {}", path.display())),
        Err(why) => Err(format!("The file cannot be saved in {}: {why}.", folder.display())),
    }
}

/// Writes a file that did not exist. If its name is taken, it gets a number, as in `match (2).replay`.
fn write_new(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    // A name can come from a replay file, so it must not be able to name another folder.
    let name = name.replace(|c: char| !c.is_alphanumeric() && !"-_. ".contains(c), "_");
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    for copy in 1..=MOST_COPIES {
        let path = folder.join(if copy == 1 { name.clone() } else { format!("{stem} ({copy}){extension}") });
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => draft = refusal.file,
            Err(refusal) => return Err(refusal.error),
        }
    }
    Err(io::Error::other(format!("it has {MOST_COPIES} files of that name")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_taken_gets_a_number_and_nothing_is_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [b"old", b"new"].map(|bytes| write_new(folder.path(), "duel.replay", bytes).unwrap());
        assert_eq!(paths, ["duel.replay", "duel (2).replay"].map(|name| folder.path().join(name)));
        assert_eq!(paths.map(|path| fs::read(path).unwrap()), [b"old", b"new"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_name_cannot_lead_out_of_the_folder() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("Downloads");
        assert_eq!(write_new(&folder, "../duel.replay", b"").unwrap(), folder.join(".._duel.replay"));
    }
}
