//! `seedcade-server verify FILE`.

use std::{fs::File, io::Read, path::Path};

use seedcade_shared::replay::{MAX_FILE_BYTES, Replay, ReplayError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum VerifyError {
    #[error(transparent)]
    Read(#[from] std::io::Error),
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

pub(crate) fn run(file: &Path) -> Result<(), VerifyError> {
    let mut bytes = Vec::new();
    File::open(file)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let replay = Replay::from_bytes(&bytes)?;
    replay.verify()?;
    let setup = replay.setup();
    let report = serde_json::json!({
        "match": replay.id(),
        "game": setup.game,
        "revision": setup.revision,
        "seed": setup.seed,
        "standings": replay.standings(),
    });
    println!("{report}");
    Ok(())
}
