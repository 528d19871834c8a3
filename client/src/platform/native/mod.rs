//! A desktop window: the command line, background threads for the network, and files.

mod arguments;
mod gamepads;
mod http;
mod shelves;
mod socket;
mod speaker;
mod tokens;
#[cfg(target_os = "linux")]
mod x11;

use std::{io::Write, sync::mpsc::Receiver, time::Instant};

use macroquad::miniquad::window::clipboard_set;
use seedcade_shared::Millis;

pub(crate) use self::speaker::Speaker;
use self::{arguments::Launch, socket::Socket};
use super::{Insets, Outline, PageEvent, Request, Response, Shelf, SocketEvent};
use crate::{
    address::Address,
    input::{Device, Keymap, PadReading},
};

/// A window has no fonts but the built-in one.
pub(crate) mod fonts {
    use macroquad::prelude::{Image, Vec2};

    pub(crate) fn measure(_text: &str) -> Option<f32> {
        None
    }

    pub(crate) fn draw(_text: &str, _pixels: f32, _pen: Vec2, _onto: &mut Image) {}
}

pub(crate) struct Platform {
    server: Address,
    launch_link: String,
    file: Option<Vec<u8>>,
    started: Instant,
    agent: ureq::Agent,
    socket: Option<Socket>,
    status: String,
    gamepads: Option<gilrs::Gilrs>,
    pub(crate) speaker: Speaker,
}

impl Platform {
    /// Whether text fields are the platform's to draw and edit.
    pub(crate) const EDITS_TEXT: bool = false;
    /// Whether there is a dialog for choosing a file.
    pub(crate) const PICKS_FILES: bool = false;

    /// Exits with a message if the command line is wrong.
    pub(crate) fn new() -> Self {
        let Launch { server, link: launch_link, file } = Launch::from_command_line();
        // This fails only if a provider is installed already.
        #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is far lighter to build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let started = Instant::now();
        Self {
            server,
            launch_link,
            file,
            started,
            agent: http::agent(),
            socket: None,
            status: String::new(),
            gamepads: gilrs::Gilrs::new().ok(),
            speaker: Speaker::default(),
        }
    }

    pub(crate) fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    /// The link that the game was started with.
    pub(crate) fn launch_link(&self) -> &str {
        &self.launch_link
    }

    pub(crate) fn server(&self) -> &Address {
        &self.server
    }

    /// Moves to another server, and says whether it did.
    pub(crate) fn switch_server(&mut self, server: Address) -> bool {
        self.server = server;
        true
    }

    pub(crate) fn likely_device(&self) -> Device {
        Device::Keys
    }

    pub(crate) fn insets(&self) -> Insets {
        Insets::default()
    }

    pub(crate) fn prefers_calm(&self) -> bool {
        false
    }

    /// Whether the game fills the screen, if that is the game's to change.
    pub(crate) fn fullscreen(&self) -> Option<bool> {
        None
    }

    pub(crate) fn set_fullscreen(&self, _: bool) {}

    pub(crate) fn read_pads(&mut self) -> Vec<PadReading> {
        self.gamepads.as_mut().map(gamepads::read).unwrap_or_default()
    }

    /// The keyboard's layout, if there is news of it. It may have changed while the player `was_away`.
    pub(crate) fn poll_keymap(&mut self, was_away: bool) -> Option<Keymap> {
        was_away.then_some(())?;
        cfg_select! {
            target_os = "linux" => x11::keymap(),
            _ => None,
        }
    }

    /// Where a shelf is, in words.
    pub(crate) fn locate(&self, shelf: Shelf) -> String {
        shelves::path(shelf).map_or("The config folder".into(), |path| path.display().to_string())
    }

    pub(crate) fn load(&self, shelf: Shelf) -> Result<Vec<u8>, String> {
        shelves::path(shelf)
            .and_then(|path| shelves::read(&path))
            .map_err(|why| format!("cannot be read: {why}"))
    }

    pub(crate) fn store(&mut self, shelf: Shelf, text: &str) -> Result<(), String> {
        let stored = shelves::path(shelf).and_then(|path| shelves::write(&path, text));
        stored.map_err(|why| format!("cannot be written: {why}"))
    }

    pub(crate) fn load_token(&self) -> Option<String> {
        tokens::load(&self.server)
    }

    pub(crate) fn save_token(&mut self, token: &str) {
        if let Err(error) = tokens::save(&self.server, token) {
            eprintln!("Your player will be forgotten when the game closes: {error}");
        }
    }

    /// Opens the socket. Nothing more is heard from an earlier one.
    pub(crate) fn connect(&mut self) {
        self.socket = Some(Socket::open(self.server.socket_url()));
    }

    pub(crate) fn disconnect(&mut self) {
        self.socket = None;
    }

    pub(crate) fn send(&mut self, message: &[u8]) {
        if let Some(socket) = &mut self.socket {
            socket.send(message);
        }
    }

    pub(crate) fn poll_socket(&mut self) -> Option<SocketEvent> {
        let event = self.socket.as_mut()?.poll()?;
        if matches!(event, SocketEvent::Closed) {
            self.disconnect();
        }
        Some(event)
    }

    pub(crate) fn poll_page(&mut self) -> Option<PageEvent> {
        None
    }

    pub(crate) fn pick_file(&self) {}

    /// The file from the command line, once.
    pub(crate) fn poll_file(&mut self) -> Option<Vec<u8>> {
        self.file.take()
    }

    /// The channel closes with no answer if the server cannot be reached.
    pub(crate) fn fetch(&mut self, request: Request) -> Receiver<Response> {
        http::fetch(self.agent.clone(), self.server.to_string(), request)
    }

    pub(crate) fn copy(&self, text: &str) {
        clipboard_set(text);
    }

    pub(crate) fn describe(&mut self, outline: Outline) {
        if outline.status != self.status {
            self.status = outline.status;
            // A closed pipe is no reason to stop playing.
            let _ = writeln!(std::io::stdout(), "{}", self.status);
        }
    }
}
