//! What passes between the canvas and the window or page round it.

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
    /// The slider at this index of the [`ScreenDescription`] was moved to this value.
    Slid { index: usize, value: u32 },
    /// The browser's Back was pressed.
    Back,
    /// Answers [`WindowRequest::Copy`], and says whether the text is on the clipboard.
    Copied(bool),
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
    #[serde(flatten)]
    pub(crate) bookmark: Bookmark,
    /// In a room the screen stays on, and nothing takes the page away.
    pub(crate) is_in_room: bool,
    /// They change far less often than the rest, so the page is sent them by themselves.
    #[serde(skip)]
    pub(crate) controls: Vec<ControlDescription>,
    /// The confirmed tick, sampled about once a second.
    pub(crate) tick: u32,
    pub(crate) desyncs: u64,
}

/// Where the player is, so that a reload and the browser's Back can do the right thing.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Bookmark {
    /// The query of the page's address, such as `room=KM7QX`. People may pass that address on.
    pub(crate) query: String,
    /// More parameters, for this tab alone. After a reload they come back as the launch link's fragment.
    pub(crate) private: String,
    /// How many times Back leads to another of the game's screens before it leaves the site.
    pub(crate) depth: usize,
}

/// A button, a slider or a text field.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct ControlDescription {
    pub(crate) label: String,
    /// Left, top, width and height in CSS pixels.
    pub(crate) rect: [f32; 4],
    /// Whether the control has the focus for keys and gamepads.
    pub(crate) current: bool,
    /// Whether the control is so new that a tap on it would be taken for a stray one.
    pub(crate) guarded: bool,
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
    /// `value` goes from 0 to `max`, and `text` is the value in words.
    Slider {
        value: u32,
        max: u32,
        text: String,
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
    /// Offer a link through the system's share sheet.
    Share(String),
    /// Show one of the server's web pages. The path is relative to the server's address.
    OpenPage(String),
    SaveFile {
        name: String,
        bytes: Vec<u8>,
    },
}

/// Whether the system asks programs to keep still.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MotionPreference {
    Full,
    Reduced,
}
