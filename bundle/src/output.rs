//! Compresses the files, and writes the Rust expression that includes them.

use std::{
    fmt::Write as _,
    fs,
    hash::{DefaultHasher, Hasher},
    io::{self, Write as _},
};

use crate::{
    cargo::{self, Result},
    files::{WebFile, content_type},
};

/// How hard a release build works on making the browser's download small.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// It takes seconds.
    Usual,
    /// It saves a few percent more. It takes many minutes, unless the workspace's `Cargo.toml` has
    /// `brotli.opt-level = 3` and `zopfli.opt-level = 3` under `[profile.release.package]`.
    Hardest,
}

/// Writes what `seedcade_server::browser_client!` includes. With no `compression`, it is as quick as can be.
pub(crate) fn write(mut files: Vec<WebFile>, compression: Option<Compression>) -> Result<()> {
    println!("cargo:rerun-if-changed=build.rs");
    let mut code = format!("({:?}, &[\n", stamp_version(&mut files)?);
    for file in files {
        writeln!(code, "{},", embed(file, compression)?)?;
    }
    Ok(fs::write(cargo::out_dir()?.join("browser_client.rs"), code + "])\n")?)
}

/// Names this version of the client by a hash of its files, and returns that name. It also fills in
/// `%VERSION%`, `%FILES%` and `%WASM_BYTES%` in the page and in the service worker.
fn stamp_version(files: &mut [WebFile]) -> Result<String> {
    let version = hash(files.iter().map(|file| file.bytes.as_slice()));
    let names = files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(" ");
    let wasm_bytes =
        files.iter().find(|file| file.name == "seedcade.wasm").map_or(0, |file| file.bytes.len());
    for file in files.iter_mut().filter(|file| ["index.html", "service-worker.js"].contains(&&*file.name)) {
        file.bytes = str::from_utf8(&file.bytes)?
            .replace("%VERSION%", &version)
            .replace("%FILES%", &names)
            .replace("%WASM_BYTES%", &wasm_bytes.to_string())
            .into();
    }
    Ok(version)
}

fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = DefaultHasher::new();
    for part in parts {
        hasher.write(part);
    }
    format!("{:016x}", hasher.finish())
}

/// Compresses one file, and returns the Rust expression for it.
fn embed(WebFile { name, bytes: plain }: WebFile, compression: Option<Compression>) -> Result<String> {
    let (gzip, brotli_quality) = match compression {
        None => (gzip(&plain, 3)?, 5),
        Some(Compression::Usual) => (gzip(&plain, 9)?, 7),
        Some(Compression::Hardest) => (gzip_thoroughly(&plain)?, 11),
    };
    let mut brotli = brotli::CompressorWriter::new(Vec::new(), 4096, brotli_quality, 22);
    brotli.write_all(&plain)?;

    let content_type = content_type(&name).ok_or(name.as_str())?;
    let etag = format!("W/\"{}\"", hash([plain.as_slice()]));
    let mut code = format!("([{name:?}, {content_type:?}, {etag:?}], [");
    for (encoding, bytes) in [("plain", plain), ("gzip", gzip), ("brotli", brotli.into_inner())] {
        let file = cargo::out_dir()?.join(format!("{name}.{encoding}"));
        fs::write(&file, bytes)?;
        write!(code, "include_bytes!({file:?}), ")?;
    }
    Ok(code + "])")
}

fn gzip(plain: &[u8], level: u32) -> io::Result<Vec<u8>> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(level));
    gzip.write_all(plain)?;
    gzip.finish()
}

/// Browsers take Brotli only over https, so gzip is what a home network downloads.
fn gzip_thoroughly(plain: &[u8]) -> io::Result<Vec<u8>> {
    let options = zopfli::Options { iteration_count: 5.try_into().expect("not zero"), ..Default::default() };
    let mut gzip = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, plain, &mut gzip)?;
    Ok(gzip)
}
