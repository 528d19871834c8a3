//! The player's token for each server, in the user's data folder.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use super::files;
use crate::address::Address;

pub(super) fn load(server: &Address) -> Option<String> {
    let saved = fs::read_to_string(folder().ok()?.join(file_name(server))).ok()?;
    Some(saved.trim().to_owned()).filter(|token| !token.is_empty())
}

pub(super) fn save(server: &Address, token: &str) -> io::Result<()> {
    let folder = folder()?;
    fs::create_dir_all(&folder)?;
    let mut options = fs::File::options();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(folder.join(file_name(server)))?.write_all(token.as_bytes())
}

fn folder() -> io::Result<PathBuf> {
    Ok(files::folders()?.data_dir().join("tokens"))
}

/// Escapes a server's address as a file name. No two servers share a name, so none is ever sent another's
/// token.
fn file_name(server: &Address) -> String {
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'.' | b'-' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    server.to_string().bytes().map(escape).collect()
}
