//! The two ends of a relayed socket: the client's node, which passes frames on, and the room's owner.
//!
//! A client may send more right after it leaves a room, such as the next room's code. Those frames may have been
//! passed on already, so the owner sends them back before the channel ends.

use std::{
    future::poll_fn,
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use seedcade_shared::{RoomCode, protocol::Format, room::ConnectionId};
use tokio::time::{self, Instant, MissedTickBehavior};

use super::{
    link::{Channel, Link},
    messages::{Packet, PacketKind, RemoteEntrant, Request},
};
use crate::{
    rooms::{Entrant, RoomExit, RoomSocket},
    transport::{self, ClientSocket, CloseReason},
};

/// The end that has the client's socket.
pub(super) struct Relay<'a> {
    socket: &'a mut ClientSocket,
    entrant: &'a Entrant,
    channel: Channel,
    silence_limit: Duration,
}

impl<'a> Relay<'a> {
    pub(super) fn open(
        link: &Arc<Link>,
        room: RoomCode,
        entrant: &'a Entrant,
        socket: &'a mut ClientSocket,
    ) -> Self {
        let channel = link.open(&Request::Enter(RemoteEntrant {
            room,
            intent: entrant.intent,
            player: entrant.identity.player(),
            address: Some(entrant.address),
            format: socket.format,
            revisions: entrant.revisions.clone(),
            age_ms: socket.opened_at.elapsed().as_millis() as u64,
        }));
        Self { socket, entrant, channel, silence_limit: ClientSocket::SILENCE_LIMIT }
    }

    /// Passes frames both ways until the room or the client is done.
    pub(super) async fn run(mut self) -> RoomExit {
        let mut liveness = time::interval(ClientSocket::LIVENESS_INTERVAL);
        liveness.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let passing = poll_fn(|cx| {
            while liveness.poll_tick(cx).is_ready() {
                self.entrant.identity.check().map_err(CloseReason::Refused)?;
                self.socket.check_liveness(Instant::now(), self.silence_limit)?;
            }
            self.poll(cx)
        });
        match passing.await {
            Ok(RoomExit::Close(why)) => RoomExit::Close(why),
            Ok(exit) => {
                self.take_frames_back().await.map_or(RoomExit::Close(CloseReason::moved()), |()| exit)
            }
            Err(why) => {
                self.channel.send_json(PacketKind::Answer, &RoomExit::Close(CloseReason::Disconnected));
                RoomExit::Close(why)
            }
        }
    }

    /// It fails if the client's socket does.
    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<Result<RoomExit, CloseReason>> {
        while let Poll::Ready(packet) = self.channel.poll_packet(cx) {
            match packet {
                Some(Packet { kind: PacketKind::Frame, payload }) => self.socket.send(payload),
                Some(Packet { kind: PacketKind::Offer, payload }) => self.socket.offer(payload),
                Some(Packet { kind: PacketKind::SilenceLimit, payload }) => {
                    self.silence_limit =
                        serde_json::from_slice(&payload).map_or(self.silence_limit, Duration::from_secs);
                }
                last => return Poll::Ready(Ok(exit_in(last))),
            }
        }
        _ = self.socket.poll_flush(cx)?;
        let now = Instant::now();
        for _ in 0..ClientSocket::FRAMES_PER_POLL {
            self.channel.send(PacketKind::Frame, &ready!(self.socket.poll_frame(cx, now))?);
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    }

    /// Returns `None` if some may be lost.
    async fn take_frames_back(&mut self) -> Option<()> {
        self.channel.send(PacketKind::End, &[]);
        let mut unread = Vec::new();
        while let Packet { kind: PacketKind::Frame, payload } = self.channel.packet().await? {
            unread.push(payload);
        }
        self.socket.put_back(unread);
        Some(())
    }
}

/// The end that the room has.
pub(super) struct RelayedSocket {
    id: ConnectionId,
    format: Format,
    channel: Channel,
    unsent: Vec<Packet>,
    silence_limit: Duration,
}

impl RelayedSocket {
    pub(super) fn new(channel: Channel, entrant: &RemoteEntrant) -> Self {
        Self {
            id: transport::connection_id(Duration::from_millis(entrant.age_ms)),
            format: entrant.format,
            channel,
            unsent: Vec::new(),
            silence_limit: ClientSocket::SILENCE_LIMIT,
        }
    }

    fn flush(&mut self) {
        self.unsent.drain(..).for_each(|packet| self.channel.send(packet.kind, &packet.payload));
    }
}

impl RoomSocket for RelayedSocket {
    fn id(&self) -> ConnectionId {
        self.id
    }

    fn format(&self) -> Format {
        self.format
    }

    fn poll_frame(&mut self, cx: &mut Context<'_>, _: Instant) -> Poll<Result<Bytes, CloseReason>> {
        Poll::Ready(match ready!(self.channel.poll_packet(cx)) {
            Some(Packet { kind: PacketKind::Frame, payload }) => Ok(payload),
            Some(Packet { kind: PacketKind::Answer, .. }) => Err(CloseReason::Disconnected),
            _ => Err(CloseReason::moved()),
        })
    }

    fn send(&mut self, frame: Bytes) {
        self.unsent.push(Packet { kind: PacketKind::Frame, payload: frame });
    }

    fn offer(&mut self, frame: Bytes) {
        self.unsent.push(Packet { kind: PacketKind::Offer, payload: frame });
    }

    fn discard_unsent(&mut self) {
        self.unsent.clear();
    }

    fn poll_flush(&mut self, _: &mut Context<'_>) -> Poll<Result<(), CloseReason>> {
        self.flush();
        Poll::Ready(Ok(()))
    }

    /// Only the other node can hear the client's pongs, so it does the checking.
    fn check_liveness(&mut self, _: Instant, silence_limit: Duration) -> Result<(), CloseReason> {
        if std::mem::replace(&mut self.silence_limit, silence_limit) != silence_limit {
            self.channel.send_json(PacketKind::SilenceLimit, &silence_limit.as_secs());
        }
        Ok(())
    }

    fn hand_back(mut self: Box<Self>, exit: RoomExit) {
        self.flush();
        let mut channel = self.channel;
        channel.send_json(PacketKind::Answer, &exit);
        if !matches!(exit, RoomExit::Close(_)) {
            channel.runtime().spawn(async move {
                while let Some(Packet { kind: PacketKind::Frame, payload }) = channel.packet().await {
                    channel.send(PacketKind::Frame, &payload);
                }
            });
        }
    }
}

/// If the owner gave no reason, it is gone, and the client must look for the room again.
fn exit_in(last: Option<Packet>) -> RoomExit {
    last.and_then(|packet| serde_json::from_slice(&packet.payload).ok())
        .unwrap_or(RoomExit::Close(CloseReason::moved()))
}
