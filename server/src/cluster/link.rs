//! A TCP connection from one node to another. It carries a *channel* for each socket that the first relays to the second.
//!
//! A packet is its length, its kind, its channel's number and its payload. Packets that are sent while the link is
//! busy share one write.

use std::{
    collections::HashMap,
    convert::Infallible,
    io, mem,
    sync::{Arc, Mutex},
    task::{Context, Poll},
    time::Duration,
};

use bytes::{Buf, BufMut, Bytes};
use futures_util::StreamExt;
use serde::{Serialize, de::DeserializeOwned};
use tokio::{
    io::AsyncWriteExt,
    net::TcpStream,
    net::tcp::{ReadHalf, WriteHalf},
    runtime::Handle,
    sync::{Notify, mpsc},
    time::{self, MissedTickBehavior},
};
use tokio_util::{
    codec::{FramedRead, LengthDelimitedCodec},
    sync::CancellationToken,
};

use super::messages::{Packet, PacketKind, Request};
use crate::{mutex::lock, rooms::RoomThreads};

const HEARTBEAT_EVERY: Duration = Duration::from_millis(250);
/// A link ends if its peer falls this far behind.
const MAX_UNSENT_BYTES: usize = 32 << 20;
/// A channel ends if this many packets wait for its reader. A client's rate limit allows far fewer.
const MAX_UNREAD_PACKETS: usize = 4096;
const HEADER_BYTES: usize = size_of::<u8>() + size_of::<ChannelId>();

type ChannelId = u32;

#[derive(Clone, Copy)]
pub(super) enum Side {
    /// It has the clients' sockets.
    Dialled,
    /// It has the rooms.
    Accepted,
}

impl Side {
    /// A link ends after this many silent intervals. Counting intervals leaves out any time for which this node
    /// itself has stalled. The rooms' side gives up before the other side and the clients do, so that a room knows
    /// that the fault is not its player's by the time that they reconnect.
    fn max_silent_intervals(self) -> u32 {
        match self {
            Self::Accepted => 4,
            Self::Dialled => 6,
        }
    }
}

#[derive(Default)]
struct LinkState {
    unsent: Vec<u8>,
    channels: HashMap<ChannelId, mpsc::Sender<Packet>>,
    last_channel: ChannelId,
    is_closed: bool,
    is_peer_full: bool,
}

pub(super) struct Link {
    /// Tasks that use the link run here too, so that a packet wakes only one thread.
    pub(super) runtime: Handle,
    threads: Arc<RoomThreads>,
    side: Side,
    state: Mutex<LinkState>,
    has_unsent: Notify,
}

impl Link {
    /// Runs a link on one of `threads` until it fails or `closing` is cancelled. `serve` is given each channel that the
    /// peer opens, with the request that opened it.
    pub(super) fn start(
        stream: TcpStream,
        peer: String,
        side: Side,
        threads: Arc<RoomThreads>,
        closing: CancellationToken,
        serve: impl Fn(Channel, Request) + Send + Sync + 'static,
    ) -> io::Result<Arc<Self>> {
        let runtime = threads.runtime();
        let link =
            Arc::new(Self { runtime, threads, side, state: Mutex::default(), has_unsent: Notify::new() });
        let (running, stream) = (link.clone(), stream.into_std()?);
        link.runtime.spawn(async move {
            if let Some(Err(why)) = closing.run_until_cancelled(running.run(stream, serve)).await {
                tracing::info!("a link with the node at {peer} has ended: {why}");
            }
            *lock(&running.state) = LinkState { is_closed: true, ..LinkState::default() };
        });
        Ok(link)
    }

    pub(super) fn is_closed(&self) -> bool {
        lock(&self.state).is_closed
    }

    /// Whether the peer has said that it is too busy for a new room.
    pub(super) fn is_peer_full(&self) -> bool {
        lock(&self.state).is_peer_full
    }

    pub(super) fn open(self: &Arc<Self>, request: &Request) -> Channel {
        let id = {
            let mut state = lock(&self.state);
            state.last_channel = state.last_channel.wrapping_add(1);
            state.last_channel
        };
        let channel = self.add_channel(id);
        channel.send_json(PacketKind::Request, request);
        channel
    }

    fn add_channel(self: &Arc<Self>, id: ChannelId) -> Channel {
        let ((sender, inbox), mut state) = (mpsc::channel(MAX_UNREAD_PACKETS), lock(&self.state));
        if !state.is_closed {
            state.channels.insert(id, sender);
        }
        Channel { link: self.clone(), id, inbox }
    }

