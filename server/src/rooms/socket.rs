//! A socket, as a room uses it. It is a client's own, or one that another node relays.

use std::{
    task::{Context, Poll},
    time::Duration,
};

use bytes::Bytes;
use seedcade_shared::{Refusal, protocol::Format, room::ConnectionId};
use serde::{Deserialize, Serialize};
use tokio::{sync::oneshot, time::Instant};

use crate::transport::{ClientSocket, CloseReason};

/// The methods mean what those of [`ClientSocket`] do. Nothing is sent before `poll_flush` or `hand_back`.
pub(crate) trait RoomSocket: Send {
    fn id(&self) -> ConnectionId;
    fn format(&self) -> Format;
    fn poll_frame(&mut self, cx: &mut Context<'_>, now: Instant) -> Poll<Result<Bytes, CloseReason>>;
    fn send(&mut self, frame: Bytes);
    fn offer(&mut self, frame: Bytes);
    fn discard_unsent(&mut self);
    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), CloseReason>>;
    fn check_liveness(&mut self, now: Instant, silence_limit: Duration) -> Result<(), CloseReason>;
    fn detach(&mut self) {}
    fn hand_back(self: Box<Self>, exit: RoomExit);
}

/// Why a room handed a socket back.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RoomExit {
    /// The player left. The connection may enter another room.
    Left,
    /// The room did not let the player in, or has closed.
    Refused(Refusal),
    /// The connection must close.
    Close(CloseReason),
    /// The server that was asked is not running the room.
    NotHere,
}

/// A socket that its connection's task has lent to a room, and waits to get back.
pub(super) struct LentSocket {
    /// It is not boxed again here, since each step from one box to the next is a cache miss.
    pub(super) socket: ClientSocket,
    pub(super) return_to: oneshot::Sender<(Box<ClientSocket>, RoomExit)>,
}

impl RoomSocket for LentSocket {
    fn id(&self) -> ConnectionId {
        self.socket.id
    }

    fn format(&self) -> Format {
        self.socket.format
    }

    fn poll_frame(&mut self, cx: &mut Context<'_>, now: Instant) -> Poll<Result<Bytes, CloseReason>> {
        self.socket.poll_frame(cx, now)
    }

    fn send(&mut self, frame: Bytes) {
        self.socket.send(frame);
    }

    fn offer(&mut self, frame: Bytes) {
        self.socket.offer(frame);
    }

    fn discard_unsent(&mut self) {
        self.socket.discard_unsent();
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), CloseReason>> {
        self.socket.poll_flush(cx)
    }

    fn check_liveness(&mut self, now: Instant, silence_limit: Duration) -> Result<(), CloseReason> {
        self.socket.check_liveness(now, silence_limit)
    }

    fn detach(&mut self) {
        self.socket.detach();
    }

    fn hand_back(mut self: Box<Self>, exit: RoomExit) {
        self.detach();
        self.return_to.send((Box::new(self.socket), exit)).ok();
    }
}
