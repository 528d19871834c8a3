//! What every step of the build shares.

use std::{env, error::Error, fs, path::PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Writes a file for the client to include.
pub(crate) fn emit(name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), contents)?)
}

/// Turns the name of a figure or a clip into the name of its Rust constant.
pub(crate) fn constant(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}
