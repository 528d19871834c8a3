//! All that differs between a window and a web page. Both `Platform` types have the same methods.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native::{Platform, Speaker, fonts};
use seedcade_shared::{MatchId, RoomCode, replay::MAX_FILE_BYTES};
use serde::{Deserialize, Serialize};
#[cfg(target_arch = "wasm32")]
pub(crate) use web::{Platform, Speaker, fonts};

/// No more of a file or an answer is read than shows it to be too large for a replay.
const READ_LIMIT: usize = MAX_FILE_BYTES + 1;

/// A text that is kept between runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shelf {
    Settings,
    Bests,
}

/// News from the game's one WebSocket.
#[derive(Debug)]
pub(crate) enum SocketEvent {
    Opened,
    Received(Vec<u8>),
    Closed,
}

/// Something done to the page's own elements rather than to the canvas.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PageEvent {
    /// The control at this index of the [`Outline`] was activated.
    Activated(usize),
    /// The text field holds this now.
    Edited(String),
    /// A key that leaves the text field.
    Key(FieldKey),
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub(crate) enum FieldKey {
    Enter,
    Escape,
    Tab,
    ArrowUp,
    ArrowDown,
}

/// An HTTP request, with a path relative to the server's root.
#[derive(Debug, Serialize)]
pub(crate) struct Request {
    pub(crate) method: &'static str,
    pub(crate) path: String,
    pub(crate) token: Option<String>,
    pub(crate) body: Option<String>,
}

/// Whatever the server answered. When it cannot be reached, there is none.
#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) body: Vec<u8>,
}

/// The screen in words, for those who cannot see the canvas.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Outline {
    pub(crate) status: String,
    /// The room or the replay that a reload should return to.
    pub(crate) room: Option<RoomCode>,
    pub(crate) replay: Option<MatchId>,
    pub(crate) controls: Vec<Control>,
    /// The confirmed tick, sampled about once a second.
    pub(crate) tick: u32,
    pub(crate) desyncs: u64,
}

/// A button or a text field.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Control {
    pub(crate) label: String,
    /// Left, top, width and height in CSS pixels.
    pub(crate) rect: [f32; 4],
    /// Whether keys and gamepads are on it.
    pub(crate) current: bool,
    #[serde(flatten)]
    pub(crate) role: Role,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    /// `chosen` is for a button that is one of several options.
    Button {
        enabled: bool,
        chosen: Option<bool>,
    },
    Field {
        text: String,
        limit: usize,
        focused: bool,
    },
}

/// How much of each side of the screen a notch or a system bar may hide, in CSS pixels.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub(crate) struct Insets {
    pub(crate) left: f32,
    pub(crate) top: f32,
    pub(crate) right: f32,
    pub(crate) bottom: f32,
}
