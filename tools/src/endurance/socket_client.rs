//! A player that connects as the real client does, with a `Session`, a socket that comes and goes, and a frame loop.

use std::{
    io::ErrorKind,
    net::{SocketAddr, TcpStream},
    thread,
    time::{Duration, Instant},
};

use seedcade_shared::{Millis, session::Session};
use tokio_tungstenite::tungstenite::{self, Error, Message, WebSocket};

use crate::random_input::RandomInput;

const FRAME: Duration = Duration::from_millis(40);
const CONNECT_WITHIN: Duration = Duration::from_secs(3);

pub(super) struct SocketClient {
    pub(super) session: Session,
    server: SocketAddr,
    socket: Option<WebSocket<TcpStream>>,
    random_input: RandomInput,
    started: Instant,
}

/// Runs one frame of each device, and waits for the next.
pub(super) fn frame(clients: &mut [SocketClient]) {
    clients.iter_mut().for_each(SocketClient::step);
    thread::sleep(FRAME);
}

impl SocketClient {
    pub(super) fn new(server: SocketAddr, token: &str, seed: u64) -> Self {
        Self {
            session: Session::new(token),
            server,
            socket: None,
            random_input: RandomInput::new(seed, 0),
            started: Instant::now(),
        }
    }

    /// Drops the socket without a goodbye, as happens when the Wi-Fi goes.
    pub(super) fn lose_socket(&mut self) {
        self.socket = None;
        self.session.closed(self.now());
    }

    pub(super) fn step(&mut self) {
        if self.session.poll_connect(self.now()) {
            self.socket = self.connect();
            self.session.opened(self.now());
        }
        let is_open = self.receive().is_some();
        let now = self.now();
        self.random_input.follow(&self.session);
        self.session.update(&[self.random_input.controls(now)], now);
        if !is_open || self.transmit().is_none() {
            self.lose_socket();
        }
    }

    fn connect(&self) -> Option<WebSocket<TcpStream>> {
        let tcp = TcpStream::connect_timeout(&self.server, CONNECT_WITHIN).ok()?;
        tcp.set_read_timeout(Some(CONNECT_WITHIN)).and(tcp.set_nodelay(true)).ok()?;
        let (socket, _) = tungstenite::client(format!("ws://{}/ws", self.server), tcp).ok()?;
        socket.get_ref().set_nonblocking(true).ok().map(|()| socket)
    }

    fn receive(&mut self) -> Option<()> {
        loop {
            match self.socket.as_mut()?.read() {
                Ok(Message::Binary(frame)) => self.session.receive(&frame, self.now()),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Some(()),
                Err(_) => return None,
            }
        }
    }

    fn transmit(&mut self) -> Option<()> {
        while let Some(frame) = self.session.poll_transmit() {
            self.socket.as_mut()?.send(Message::Binary(frame)).ok()?;
        }
        Some(())
    }

    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }
}
