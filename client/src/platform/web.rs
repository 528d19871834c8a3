//! A web page. The other half is `web/main.js`.

use std::{
    collections::HashMap,
    sync::mpsc::{self, Receiver, Sender},
};

use seedcade_shared::Millis;
use serde::{Deserialize, Serialize};

use super::{Insets, Outline, PageEvent, READ_LIMIT, Request, Response, SocketEvent};
use crate::{address::Address, input::Device};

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
    Page(PageEvent),
}

#[derive(Deserialize)]
struct Launch {
    link: String,
    token: Option<String>,
    touch: bool,
}

pub(crate) struct Platform {
    server: Address,
    launch: Launch,
    insets: Insets,
    requests: HashMap<u32, Sender<Response>>,
    next_request: u32,
    file: Option<Vec<u8>>,
    outline: Outline,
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
        Self {
            server: Address::parse(&launch.link).expect("the page came from a server"),
            launch,
            insets: Insets::default(),
            requests: HashMap::new(),
            next_request: 0,
            file: None,
            outline: Outline::default(),
        }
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

fn command(command: &Command) {
    host::command(&serde_json::to_vec(command).expect("commands are plain data"));
}

fn next_notice() -> Option<(Notice, Vec<u8>)> {
    let mut line = host::take(host::Queue::Notices)?;
    let bytes = line.split_off(line.iter().position(|&byte| byte == b'\n')? + 1);
    Some((serde_json::from_slice(&line).ok()?, bytes))
}

/// The browser's own fonts. The other half is `web/fonts.js`.
#[expect(unsafe_code, reason = "calls into JavaScript")]
pub(crate) mod fonts {
    use macroquad::prelude::{Image, Vec2};

    #[link(wasm_import_module = "seedcade")]
    unsafe extern "C" {
        fn measure_text(text: *const u8, length: usize) -> f32;
        fn draw_text(
            text: *const u8,
            length: usize,
            pixels: f32,
            x: f32,
            y: f32,
            rgba: *mut u8,
            w: u16,
            h: u16,
        );
    }

    /// The width of a line in ems, if there are fonts for all of it.
    pub(crate) fn measure(text: &str) -> Option<f32> {
        // SAFETY: the page only reads the text, and copies it before returning.
        Some(unsafe { measure_text(text.as_ptr(), text.len()) }).filter(|&width| width > 0.0)
    }

    /// Draws a line in white, with an em of `pixels` and its baseline starting at `pen`.
    pub(crate) fn draw(text: &str, pixels: f32, pen: Vec2, onto: &mut Image) {
        let Image { bytes, width, height } = onto;
        assert_eq!(bytes.len(), 4 * usize::from(*width) * usize::from(*height));
        // SAFETY: the page reads the text, and writes four bytes for each pixel.
        unsafe {
            draw_text(text.as_ptr(), text.len(), pixels, pen.x, pen.y, bytes.as_mut_ptr(), *width, *height);
        }
    }
}

#[expect(unsafe_code, reason = "calls into JavaScript")]
mod host {
    #[repr(u32)]
    #[derive(Clone, Copy)]
    pub(super) enum Queue {
        Notices,
        Socket,
    }

    #[link(wasm_import_module = "seedcade")]
    unsafe extern "C" {
        pub(super) safe fn now() -> f64;
        /// The length of the queue's next item, or 0 if it is empty.
        safe fn peek(queue: Queue) -> usize;
        fn take_into(queue: Queue, buffer: *mut u8);
        fn run_command(json: *const u8, length: usize);
        fn send_message(bytes: *const u8, length: usize);
    }

    pub(super) fn take(queue: Queue) -> Option<Vec<u8>> {
        let mut item = vec![0; peek(queue)];
        if item.is_empty() {
            return None;
        }
        // SAFETY: the page writes exactly the length that `peek` has just given.
        unsafe { take_into(queue, item.as_mut_ptr()) };
        Some(item)
    }

    pub(super) fn command(json: &[u8]) {
        // SAFETY: the page only reads the slice, and copies it before returning.
        unsafe { run_command(json.as_ptr(), json.len()) }
    }

    pub(super) fn send(message: &[u8]) {
        // SAFETY: as for `command`.
        unsafe { send_message(message.as_ptr(), message.len()) }
    }
}
