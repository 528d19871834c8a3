//! The subcommands: `verify`, `backup`, `copy-to-postgres` and `health`.

use std::{
    fs::File,
    io::{Read, Write},
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream},
    path::Path,
    time::Duration,
};

use seedcade_shared::{
    SeedHash,
    replay::{MAX_FILE_BYTES, Replay, ReplayError},
};

use crate::{
    config::StorageArgs,
    data_folder::DataFolder,
    store::{self, BackupError, CopyError, Store},
};

const HEALTH_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
pub(super) enum VerifyError {
    #[error(transparent)]
    Read(#[from] std::io::Error),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

/// Plays a replay file again, checks its result, and prints its standings.
pub(super) fn verify(file: &Path, announced: Option<SeedHash>) -> Result<(), VerifyError> {
    let mut bytes = Vec::new();
    File::open(file)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let replay = Replay::from_bytes(&bytes)?;
    replay.verify()?;
    if announced.is_some_and(|hash| Some(hash) != replay.seed_hash()) {
        return Err(ReplayError::Unfair.into());
    }
    let setup = replay.setup();
    let report = serde_json::json!({
        "match": replay.id(),
        "game": setup.game,
        "revision": setup.revision,
        "seed": setup.seed,
        "seed_hash": replay.seed_hash(),
        "standings": replay.standings(),
    });
    println!("{report}");
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
pub(super) async fn back_up(storage: &StorageArgs, file: &Path) -> Result<(), BackupError> {
    if storage.database_url().is_some() {
        return Err(BackupError::Postgres);
    }
    let bytes = store::back_up(&storage.data_dir(), file).await?;
    println!("Saved {} ({bytes} bytes). Keep it private.", file.display());
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
pub(super) async fn copy_to_postgres(storage: &StorageArgs) -> Result<(), CopyError> {
    let url = storage.database_url().ok_or(CopyError::NoTarget)?;
    let file = Store::sqlite_file(&storage.data_dir());
    if !file.exists() {
        return Err(CopyError::NoSource(file));
    }
    // The folder's lock keeps a server from writing to the database during the copy.
    let folder = DataFolder::open(&storage.data_dir())?;
    let source = Store::sqlite(folder.path());
    let copied = source.copy_to(&Store::postgres(&url)?).await;
    source.close().await;
    for (table, rows) in copied? {
        println!("{rows:>9} {table}");
    }
    println!("Copied. Start the server with this database URL and the same data folder.");
    Ok(())
}

/// Asks the server that listens on `address` whether it is ready.
pub(super) fn health(mut address: SocketAddr) -> Result<(), String> {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let ask = || {
        let mut stream = TcpStream::connect_timeout(&address, HEALTH_TIMEOUT)?;
        stream.set_read_timeout(Some(HEALTH_TIMEOUT))?;
        stream.write_all(b"GET /readyz HTTP/1.0\r\n\r\n")?;
        std::io::read_to_string(stream)
    };
    let answer = ask().map_err(|error| format!("no server answers at {address}: {error}"))?;
    match answer.split(' ').nth(1) {
        Some("200") => Ok(()),
        _ => Err(format!("the server is not ready: {}", answer.lines().last().unwrap_or_default())),
    }
}
