//! The JSON messages between the game and `web/main.js`. `web/types.d.ts` has the same types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::imports;
use crate::platform::{
    ControlDescription, HttpRequest, Insets, PageEvent, ScreenDescription, StorageKey,
    page::MotionPreference,
    sound::{MusicLoop, Voice},
};

/// What the game asks of the page.
#[derive(Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub(super) enum PageCommand<'a> {
    RefuseToStart(&'a str),
    Connect(&'a str),
    Disconnect,
    Fetch { id: u32, request: &'a HttpRequest },
    SaveToken(&'a str),
    Copy(&'a str),
    Share(&'a str),
    OpenPage(&'a str),
    SaveFile { name: &'a str, bytes: &'a [u8] },
    AcceptFiles { limit: usize },
    PickFile,
    Describe(&'a ScreenDescription),
    ShowControls(&'a [ControlDescription]),
    SetFullscreen(bool),
    SetResting(bool),
    WantSound(bool),
    Play { sound: usize, voice: Voice },
    SetMusic(Option<MusicLoop>),
}

/// What the page tells the game: a line of JSON, and then any bytes that go with it.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PageMessage {
    Launched(PageLaunch),
    Resized(Insets),
    Fetched {
        id: u32,
        status: Option<u16>,
    },
    FileOpened,
    /// Another tab has saved this token.
    TokenChanged(Option<String>),
    /// A stored text. It is sent at the start, and whenever another tab changes it.
    Stored {
        key: StorageKey,
        text: Option<String>,
    },
    /// Whether the page fills the screen. A browser that has no full screen never sends this.
    Fullscreen(bool),
    SoundAllowed(bool),
    /// All that is known of the keyboard's layout.
    Keymap(BTreeMap<String, char>),
    Page(PageEvent),
}

#[derive(Deserialize)]
pub(super) struct PageLaunch {
    pub(super) link: String,
    pub(super) token: Option<String>,
    pub(super) touch: bool,
    pub(super) can_share: bool,
    pub(super) motion: MotionPreference,
}

pub(super) fn command(command: &PageCommand) {
    imports::command(&serde_json::to_vec(command).expect("commands are plain data"));
}

pub(super) fn next_message() -> Option<(PageMessage, Vec<u8>)> {
    let mut line = imports::take(imports::Queue::Messages)?;
    let bytes = line.split_off(line.iter().position(|&byte| byte == b'\n')? + 1);
    Some((serde_json::from_slice(&line).ok()?, bytes))
}
