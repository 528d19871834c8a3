//! A web page. The other half is `web/main.js`.

pub(crate) mod fonts;
mod host;
mod speaker;

use std::{
    collections::{BTreeMap, HashMap},
    sync::mpsc::{self, Receiver, Sender},
};

use macroquad::prelude::vec2;
use seedcade_shared::Millis;
use serde::{Deserialize, Serialize};

pub(crate) use self::speaker::Speaker;
use super::{Insets, Outline, PageEvent, READ_LIMIT, Request, Response, Shelf, SocketEvent};
use crate::{
    address::Address,
    audio::Voice,
    input::{Device, Keymap, MAX_PADS, PadReading},
};

/// What the game asks of the page.
#[derive(Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
enum Command<'a> {
    Connect(&'a str),
    Disconnect,
    Fetch { id: u32, request: &'a Request },
    SaveToken(&'a str),
    Copy(&'a str),
    AcceptFiles { limit: usize },
    PickFile,
    Describe(&'a Outline),
    SetFullscreen(bool),
    WantSound(bool),
    Play { sound: usize, voice: Voice },
    SetMusic(Option<(usize, f32)>),
}

/// What the page tells the game: a line of JSON, and then any bytes that go with it.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Notice {
    Launched(Launch),
    Resized(Insets),
    Fetched {
        id: u32,
        status: Option<u16>,
    },
    FileOpened,
    /// Another tab has saved this.
    TokenChanged(Option<String>),
    /// What a shelf holds, at the start and when another tab changes it.
    Stored(Shelf, Option<String>),
    /// Where the browser can fill the screen, whether it does.
    Fullscreen(bool),
    SoundAllowed(bool),
    /// All that is known of the keyboard's layout.
    Keymap(BTreeMap<String, char>),
    Page(PageEvent),
}

#[derive(Deserialize)]
struct Launch {
    link: String,
    token: Option<String>,
    touch: bool,
    calm: bool,
}

pub(crate) struct Platform {
    server: Address,
    launch: Launch,
    insets: Insets,
    requests: HashMap<u32, Sender<Response>>,
    next_request: u32,
    file: Option<Vec<u8>>,
    outline: Outline,
    shelves: HashMap<Shelf, String>,
    fullscreen: Option<bool>,
    keymap: Option<Keymap>,
    pub(crate) speaker: Speaker,
}

impl Platform {
    /// Whether text fields are the platform's to draw and edit.
    pub(crate) const EDITS_TEXT: bool = true;
    /// Whether there is a dialog for choosing a file.
    pub(crate) const PICKS_FILES: bool = true;

    pub(crate) fn new() -> Self {
        let Some((Notice::Launched(launch), _)) = next_notice() else {
            panic!("the page must announce the launch first");
        };
        command(&Command::AcceptFiles { limit: READ_LIMIT });
        let mut platform = Self {
            server: Address::parse(&launch.link).expect("the page came from a server"),
            launch,
            insets: Insets::default(),
            requests: HashMap::new(),
            next_request: 0,
            file: None,
            outline: Outline::default(),
            shelves: HashMap::new(),
            fullscreen: None,
            keymap: None,
            speaker: Speaker::default(),
        };
        // What is stored must be known before the first frame, and no page event can have come yet.
        platform.poll_page();
        platform
    }

    pub(crate) fn now(&self) -> Millis {
        host::now() as Millis
    }

    /// The link that the page was opened with.
    pub(crate) fn launch_link(&self) -> &str {
        &self.launch.link
    }

    pub(crate) fn server(&self) -> &Address {
        &self.server
    }

    /// A page stays with the server that it came from.
    pub(crate) fn switch_server(&mut self, _: Address) -> bool {
        false
    }

    pub(crate) fn likely_device(&self) -> Device {
        if self.launch.touch { Device::Touch } else { Device::Keys }
    }

    pub(crate) fn insets(&self) -> Insets {
        self.insets
    }

    pub(crate) fn prefers_calm(&self) -> bool {
        self.launch.calm
    }

    /// Whether the game fills the screen, if that is the game's to change.
    pub(crate) fn fullscreen(&self) -> Option<bool> {
        self.fullscreen
    }

    pub(crate) fn set_fullscreen(&self, fills: bool) {
        command(&Command::SetFullscreen(fills));
    }

    pub(crate) fn read_pads(&mut self) -> Vec<PadReading> {
        let read = |[id, buttons, x, y]: [f32; 4]| PadReading {
            id: id as usize,
            buttons: buttons as u32,
            stick: vec2(x, y),
        };
        host::pads::<MAX_PADS>().map(read).collect()
    }

    /// The keyboard's layout, if there is news of it.
    pub(crate) fn poll_keymap(&mut self, _was_away: bool) -> Option<Keymap> {
        self.keymap.take()
    }

    /// Where a shelf is, in words.
    pub(crate) fn locate(&self, shelf: Shelf) -> String {
        format!("Local storage, {}", key(shelf))
    }

    pub(crate) fn load(&self, shelf: Shelf) -> Result<Vec<u8>, String> {
        Ok(self.shelves.get(&shelf).cloned().unwrap_or_default().into())
    }

    pub(crate) fn store(&mut self, shelf: Shelf, text: &str) -> Result<(), String> {
        if !host::store(&key(shelf), text) {
            return Err("cannot be written: the browser blocks it, or it is full".into());
        }
        self.shelves.insert(shelf, text.into());
        Ok(())
    }

    pub(crate) fn load_token(&self) -> Option<String> {
        self.launch.token.clone()
    }

    pub(crate) fn save_token(&mut self, token: &str) {
        self.launch.token = Some(token.into());
        command(&Command::SaveToken(token));
    }

    /// Opens the socket. Nothing more is heard from an earlier one.
    pub(crate) fn connect(&mut self) {
        command(&Command::Connect(&self.server.socket_url()));
    }

    pub(crate) fn disconnect(&mut self) {
        command(&Command::Disconnect);
    }

    pub(crate) fn send(&mut self, message: &[u8]) {
        host::send(message);
    }

    pub(crate) fn poll_socket(&mut self) -> Option<SocketEvent> {
        match host::take(host::Queue::Socket)?.split_first()? {
            (0, _) => Some(SocketEvent::Opened),
            (1, message) => Some(SocketEvent::Received(message.into())),
            _ => Some(SocketEvent::Closed),
        }
    }

    pub(crate) fn poll_page(&mut self) -> Option<PageEvent> {
        while let Some((notice, bytes)) = next_notice() {
            match notice {
                Notice::Launched(launch) => self.launch = launch,
                Notice::Resized(insets) => self.insets = insets,
                Notice::Page(event) => return Some(event),
                Notice::FileOpened => self.file = Some(bytes),
                Notice::TokenChanged(token) => self.launch.token = token,
                Notice::Stored(shelf, text) => drop(self.shelves.insert(shelf, text.unwrap_or_default())),
                Notice::Fullscreen(fills) => self.fullscreen = Some(fills),
                Notice::SoundAllowed(is_allowed) => self.speaker.is_allowed = is_allowed,
                Notice::Keymap(characters) => {
                    self.keymap = Some(Keymap { characters, events_follow_layout: false });
                }
                Notice::Fetched { id, status } => {
                    if let Some((answer, status)) = self.requests.remove(&id).zip(status) {
                        // Whoever asked may have moved on.
                        let _ = answer.send(Response { status, body: bytes });
                    }
                }
            }
        }
        None
    }

    pub(crate) fn pick_file(&self) {
        command(&Command::PickFile);
    }

    /// A file that was picked or dropped on the page, once.
    pub(crate) fn poll_file(&mut self) -> Option<Vec<u8>> {
        self.file.take()
    }

    /// The channel closes with no answer if the server cannot be reached.
    pub(crate) fn fetch(&mut self, request: Request) -> Receiver<Response> {
        let (answer, receiver) = mpsc::channel();
        self.next_request += 1;
        self.requests.insert(self.next_request, answer);
        command(&Command::Fetch { id: self.next_request, request: &request });
        receiver
    }

    pub(crate) fn copy(&self, text: &str) {
        command(&Command::Copy(text));
    }

    pub(crate) fn describe(&mut self, outline: Outline) {
        if outline != self.outline {
            command(&Command::Describe(&outline));
            self.outline = outline;
        }
    }
}

fn key(shelf: Shelf) -> String {
    format!("seedcade.{shelf:?}").to_lowercase()
}

fn command(command: &Command) {
    host::command(&serde_json::to_vec(command).expect("commands are plain data"));
}

fn next_notice() -> Option<(Notice, Vec<u8>)> {
    let mut line = host::take(host::Queue::Notices)?;
    let bytes = line.split_off(line.iter().position(|&byte| byte == b'\n')? + 1);
    Some((serde_json::from_slice(&line).ok()?, bytes))
}
