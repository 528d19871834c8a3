//! A desktop window: the command line, background threads for the network, and files.

mod arguments;
mod audio_output;
mod clipboard;
mod downloads;
mod files;
pub(crate) mod fonts;
mod gamepads;
mod http;
mod socket;
mod tokens;
#[cfg(target_os = "linux")]
mod x11;

use std::{
    io::Write,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Instant,
};

use macroquad::miniquad::window::set_fullscreen;
use seedcade_shared::Millis;

pub(crate) use self::audio_output::AudioOutput;
use self::{arguments::LaunchOptions, clipboard::Clipboard, socket::Socket};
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

/// News or a problem, as a sentence for the player.
type Notice = Result<String, String>;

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
    clipboard: Clipboard,
    /// The answer to the last copy, until it is polled.
    copied: Option<bool>,
    is_fullscreen: bool,
    notices: (Sender<Notice>, Receiver<Notice>),
    pub(crate) audio_output: AudioOutput,
}

impl Platform {
    /// Whether the platform draws and edits text fields itself.
    pub(crate) const EDITS_TEXT: bool = false;
    /// Whether there is a dialog for choosing a file.
    pub(crate) const PICKS_FILES: bool = false;
    /// Whether the web pages open in the same browser as the game, and so have its cookies.
    pub(crate) const IS_IN_BROWSER: bool = false;
    /// Whether F11 is the game's to handle.
    pub(crate) const HANDLES_F11: bool = true;

    /// Says why the client cannot start, and exits.
    pub(crate) fn refuse_to_start(why: &str) {
        eprintln!("error: {why}");
        std::process::exit(2);
    }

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
            clipboard: Clipboard::default(),
            copied: None,
            is_fullscreen: false,
            notices: mpsc::channel(),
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
        Some(self.is_fullscreen)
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
        self.copied.take().map(PageEvent::Copied)
    }

    /// Returns the replay file from the command line, the first time that it is called.
    pub(crate) fn poll_file(&mut self) -> Option<Vec<u8>> {
        self.file.take()
    }

    /// Returns what came of a request, if the player would not otherwise see it.
    pub(crate) fn poll_notice(&mut self) -> Option<Notice> {
        self.notices.1.try_recv().ok()
    }

    pub(crate) fn perform(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::Copy(text) | WindowRequest::Share(text) => {
                self.copied = Some(self.clipboard.copy(&text));
            }
            WindowRequest::SetFullscreen(fills) => {
                self.is_fullscreen = fills;
                set_fullscreen(fills);
            }
            WindowRequest::OpenPage(path) => self.open_in_browser(format!("{}{path}", self.server)),
            WindowRequest::SaveFile { name, bytes } => {
                drop(self.notices.0.send(downloads::save(&name, &bytes)));
            }
            // A window has no dialog for files, so no screen asks for one.
            WindowRequest::PickFile => {}
        }
    }

    fn open_in_browser(&self, link: String) {
        let notices = self.notices.0.clone();
        // The program that opens a link may run for as long as the browser does.
        thread::spawn(move || {
            if open::that(&link).is_err() {
                drop(notices.send(Err(format!("No browser could be opened. The page is at {link}"))));
            }
        });
    }

    /// While the screen rests, this waits after each frame. The window keeps its events meanwhile.
    pub(crate) fn set_resting(&mut self, is_resting: bool) {
        // A quick press of a gamepad's button lasts longer than this.
        const RESTING_FRAME: std::time::Duration = std::time::Duration::from_millis(50);
        if is_resting {
            std::thread::sleep(RESTING_FRAME);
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
