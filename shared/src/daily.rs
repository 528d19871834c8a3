//! One level for each score game and day.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A day in UTC, and the secret from which its levels come.
#[derive(Clone, Copy)]
pub struct Today {
    day: u32,
    key: [u8; 32],
}

/// Marks a run as played on a day's level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Daily {
    /// The day on which it began, counted from 1 January 1970.
    pub day: u32,
    /// The seed of that day's level.
    pub level: u64,
}

impl Today {
    /// `day` counts from 1 January 1970. Keep `key` secret, because every day's level can be computed from it.
    pub fn new(day: u32, key: [u8; 32]) -> Self {
        Self { day, key }
    }

    pub(crate) fn daily(self, game: &str) -> Daily {
        let hash = Sha256::digest([&self.key, &self.day.to_le_bytes()[..], game.as_bytes()].concat());
        Daily { day: self.day, level: u64::from_le_bytes(std::array::from_fn(|at| hash[at])) }
    }
}
