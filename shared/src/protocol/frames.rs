//! Turning messages into WebSocket frames, and back.

use bytes::Bytes;
use serde_json::Value;

use super::{
    format::{Format, unreadable},
    messages::{ClientMessage, ServerMessage},
};
use crate::{ErrorCode, Refusal, codec};

/// The most bytes that a client may send in one message.
pub const MAX_MESSAGE_BYTES: usize = 4096;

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
            | Self::Revisions(_)
                if format == Format::Json =>
            {
                Err(Refusal::new(ErrorCode::OutOfPlace, "That message is only for the bincode format."))
            }
            Self::Configure { .. } if format == Format::Json && names_a_game(frame) => Err(Refusal::new(
                ErrorCode::BadSetup,
                "\"configure\" cannot change a room's game. Send \"switch\" for that.",
            )),
            message => Ok(message),
        }
    }

    fn too_large() -> Refusal {
        Refusal::new(ErrorCode::TooLarge, format!("A message may be at most {MAX_MESSAGE_BYTES} bytes."))
    }
}

/// Unknown fields are normally ignored. This one is refused, because its sender would expect the game to change.
fn names_a_game(configure: &[u8]) -> bool {
    serde_json::from_slice::<Value>(configure).is_ok_and(|message| !message["configure"]["game"].is_null())
}

impl ServerMessage {
    /// The message as one WebSocket frame, which is cheap to clone for each receiver.
    pub fn encode(&self, format: Format) -> Bytes {
        format.encode(self).into()
    }

    /// Reads one WebSocket frame from the server, and ignores any bytes that a newer server added to its end.
    pub fn decode(mut frame: &[u8], format: Format) -> Result<Self, Refusal> {
        match format {
            Format::Bincode => codec::take(&mut frame).map_err(unreadable),
            Format::Json => format.decode(frame),
        }
    }
}
