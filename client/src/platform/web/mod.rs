//! A web page. The other half is `web/main.js`.

mod audio_output;
pub(crate) mod fonts;
mod imports;
mod messages;

use std::{collections::HashMap, sync::mpsc::Sender};

use macroquad::prelude::vec2;
use seedcade_shared::Millis;

pub(crate) use self::audio_output::AudioOutput;
use self::messages::{PageCommand, PageLaunch, PageMessage, command, next_message};
use super::{
    HttpRequest, HttpResponse, Insets, PageEvent, ScreenDescription, SocketEvent, StorageKey,
    gamepad::{MAX_PADS, PadReading},
    keys::Keymap,
    network::{Network, READ_LIMIT},
    page::{MotionPreference, WindowRequest},
    services::Services,
    storage::Storage,
};
use crate::address::Address;

pub(crate) struct Platform {
    server: Address,
    launch: PageLaunch,
    insets: Insets,
    requests: HashMap<u32, Sender<HttpResponse>>,
    next_request: u32,
    file: Option<Vec<u8>>,
    description: ScreenDescription,
    stored: HashMap<StorageKey, String>,
    fullscreen: Option<bool>,
    keymap: Option<Keymap>,
    is_resting: bool,
    pub(crate) audio_output: AudioOutput,
}

impl Platform {
    /// Whether the platform draws and edits text fields itself.
    pub(crate) const EDITS_TEXT: bool = true;
    /// Whether there is a dialog for choosing a file.
    pub(crate) const PICKS_FILES: bool = true;
    /// Whether the web pages open in the same browser as the game, and so have its cookies.
    pub(crate) const IS_IN_BROWSER: bool = true;
    /// Whether F11 is the game's to handle. A browser handles it by itself.
    pub(crate) const HANDLES_F11: bool = false;

    /// Has the page say why the client cannot start.
    pub(crate) fn refuse_to_start(why: &str) {
        command(&PageCommand::RefuseToStart(why));
    }

    pub(crate) fn new() -> Self {
        let Some((PageMessage::Launched(launch), _)) = next_message() else {
            panic!("the page must announce the launch first");
        };
        command(&PageCommand::AcceptFiles { limit: READ_LIMIT });
        let mut platform = Self {
            server: Address::parse(&launch.link).expect("the page came from a server"),
            launch,
            insets: Insets::default(),
            requests: HashMap::new(),
            next_request: 0,
            file: None,
            description: ScreenDescription::default(),
            stored: HashMap::new(),
            fullscreen: None,
            keymap: None,
            is_resting: false,
            audio_output: AudioOutput::default(),
        };
        // This reads the stored texts, which the first frame needs. It drops no page event, because none can
        // have come yet.
        platform.poll_page();
        platform
    }

    /// The link that the page was opened with.
    pub(crate) fn launch_link(&self) -> &str {
        &self.launch.link
    }

    pub(crate) fn has_touch_screen(&self) -> bool {
        self.launch.touch
    }

    /// Whether there is a share sheet for [`WindowRequest::Share`].
    pub(crate) fn can_share(&self) -> bool {
        self.launch.can_share
    }

    pub(crate) fn insets(&self) -> Insets {
        self.insets
    }

    pub(crate) fn motion_preference(&self) -> MotionPreference {
        self.launch.motion
    }

    /// Whether the game fills the screen, or `None` where the game cannot change that.
    pub(crate) fn fullscreen(&self) -> Option<bool> {
        self.fullscreen
    }

    pub(crate) fn read_pads(&mut self) -> Vec<PadReading> {
        let read = |[id, buttons, x, y, right_x, right_y]: [f32; 6]| PadReading {
            id: id as usize,
            buttons: buttons as u32,
            stick: vec2(x, y),
            right_stick: vec2(right_x, right_y),
        };
        imports::pads::<MAX_PADS>().map(read).collect()
    }

    /// Does nothing, because the page reports the keyboard's layout by itself.
    pub(crate) fn refresh_keymap(&mut self) {}

    /// Returns the keyboard's layout if it may have changed since the last call.
    pub(crate) fn poll_keymap(&mut self) -> Option<Keymap> {
        self.keymap.take()
    }

