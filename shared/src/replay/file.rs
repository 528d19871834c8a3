//! The replay of a finished match, and its file format.

use serde::{Deserialize, Serialize};

use crate::{
    MatchId, SeedHash, Tick, codec,
    game::{Setup, Standing},
};

pub(super) const MAGIC: &[u8; 8] = b"SEEDCADE";
const FORMAT_VERSION: u16 = 1;

/// The largest replay file that is read.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// A match's setup, log and standings. It holds no names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    pub(super) id: MatchId,
    pub(super) setup: Setup,
    pub(super) ticks: Tick,
    pub(crate) log: Vec<u8>,
    pub(super) standings: Vec<Standing>,
    pub(crate) final_hash: u64,
    pub(super) seed_hash: Option<SeedHash>,
}

/// Why a replay cannot be trusted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It does not start as a replay does.
    #[error("this is not a Seedcade replay")]
    NotAReplay,
    /// It is over [`MAX_FILE_BYTES`].
    #[error("a replay is at most {} MiB, and this file is larger", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// It is in a later format.
    #[error("this replay is in format {0}, and this build reads format {FORMAT_VERSION}; update Seedcade")]
    TooNew(u16),
    /// It is cut short or has changed bytes.
    #[error("this replay is damaged: it was cut short or altered")]
    Damaged,
    /// Its game, revision or settings are unknown, or the rules refuse an entry of its log.
    #[error("this replay cannot be played. {0}")]
    Unplayable(#[from] crate::Refusal),
    /// Its seed is not the one whose hash was announced.
    #[error("this replay's seed does not have the hash that was announced at the start")]
    Unfair,
    /// Playing it again gives a different ending from the recorded one.
    #[error("playing this replay does not give its recorded {0}")]
    Disagrees(&'static str),
}

impl Replay {
    /// The match's id.
    pub fn id(&self) -> MatchId {
        self.id
    }

    /// The match's game, revision, settings and seed.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// In a game with secrets, the hash of the seed, which the server announced when the match began.
    /// [`Replay::play`] checks the seed against it.
    pub fn seed_hash(&self) -> Option<SeedHash> {
        self.seed_hash
    }

    /// How long the match lasted.
    pub fn ticks(&self) -> Tick {
        self.ticks
    }

    /// The recorded standings, best place first.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The replay as a file: magic, format version, body, and a checksum of all three.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC.as_slice(), &FORMAT_VERSION.to_le_bytes()].concat();
        codec::append(self, &mut bytes);
        bytes.extend(codec::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a file without playing it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?;
        let (version, rest) = rest.split_first_chunk().ok_or(ReplayError::Damaged)?;
        match u16::from_le_bytes(*version) {
            version if version > FORMAT_VERSION => return Err(ReplayError::TooNew(version)),
            _ if bytes.len() > MAX_FILE_BYTES => return Err(ReplayError::TooLarge),
            _ => {}
        }
        let (body, checksum) = rest.split_last_chunk::<8>().ok_or(ReplayError::Damaged)?;
        if codec::hash(&bytes[..bytes.len() - checksum.len()]).to_le_bytes() != *checksum {
            return Err(ReplayError::Damaged);
        }
        codec::decode(body).map_err(|_| ReplayError::Damaged)
    }
}
