//! The two encodings of a message.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned, ser::Error as _};
use serde_json::value::RawValue;

use crate::{ErrorCode, Refusal, codec};

/// How a connection encodes its messages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// Compact binary messages, for clients that run the rules themselves.
    #[default]
    Bincode,
    /// Text messages, for programs that have no copy of the rules.
    Json,
}

impl Format {
    pub(super) fn encode(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Bincode => codec::encode(value),
            Self::Json => {
                serde_json::to_vec(value).expect("in JSON, the keys of a map must be text or numbers")
            }
        }
    }

    pub(super) fn decode<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Refusal> {
        match self {
            Self::Bincode => codec::decode(bytes).map_err(unreadable),
            Self::Json => serde_json::from_slice(bytes).map_err(unreadable),
        }
    }
}

pub(super) fn unreadable(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(ErrorCode::Malformed, format!("That message cannot be read: {why}."))
}

/// A value of one game's own type, encoded in the format of the message around it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Payload(Vec<u8>);

impl Payload {
    /// Encodes `value` for a message in `format`.
    pub fn of(value: &impl Serialize, format: Format) -> Self {
        Self(format.encode(value))
    }

    /// Decodes the value from a message in `format`.
    pub fn read<T: DeserializeOwned>(&self, format: Format) -> Result<T, Refusal> {
        format.decode(&self.0)
    }
}

impl Serialize for Payload {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            serde_json::from_slice::<&RawValue>(&self.0).map_err(S::Error::custom)?.serialize(to)
        } else {
            self.0.serialize(to)
        }
    }
}

impl<'de> Deserialize<'de> for Payload {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Box::<RawValue>::deserialize(from).map(|raw| Self(raw.get().into()))
        } else {
            Vec::deserialize(from).map(Self)
        }
    }
}