    pub(crate) fn poll_page(&mut self) -> Option<PageEvent> {
        while let Some((message, bytes)) = next_message() {
            match message {
                PageMessage::Launched(launch) => self.launch = launch,
                PageMessage::Resized(insets) => self.insets = insets,
                PageMessage::Page(event) => return Some(event),
                PageMessage::FileOpened => self.file = Some(bytes),
                PageMessage::TokenChanged(token) => self.launch.token = token,
                PageMessage::Stored { key, text } => drop(self.stored.insert(key, text.unwrap_or_default())),
                PageMessage::Fullscreen(fills) => self.fullscreen = Some(fills),
                PageMessage::SoundAllowed(is_allowed) => self.audio_output.is_allowed = is_allowed,
                PageMessage::Keymap(characters) => {
                    self.keymap = Some(Keymap { characters, events_follow_layout: false });
                }
                PageMessage::Fetched { id, status } => {
                    if let Some((answer, status)) = self.requests.remove(&id).zip(status) {
                        // Sending fails if the screen that asked has closed, and then nobody needs the
                        // answer.
                        let _ = answer.send(HttpResponse { status, body: bytes });
                    }
                }
            }
        }
        None
    }

    /// Returns a file that was picked or dropped on the page, once.
    pub(crate) fn poll_file(&mut self) -> Option<Vec<u8>> {
        self.file.take()
    }

    /// Never has anything to say, because a browser shows its own downloads and pages.
    pub(crate) fn poll_notice(&mut self) -> Option<Result<String, String>> {
        None
    }

    pub(crate) fn perform(&mut self, request: WindowRequest) {
        command(&match &request {
            WindowRequest::Copy(text) => PageCommand::Copy(text),
            WindowRequest::SetFullscreen(fills) => PageCommand::SetFullscreen(*fills),
            WindowRequest::PickFile => PageCommand::PickFile,
            WindowRequest::Share(link) => PageCommand::Share(link),
            WindowRequest::OpenPage(path) => PageCommand::OpenPage(path),
            WindowRequest::SaveFile { name, bytes } => PageCommand::SaveFile { name, bytes },
        });
    }

    /// While the screen rests, the page runs a frame only now and then, or when something happens.
    pub(crate) fn set_resting(&mut self, is_resting: bool) {
        if std::mem::replace(&mut self.is_resting, is_resting) != is_resting {
            command(&PageCommand::SetResting(is_resting));
        }
    }

    pub(crate) fn describe(&mut self, description: ScreenDescription) {
        if description.controls != self.description.controls {
            command(&PageCommand::ShowControls(&description.controls));
            self.description.controls.clone_from(&description.controls);
        }
        if description != self.description {
            command(&PageCommand::Describe(&description));
            self.description = description;
        }
    }
}

fn storage_name(key: StorageKey) -> String {
    format!("seedcade.{key:?}").to_lowercase()
}

impl Services for Platform {
    fn now(&self) -> Millis {
        imports::now() as Millis
    }
}

impl Network for Platform {
    fn server(&self) -> &Address {
        &self.server
    }

    fn switch_server(&mut self, _: Address) -> bool {
        false
    }

    fn load_token(&self) -> Option<String> {
        self.launch.token.clone()
    }

    fn save_token(&mut self, token: &str) {
        self.launch.token = Some(token.into());
        command(&PageCommand::SaveToken(token));
    }

    fn connect(&mut self) {
        command(&PageCommand::Connect(&self.server.socket_url()));
    }

    fn disconnect(&mut self) {
        command(&PageCommand::Disconnect);
    }

    fn send(&mut self, message: &[u8]) {
        imports::send(message);
    }

    fn poll_socket(&mut self) -> Option<SocketEvent> {
        match imports::take(imports::Queue::Socket)?.split_first()? {
            (0, _) => Some(SocketEvent::Opened),
            (1, message) => Some(SocketEvent::Received(message.into())),
            _ => Some(SocketEvent::Closed),
        }
    }

    fn fetch(&mut self, request: HttpRequest, answer: Sender<HttpResponse>) {
        self.next_request += 1;
        self.requests.insert(self.next_request, answer);
        command(&PageCommand::Fetch { id: self.next_request, request: &request });
    }
}

impl Storage for Platform {
    fn locate(&self, key: StorageKey) -> String {
        format!("Local storage, {}", storage_name(key))
    }

    fn load(&self, key: StorageKey) -> Result<Vec<u8>, String> {
        Ok(self.stored.get(&key).cloned().unwrap_or_default().into())
    }

    fn store(&mut self, key: StorageKey, text: &str) -> Result<(), String> {
        if !imports::store(&storage_name(key), text) {
            return Err("cannot be written: the browser blocks it, or it is full".into());
        }
        self.stored.insert(key, text.into());
        Ok(())
    }
}
