//! The ids of invites and read keys. They are no secret.

use std::{fmt, str::FromStr};

use seedcade_shared::PlayerId;
use serde::{Deserialize, Serialize};

use crate::random;

pub(crate) type InviteId = Id<'i'>;
pub(crate) type KeyId = Id<'k'>;

/// It is written as its letter, an underscore and 16 hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Id<const LETTER: char>(u64);

#[derive(Debug, thiserror::Error)]
#[error("The id must be {0}_ and 16 hexadecimal digits.")]
pub(crate) struct IdError(char);

impl<const LETTER: char> Id<LETTER> {
    pub(crate) fn random() -> Self {
        Self(random::bits())
    }
}

impl KeyId {
    /// The id under which rooms know a screen that watches with this key.
    pub(crate) fn as_spectator(self) -> PlayerId {
        PlayerId::from_bits(self.0)
    }
}

impl<const LETTER: char> fmt::Display for Id<LETTER> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{LETTER}_{:016x}", self.0)
    }
}

impl<const LETTER: char> FromStr for Id<LETTER> {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        let digits = text.strip_prefix(LETTER).and_then(|rest| rest.strip_prefix('_'));
        let bytes = digits.and_then(|digits| hex::FromHex::from_hex(digits).ok());
        bytes.map(u64::from_be_bytes).map(Self).ok_or(IdError(LETTER))
    }
}

impl<const LETTER: char> From<Id<LETTER>> for String {
    fn from(id: Id<LETTER>) -> Self {
        id.to_string()
    }
}

impl<const LETTER: char> TryFrom<String> for Id<LETTER> {
    type Error = IdError;

    fn try_from(text: String) -> Result<Self, IdError> {
        text.parse()
    }
}
