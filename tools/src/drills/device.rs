//! A player as the real client is one: a `Session`, a socket that comes and goes, and a frame loop.

use std::{
    io::ErrorKind,
    net::{SocketAddr, TcpStream},
    thread,
    time::{Duration, Instant},
};

use seedcade_shared::{Millis, session::Session};
use tokio_tungstenite::tungstenite::{self, Error, Message, WebSocket};

use crate::masher::Masher;

const FRAME: Duration = Duration::from_millis(40);
const CONNECT_WITHIN: Duration = Duration::from_secs(3);

pub(super) struct Device {
    pub(super) session: Session,
    server: SocketAddr,
    socket: Option<WebSocket<TcpStream>>,
    masher: Masher,
    started: Instant,
}

/// Runs one frame of each device, and waits for the next.
pub(super) fn frame(devices: &mut [Device]) {
    devices.iter_mut().for_each(Device::step);
    thread::sleep(FRAME);
}

impl Device {
    pub(super) fn new(server: SocketAddr, token: &str, seed: u64) -> Self {
        Self {
            session: Session::new(token),
            server,
            socket: None,
            masher: Masher::new(seed, 0),
            started: Instant::now(),
        }
    }

    /// As when the Wi-Fi drops.
    pub(super) fn lose_socket(&mut self) {
        self.socket = None;
        self.session.closed(self.now());
    }

    pub(super) fn step(&mut self) {
        if self.session.poll_connect(self.now()) {
            self.socket = self.connect();
            self.session.opened(self.now());
        }
        let is_sound = self.receive().is_some();
        let now = self.now();
        self.session.update(&[self.masher.controls(now)], now);
        if !is_sound || self.transmit().is_none() {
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
