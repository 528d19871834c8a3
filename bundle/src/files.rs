//! Gathers the files that a browser loads.

use std::{fs, path::Path};

use crate::{
    cargo::{Client, Result},
    icons,
};

/// A file to serve.
pub(crate) struct WebFile {
    /// The last part of its URL.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

impl WebFile {
    fn read(name: &str, path: &Path) -> Result<Self> {
        Ok(Self { name: name.into(), bytes: fs::read(path)? })
    }
}

pub(crate) fn of(client: &Client) -> Result<Vec<WebFile>> {
    let mut files =
        vec![WebFile::read("seedcade.wasm", &client.wasm)?, WebFile::read("gl.js", &client.gl_script)?];
    for entry in fs::read_dir(&client.web_folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if content_type(&name).is_some() {
            files.push(WebFile::read(&name, &entry.path())?);
        }
    }
    let icons = icons::draw_all(&fs::read(client.web_folder.join("icon.svg"))?)?;
    files.extend(icons.into_iter().map(|(name, bytes)| WebFile { name: name.into(), bytes }));
    files.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(files)
}

/// The media type of a file, or `None` for a kind of file that is not served.
pub(crate) fn content_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        "webmanifest" => "application/manifest+json",
        _ => return None,
    })
}