    fn send(&self, kind: PacketKind, channel: ChannelId, payload: &[u8]) {
        let mut state = lock(&self.state);
        if !state.is_closed {
            state.unsent.put_u32((HEADER_BYTES + payload.len()) as u32);
            state.unsent.put_u8(kind as u8);
            state.unsent.put_u32(channel);
            state.unsent.put_slice(payload);
            drop(state);
            self.has_unsent.notify_one();
        }
    }

    async fn run(
        self: &Arc<Self>,
        stream: std::net::TcpStream,
        serve: impl Fn(Channel, Request),
    ) -> io::Result<Infallible> {
        let mut stream = TcpStream::from_std(stream)?;
        let (reader, writer) = stream.split();
        tokio::select! {
            biased;
            failed = self.keep_reading(reader, serve) => failed,
            failed = self.keep_writing(writer) => failed,
        }
    }

    async fn keep_writing(&self, mut writer: WriteHalf<'_>) -> io::Result<Infallible> {
        let mut bytes = Vec::new();
        loop {
            self.has_unsent.notified().await;
            bytes.clear();
            mem::swap(&mut bytes, &mut lock(&self.state).unsent);
            writer.write_all(&bytes).await?;
        }
    }

    async fn keep_reading(
        self: &Arc<Self>,
        reader: ReadHalf<'_>,
        serve: impl Fn(Channel, Request),
    ) -> io::Result<Infallible> {
        let mut packets = FramedRead::new(reader, LengthDelimitedCodec::new());
        let (mut heartbeat, mut silent_intervals) = (time::interval(HEARTBEAT_EVERY), 0);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                _ = heartbeat.tick() => {
                    let is_behind = lock(&self.state).unsent.len() > MAX_UNSENT_BYTES;
                    if is_behind || silent_intervals == self.side.max_silent_intervals() {
                        return Err(io::Error::other("it has stopped answering"));
                    }
                    silent_intervals += 1;
                    self.send(PacketKind::Heartbeat, 0, &[self.threads.are_full().into()]);
                }
                packet = packets.next() => {
                    silent_intervals = 0;
                    self.deliver(packet.ok_or_else(|| io::Error::other("it has closed"))??.freeze(), &serve)?;
                }
            }
        }
    }

    /// A kind of packet or a request that only a newer version knows does not end the link.
    fn deliver(self: &Arc<Self>, mut payload: Bytes, serve: &impl Fn(Channel, Request)) -> io::Result<()> {
        let (kind, id) = (payload.try_get_u8()?, payload.try_get_u32()?);
        match PacketKind::from_byte(kind) {
            None => {}
            Some(PacketKind::Heartbeat) => lock(&self.state).is_peer_full = payload.first() == Some(&1),
            Some(PacketKind::Request) => {
                let channel = self.add_channel(id);
                if let Ok(request) = serde_json::from_slice(&payload) {
                    serve(channel, request);
                }
            }
            Some(kind) => {
                let channels = &mut lock(&self.state).channels;
                if channels.get(&id).is_some_and(|inbox| inbox.try_send(Packet { kind, payload }).is_err()) {
                    channels.remove(&id);
                }
            }
        }
        Ok(())
    }
}

/// One end of a channel. Dropping it tells the other end.
pub(super) struct Channel {
    link: Arc<Link>,
    id: ChannelId,
    inbox: mpsc::Receiver<Packet>,
}

impl Channel {
    pub(super) fn send(&self, kind: PacketKind, payload: &[u8]) {
        self.link.send(kind, self.id, payload);
    }

    pub(super) fn send_json(&self, kind: PacketKind, value: &impl Serialize) {
        self.send(kind, &serde_json::to_vec(value).expect("our maps have text keys"));
    }

    /// The next packet, or `None` once the link is lost.
    pub(super) fn poll_packet(&mut self, cx: &mut Context<'_>) -> Poll<Option<Packet>> {
        self.inbox.poll_recv(cx)
    }

    pub(super) async fn packet(&mut self) -> Option<Packet> {
        self.inbox.recv().await
    }

    /// The answer to a request that has nothing else to say, or `None` if none comes.
    pub(super) async fn answer<T: DeserializeOwned>(mut self) -> Option<T> {
        serde_json::from_slice(&self.packet().await?.payload).ok()
    }

    pub(super) fn runtime(&self) -> Handle {
        self.link.runtime.clone()
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        lock(&self.link.state).channels.remove(&self.id);
        self.send(PacketKind::End, &[]);
    }
}
