//! What passes between the canvas and the window or page round it.

use seedcade_shared::{MatchId, RoomCode};
use serde::{Deserialize, Serialize};

/// Something done to the page's own elements rather than to the canvas.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PageEvent {
    /// The control at this index of the [`ScreenDescription`] was activated.
    Activated(usize),
    /// The text field was edited, and now holds this.
    Edited(String),
    /// A key that leaves the text field was pressed in it.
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

/// The screen in words, for those who cannot see the canvas.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct ScreenDescription {
    pub(crate) status: String,
    /// The room, the big screen or the replay that a reload should return to.
    pub(crate) room: Option<RoomCode>,
    pub(crate) watch: Option<RoomCode>,
    pub(crate) replay: Option<MatchId>,
    pub(crate) controls: Vec<ControlDescription>,
    /// The confirmed tick, sampled about once a second.
    pub(crate) tick: u32,
    pub(crate) desyncs: u64,
}

/// A button or a text field.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct ControlDescription {
    pub(crate) label: String,
    /// Left, top, width and height in CSS pixels.
    pub(crate) rect: [f32; 4],
    /// Whether the control has the focus for keys and gamepads.
    pub(crate) current: bool,
    #[serde(flatten)]
    pub(crate) role: ControlRole,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ControlRole {
    /// `chosen` is given only for a button that is one of several options.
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

/// Something that only the window or the page can do.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum WindowRequest {
    Copy(String),
    SetFullscreen(bool),
    PickFile,
}

/// Whether the system asks programs to keep still.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MotionPreference {
    Full,
    Reduced,
}
