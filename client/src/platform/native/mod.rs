//! A desktop window: the command line, background threads for the network, and files.

mod arguments;
mod audio_output;
mod files;
pub(crate) mod fonts;
mod gamepads;
mod http;
mod socket;
mod tokens;
#[cfg(target_os = "linux")]
mod x11;

use std::{io::Write, sync::mpsc::Sender, time::Instant};

use macroquad::miniquad::window::clipboard_set;
use seedcade_shared::Millis;

pub(crate) use self::audio_output::AudioOutput;
use self::{arguments::LaunchOptions, socket::Socket};
use super::{
    HttpRequest, HttpResponse, Insets, PageEvent, ScreenDescription, SocketEvent, StorageKey,
    gamepad::PadReading,
    keys::Keymap,
    network::Network,
    page::{MotionPreference, WindowRequest},
    services::Services,
    storage::Storage,
};
use crate::address::Address;

pub(crate) struct Platform {
    server: Address,
    launch_link: String,
    file: Option<Vec<u8>>,
    started: Instant,
    agent: ureq::Agent,
    socket: Option<Socket>,
    status: String,
    gamepads: Option<gilrs::Gilrs>,
    keymap: Option<Keymap>,
    pub(crate) audio_output: AudioOutput,
}

impl Platform {
    /// Whether the platform draws and edits text fields itself.
    pub(crate) const EDITS_TEXT: bool = false;
    /// Whether there is a dialog for choosing a file.
    pub(crate) const PICKS_FILES: bool = false;

    /// Reads the command line, and exits with a message if it is wrong.
    pub(crate) fn new() -> Self {
        let LaunchOptions { server, link: launch_link, file } = LaunchOptions::from_command_line();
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
            keymap: None,
            audio_output: AudioOutput::default(),
        }
    }

    /// The link that the game was started with.
    pub(crate) fn launch_link(&self) -> &str {
        &self.launch_link
    }

    pub(crate) fn has_touch_screen(&self) -> bool {
        false
    }

    /// Whether there is a share sheet for [`WindowRequest::Share`].
    pub(crate) fn can_share(&self) -> bool {
        false
    }

    pub(crate) fn insets(&self) -> Insets {
        Insets::default()
    }

    pub(crate) fn motion_preference(&self) -> MotionPreference {
        MotionPreference::Full
    }

    /// Whether the game fills the screen, or `None` where the game cannot change that.
    pub(crate) fn fullscreen(&self) -> Option<bool> {
        None
    }

    pub(crate) fn read_pads(&mut self) -> Vec<PadReading> {
        self.gamepads.as_mut().map(gamepads::read).unwrap_or_default()
    }

    /// Reads the keyboard's layout again, for the next call of [`Self::poll_keymap`].
    pub(crate) fn refresh_keymap(&mut self) {
        self.keymap = cfg_select! {
            target_os = "linux" => x11::keymap(),
            _ => None,
        };
    }

    /// Returns the keyboard's layout if it may have changed since the last call.
    pub(crate) fn poll_keymap(&mut self) -> Option<Keymap> {
        self.keymap.take()
    }

    pub(crate) fn poll_page(&mut self) -> Option<PageEvent> {
        None
    }

    /// Returns the replay file from the command line, the first time that it is called.
    pub(crate) fn poll_file(&mut self) -> Option<Vec<u8>> {
        self.file.take()
    }

    pub(crate) fn perform(&self, request: WindowRequest) {
        match request {
            WindowRequest::Copy(text) => clipboard_set(&text),
            // A window offers neither of these, so no screen asks for them.
            _ => {}
        }
    }

    pub(crate) fn describe(&mut self, description: ScreenDescription) {
        if description.status != self.status {
            self.status = description.status;
            // The status is printed for screen readers and scripts. A closed pipe is no reason to stop
            // playing.
            let _ = writeln!(std::io::stdout(), "{}", self.status);
        }
    }
}

impl Services for Platform {
    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }
}

impl Network for Platform {
    fn server(&self) -> &Address {
        &self.server
    }

    fn switch_server(&mut self, server: Address) -> bool {
        self.server = server;
        true
    }

    fn load_token(&self) -> Option<String> {
        tokens::load(&self.server)
    }

    fn save_token(&mut self, token: &str) {
        if let Err(error) = tokens::save(&self.server, token) {
            eprintln!("Your player will be forgotten when the game closes: {error}");
        }
    }

    fn connect(&mut self) {
        self.socket = Some(Socket::open(self.server.socket_url()));
    }

    fn disconnect(&mut self) {
        self.socket = None;
    }

    fn send(&mut self, message: &[u8]) {
        if let Some(socket) = &mut self.socket {
            socket.send(message);
        }
    }

    fn poll_socket(&mut self) -> Option<SocketEvent> {
        let event = self.socket.as_mut()?.poll()?;
        if matches!(event, SocketEvent::Closed) {
            self.disconnect();
        }
        Some(event)
    }

    fn fetch(&mut self, request: HttpRequest, answer: Sender<HttpResponse>) {
        http::fetch(self.agent.clone(), self.server.to_string(), request, answer);
    }
}

impl Storage for Platform {
    fn locate(&self, key: StorageKey) -> String {
        files::path(key).map_or("The config folder".into(), |path| path.display().to_string())
    }

    fn load(&self, key: StorageKey) -> Result<Vec<u8>, String> {
        files::path(key).and_then(|path| files::read(&path)).map_err(|why| format!("cannot be read: {why}"))
    }

    fn store(&mut self, key: StorageKey, text: &str) -> Result<(), String> {
        let stored = files::path(key).and_then(|path| files::write(&path, text));
        stored.map_err(|why| format!("cannot be written: {why}"))
    }
}
