//! JSON programs that take every view that they are sent. They run on a thread of their own, so that reading
//! megabytes does not delay the players whose lateness is measured.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use futures_util::SinkExt;
use serde_json::{Value, json};
use tokio::{
    io::AsyncReadExt,
    net::TcpSocket,
    runtime::{Builder, Handle},
    sync::oneshot,
    task::JoinSet,
    time::{self, Instant},
};
use tokio_tungstenite::tungstenite::Message;

use crate::error::Result;

/// The server drops a client that is silent for longer than 8 s.
const PING_EVERY: Duration = Duration::from_secs(2);

/// They all stop when this is dropped.
pub(super) struct Programs {
    server: SocketAddr,
    runtime: Handle,
    running: JoinSet<Result<()>>,
    bytes_read: Vec<Arc<AtomicU64>>,
    _stop: oneshot::Sender<()>,
}

impl Programs {
    pub(super) fn new(server: SocketAddr) -> Result<Self> {
        let ((_stop, stopped), runtime) =
            (oneshot::channel(), Builder::new_current_thread().enable_all().build()?);
        let handle = runtime.handle().clone();
        thread::spawn(move || runtime.block_on(stopped));
        Ok(Self { server, runtime: handle, running: JoinSet::new(), bytes_read: Vec::new(), _stop })
    }

    /// Starts a program that sends `messages` after its hello. Each `host` has a loopback address of its own, and
    /// none has that of the scripted players.
    pub(super) fn start(&mut self, host: u8, token: &str, messages: impl IntoIterator<Item = Value>) {
        let messages = [json!({"hello": {"token": token}})].into_iter().chain(messages).collect();
        let (from, bytes_read) = (Ipv4Addr::new(127, 0, 1, host + 1), Arc::<AtomicU64>::default());
        self.bytes_read.push(bytes_read.clone());
        self.running.spawn_on(run(from, self.server, messages, bytes_read), &self.runtime);
    }

    /// How many bytes each has read since the last call. It fails if one has been disconnected.
    pub(super) fn take_bytes_read(&mut self) -> Result<Vec<f64>> {
        self.running.try_join_next().unwrap_or(Ok(Ok(())))??;
        Ok(self.bytes_read.iter().map(|bytes| bytes.swap(0, Relaxed) as f64).collect())
    }
}

async fn run(from: Ipv4Addr, server: SocketAddr, messages: Vec<Value>, read: Arc<AtomicU64>) -> Result<()> {
    let tcp = TcpSocket::new_v4()?;
    tcp.bind((from, 0).into())?;
    let url = format!("ws://{server}/ws?format=json");
    let (mut socket, _) = tokio_tungstenite::client_async(url, tcp.connect(server).await?).await?;
    for message in messages {
        socket.send(Message::text(message.to_string())).await?;
    }
    let mut unread = vec![0; 64 << 10];
    loop {
        let ping_at = Instant::now() + PING_EVERY;
        // The bytes are not even cut into frames, which keeps this side cheap.
        while let Ok(count) = time::timeout_at(ping_at, socket.get_mut().read(&mut unread)).await {
            match count? {
                0 => return Err("the server closed a program's socket".into()),
                count => read.fetch_add(count as u64, Relaxed),
            };
        }
        socket.send(Message::text(json!("ping").to_string())).await?;
    }
}
