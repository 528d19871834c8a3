//! The two encodings of a message.

use bytes::Bytes;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned, ser::Error as _};
use serde_json::{Value, value::RawValue};

use super::{ClientMessage, MAX_MESSAGE_BYTES, ServerMessage};
use crate::{ErrorCode, Refusal, codec};

/// How a connection encodes its messages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// For clients that have the rules.
    #[default]
    Bincode,
    /// For programs that do not.
    Json,
}

impl Format {
    fn encode(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Bincode => codec::encode(value),
            Self::Json => serde_json::to_vec(value).expect("our maps have text keys"),
        }
    }

    fn decode<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Refusal> {
        match self {
            Self::Bincode => codec::decode(bytes).map_err(unreadable),
            Self::Json => serde_json::from_slice(bytes).map_err(unreadable),
        }
    }
}

fn unreadable(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(ErrorCode::Malformed, format!("That message cannot be read: {why}."))
}

impl ClientMessage {
    /// The message as one WebSocket frame.
    pub fn encode(&self, format: Format) -> Bytes {
        format.encode(self).into()
    }

    /// Reads one WebSocket frame from a client.
    pub fn decode(frame: &[u8], format: Format) -> Result<Self, Refusal> {
        if frame.len() > MAX_MESSAGE_BYTES {
            return Err(Self::too_large());
        }
        match format.decode(frame)? {
            Self::Hold { .. }
            | Self::Probe { .. }
            | Self::Resync
            | Self::Couch { .. }
            | Self::CouchHold { .. }
            | Self::CouchMove { .. }
                if format == Format::Json =>
            {
                Err(Refusal::new(ErrorCode::OutOfPlace, "That message is only for the bincode format."))
            }
            Self::Configure { .. } if format == Format::Json && names_a_game(frame) => Err(Refusal::new(
                ErrorCode::BadSetup,
                "\"configure\" cannot change a room's game. Make a new room.",
            )),
            message => Ok(message),
        }
    }

    fn too_large() -> Refusal {
        Refusal::new(ErrorCode::TooLarge, format!("A message may be at most {MAX_MESSAGE_BYTES} bytes."))
    }
}

/// Other unknown fields are ignored, but whoever sends this one expects another game.
fn names_a_game(configure: &[u8]) -> bool {
    serde_json::from_slice::<Value>(configure).is_ok_and(|message| !message["configure"]["game"].is_null())
}

impl ServerMessage {
    /// The message as one WebSocket frame, which is cheap to clone for each receiver.
    pub fn encode(&self, format: Format) -> Bytes {
        format.encode(self).into()
    }

    /// Reads one WebSocket frame from the server, and ignores what a newer one added to its end.
    pub fn decode(mut frame: &[u8], format: Format) -> Result<Self, Refusal> {
        match format {
            Format::Bincode => codec::take(&mut frame).map_err(unreadable),
            Format::Json => format.decode(frame),
        }
    }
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
