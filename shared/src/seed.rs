//! Seeds, and the hashes that prove that a secret seed was not swapped.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest, Sha256};

use crate::{ErrorCode, Refusal, ids::parse_text};

/// The number from which a match's level and all its random draws are computed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub enum Seed {
    /// The seed of a game without secrets. Players can see, type and share it.
    Open(u64),
    /// The seed of a game with secrets. It stays on the server until the match ends.
    Secret([u8; 32]),
}

impl Seed {
    /// The hash of a secret seed. The server announces it at the start, so that it cannot swap the seed later.
    pub fn hash(self) -> Option<SeedHash> {
        matches!(self, Self::Secret(_)).then(|| SeedHash(Sha256::digest(self.to_string()).into()))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(number) => write!(f, "{number}"),
            Self::Secret(bytes) => write_hex(bytes, f),
        }
    }
}

/// Reads an open seed; nobody chooses a secret one.
impl FromStr for Seed {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        text.trim().parse().map(Self::Open).map_err(|_| {
            Refusal::new(
                ErrorCode::BadSetup,
                "A seed is a whole number, such as 42. Any of up to 19 digits will do.",
            )
        })
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(self) } else { Self::serialize(self, to) }
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if !from.is_human_readable() {
            return Self::deserialize(from);
        }
        let text = String::deserialize(from)?;
        read_hex(&text).map(Self::Secret).map_or_else(|| text.parse().map_err(de::Error::custom), Ok)
    }
}

/// The SHA-256 of a secret seed's 64 hexadecimal digits, so that `sha256sum` can check it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SeedHash([u8; 32]);

impl fmt::Display for SeedHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex(&self.0, f)
    }
}

impl FromStr for SeedHash {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let hash = read_hex(text.trim()).map(Self);
        hash.ok_or_else(|| Refusal::new(ErrorCode::Malformed, "A seed's hash is 64 hexadecimal digits."))
    }
}

impl Serialize for SeedHash {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(self) } else { self.0.serialize(to) }
    }
}

impl<'de> Deserialize<'de> for SeedHash {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() { parse_text(from) } else { Deserialize::deserialize(from).map(Self) }
    }
}

fn read_hex(text: &str) -> Option<[u8; 32]> {
    let digits: Vec<u32> = text.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    (digits.len() == 64).then(|| std::array::from_fn(|at| (digits[2 * at] * 16 + digits[2 * at + 1]) as u8))
}

fn write_hex(bytes: &[u8], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From `printf '%064d' 0 | sha256sum`.
    const OF_ZEROS: &str = "60e05bd1b195af2f94112fa7197a5c88289058840ce7c6df9693756bc6250f55";

    #[test]
    fn a_secret_seed_hashes_as_its_text_does_and_an_open_one_needs_no_hash() {
        assert_eq!(Seed::Secret([0; 32]).hash().unwrap().to_string(), OF_ZEROS);
        assert_eq!(Seed::Secret([0; 32]).hash(), OF_ZEROS.to_uppercase().parse().ok());
        assert_eq!(Seed::Open(0).hash(), None);
    }

    #[test]
    fn a_hash_that_is_cut_or_not_hexadecimal_is_refused() {
        for text in [&OF_ZEROS[1..], &OF_ZEROS.replace('e', "é"), ""] {
            assert!(text.parse::<SeedHash>().unwrap_err().message.contains("64 hexadecimal"));
        }
    }
}
