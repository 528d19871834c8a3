//! One client's WebSocket. It limits the memory and the time that a client can cost, and never makes its
//! owner wait.

use std::{
    collections::VecDeque,
    future::poll_fn,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use seedcade_shared::{
    ErrorCode, Refusal,
    protocol::{Format, ServerMessage},
    room::ConnectionId,
};
use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    time::{self, Instant},
};
use tungstenite::{
    Error, Message,
    error::{CapacityError, ProtocolError},
    protocol::{CloseFrame, WebSocketConfig, frame::coding::CloseCode},
};

use super::{movable_stream::MovableStream, websocket::WebSocket};
use crate::{
    limits::{Limits, Rate, RateLimiter},
    metrics::METRICS,
};

/// The buffer can be small, since most messages from a client are under 16 bytes.
const READ_BUFFER_BYTES: usize = 256;
/// A client that has more than this waiting to be sent to it is disconnected.
const MAX_BACKLOG_BYTES: usize = 512 << 10;
/// A client is pinged after this much silence. Any message counts as a sign of life, so an active player is
/// never pinged.
const PING_AFTER: Duration = Duration::from_secs(3);
/// A socket is checked about once a second. A longer gap than this means that the server stalled.
const MAX_CHECK_GAP: Duration = Duration::from_secs(2);
/// How many seconds' worth of messages may come at once. They pile up whenever the client's link stalls.
const BURST_SECONDS: u32 = 5;
/// The most bytes to read and discard while closing, so that a flood cannot keep the server busy.
const MAX_DRAINED_BYTES: u64 = 4 << 20;
/// The longest that closing may take.
const LINGER: Duration = Duration::from_secs(2);

/// Why a socket must close.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CloseReason {
    /// The client has closed, has stopped answering, or has fallen too far behind.
    Disconnected,
    /// The room ended the connection, and has already told the client why.
    ClosedByRoom,
    /// The client is sent this error before the socket closes.
    Refused(Refusal),
}

impl CloseReason {
    pub(crate) fn restarting() -> Self {
        refuse(ErrorCode::Restarting, "The server is restarting. Your room will be back with it.")
    }

    /// The room, or the way to it, has been lost with a node. Connecting again finds it.
    pub(crate) fn moved() -> Self {
        Self::Refused(Self::room_is_moving())
    }

    pub(crate) fn room_is_moving() -> Refusal {
        Refusal::new(
            ErrorCode::Restarting,
            "The room is moving to another server. It will be back in a moment.",
        )
    }

    pub(crate) fn is_restart(&self) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.code == ErrorCode::Restarting)
    }

    /// The WebSocket close code. Some client libraries report nothing but this.
    fn close_code(&self) -> CloseCode {
        match self {
            Self::Disconnected => CloseCode::Normal,
            Self::ClosedByRoom => CloseCode::Policy,
            Self::Refused(refusal) => match refusal.code {
                ErrorCode::TooLarge => CloseCode::Size,
                ErrorCode::Restarting => CloseCode::Restart,
                ErrorCode::Unavailable => CloseCode::Again,
                ErrorCode::Malformed => CloseCode::Protocol,
                _ => CloseCode::Policy,
            },
        }
    }
}

/// Whether everything that was handed to the WebSocket has reached the operating system.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WriteState {
    Flushed,
    Unflushed,
}

/// Whether the client has been pinged since it was last heard.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PingState {
    NotSent,
    AwaitingAnswer,
}

pub(crate) struct ClientSocket {
    pub(crate) id: ConnectionId,
    pub(crate) format: Format,
    pub(crate) opened_at: Instant,
    stream: WebSocket,
    /// Frames that were read for a room on another node, which it did not use.
    unread: VecDeque<Bytes>,
    backlog: VecDeque<Message>,
    backlog_bytes: usize,
    write_state: WriteState,
    heard_at: Instant,
    checked_at: Instant,
    ping_state: PingState,
    messages_per_second: Option<u32>,
    message_rate: RateLimiter,
    /// How many messages may skip the rate limit, because they piled up while the server stalled.
    messages_allowed_after_stall: u64,
}

impl ClientSocket {
    /// The most frames to read in one poll, so that a client that floods cannot hold up a match.
    pub(crate) const FRAMES_PER_POLL: usize = 32;
    /// How often the socket's owner should call [`ClientSocket::check_liveness`].
    pub(crate) const LIVENESS_INTERVAL: Duration = Duration::from_secs(1);
    /// How long a client may stay silent during a match, when others are waiting for it.
    pub(crate) const SILENCE_LIMIT_IN_MATCH: Duration = Duration::from_secs(8);
    /// How long a client may stay silent at any other time.
    pub(crate) const SILENCE_LIMIT: Duration = Duration::from_secs(60);

    /// Takes over an upgraded stream. `read` holds the bytes that were already read from it.
    pub(crate) fn new(
        id: ConnectionId,
        tcp: MovableStream,
        read: Vec<u8>,
        format: Format,
        limits: &Limits,
    ) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(4096)
            .max_write_buffer_size(MAX_BACKLOG_BYTES)
            .max_frame_size(Some(limits.max_message_bytes as usize))
            .max_message_size(Some(limits.max_message_bytes as usize));
        let stream = WebSocket::new(tcp, read, config);
        let now = Instant::now();
        Self {
            id,
            format,
            opened_at: now,
            stream,
            unread: VecDeque::new(),
            backlog: VecDeque::new(),
            backlog_bytes: 0,
            write_state: WriteState::Flushed,
            heard_at: now,
            checked_at: now,
            ping_state: PingState::NotSent,
            messages_per_second: limits.message_rate(),
            message_rate: RateLimiter(now),
            messages_allowed_after_stall: 0,
        }
    }

    /// Call this before handing the socket to another thread.
    pub(crate) fn detach(&mut self) {
        self.stream.tcp.detach();
    }

    /// The next data frame.
    pub(crate) fn poll_frame(
        &mut self,
        cx: &mut Context<'_>,
        now: Instant,
    ) -> Poll<Result<Bytes, CloseReason>> {
        if let Some(frame) = self.unread.pop_front() {
            return Poll::Ready(Ok(frame));
        }
        for _ in 0..Self::FRAMES_PER_POLL {
            let message = ready!(self.stream.poll_read(cx)).map_err(close_reason_for)?;
            self.heard(now)?;
            return Poll::Ready(match message {
                Message::Text(_) if self.format != Format::Json => {
                    self.format = Format::Json;
                    Err(refuse(ErrorCode::Malformed, "To speak JSON, connect to /ws?format=json."))
                }
                Message::Text(_) | Message::Binary(_) => Ok(message.into_data()),
                Message::Close(_) => Err(CloseReason::Disconnected),
                Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => continue,
            });
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    }

    /// Has [`ClientSocket::poll_frame`] give these frames again, before any others.
    pub(crate) fn put_back(&mut self, frames: Vec<Bytes>) {
        frames.into_iter().rev().for_each(|frame| self.unread.push_front(frame));
    }

    /// Queues a frame for [`ClientSocket::poll_flush`].
    pub(crate) fn send(&mut self, frame: Bytes) {
        self.queue(match self.format {
            Format::Json => Message::Text(frame.try_into().expect("JSON is UTF-8")),
            _ => Message::Binary(frame),
        });
    }

    pub(crate) fn send_message(&mut self, message: &ServerMessage) {
        self.send(message.encode(self.format));
    }

    /// Queues a frame that the next one makes obsolete, unless the network has not taken the earlier ones yet.
    pub(crate) fn offer(&mut self, frame: Bytes) {
        if self.write_state == WriteState::Flushed {
            self.send(frame);
        }
    }

    /// Drops the frames that are queued. The socket must be closed after that.
    pub(crate) fn discard_unsent(&mut self) {
        self.backlog.clear();
        self.backlog_bytes = 0;
    }

    /// Writes all that is queued in one go, or as much as the network takes.
    pub(crate) fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), CloseReason>> {
        if self.backlog_bytes > MAX_BACKLOG_BYTES {
            return Poll::Ready(Err(CloseReason::Disconnected));
        }
        // What the network has not taken yet goes first. The rest stays here meanwhile, where it is counted.
        if self.write_state == WriteState::Unflushed {
            ready!(self.stream.poll_flush(cx)).map_err(close_reason_for)?;
        }
        if !self.backlog.is_empty() {
            self.write_state = WriteState::Unflushed;
            while let Some(message) = self.backlog.pop_front() {
                self.backlog_bytes -= queued_size(&message);
                ready!(self.stream.poll_write(cx, message)).map_err(close_reason_for)?;
            }
            ready!(self.stream.poll_flush(cx)).map_err(close_reason_for)?;
        }
        self.write_state = WriteState::Flushed;
        Poll::Ready(Ok(()))
    }

    /// Pings a quiet client, and fails if the client has been silent for `silence_limit`.
    pub(crate) fn check_liveness(
        &mut self,
        now: Instant,
        silence_limit: Duration,
    ) -> Result<(), CloseReason> {
        self.excuse_stall(now);
        let silence = now.saturating_duration_since(self.heard_at);
        if silence >= silence_limit {
            return Err(CloseReason::Disconnected);
        }
        if silence >= PING_AFTER && self.ping_state == PingState::NotSent {
            self.ping_state = PingState::AwaitingAnswer;
            self.queue(Message::Ping(Bytes::new()));
        }
        Ok(())
    }

    /// Sends what is queued and closes, within a bounded time.
    pub(crate) async fn close(mut self: Box<Self>, why: CloseReason) {
        let frame = CloseFrame { code: why.close_code(), reason: "".into() };
        if let CloseReason::Refused(refusal) = why {
            tracing::debug!(code = ?refusal.code, "closing");
            self.send_message(&ServerMessage::Error(refusal));
        }
        let closing = async {
            poll_fn(|cx| self.poll_flush(cx)).await.ok()?;
            poll_fn(|cx| self.stream.poll_close(cx, frame.clone())).await.ok()?;
            let tcp = &mut self.stream.tcp;
            tcp.shutdown().await.ok()?;
            // Closing with unread bytes would reset the connection, and the client could lose the error that
            // was just sent.
            tokio::io::copy(&mut tcp.take(MAX_DRAINED_BYTES), &mut tokio::io::sink()).await.ok()
        };
        time::timeout(LINGER, closing).await.ok();
    }

    fn queue(&mut self, message: Message) {
        self.backlog_bytes += queued_size(&message);
        self.backlog.push_back(message);
    }

    /// If the server has stalled, makes sure that the client is not blamed for it, either as silent or as
    /// flooding.
    fn excuse_stall(&mut self, now: Instant) {
        let gap = now.saturating_duration_since(std::mem::replace(&mut self.checked_at, now));
        if let Some(stall) = gap.checked_sub(MAX_CHECK_GAP) {
            self.heard_at += stall;
            self.messages_allowed_after_stall =
                u64::from(self.messages_per_second.unwrap_or(0)) * gap.as_secs();
        }
    }

    fn heard(&mut self, now: Instant) -> Result<(), CloseReason> {
        self.excuse_stall(now);
        (self.heard_at, self.ping_state) = (now, PingState::NotSent);
        let Some(most) = self.messages_per_second else { return Ok(()) };
        if let Some(left) = self.messages_allowed_after_stall.checked_sub(1) {
            self.messages_allowed_after_stall = left;
            return Ok(());
        }
        let rate = Rate {
            count: most.saturating_mul(BURST_SECONDS),
            period: Duration::from_secs(BURST_SECONDS.into()),
        };
        self.message_rate = self.message_rate.after_one(rate, now).map_err(|_| {
            METRICS.refused("messages-per-second");
            refuse(ErrorCode::Flooding, format!("Send at most {most} messages a second."))
        })?;
        Ok(())
    }
}

fn queued_size(message: &Message) -> usize {
    message.len() + size_of::<Message>()
}

fn refuse(code: ErrorCode, message: impl Into<String>) -> CloseReason {
    CloseReason::Refused(Refusal::new(code, message))
}

fn close_reason_for(error: Error) -> CloseReason {
    match error {
        Error::Capacity(CapacityError::MessageTooLong { max_size, .. }) => {
            METRICS.refused("max-message-bytes");
            refuse(ErrorCode::TooLarge, format!("A message may be at most {max_size} bytes."))
        }
        Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => CloseReason::Disconnected,
        Error::Protocol(_) | Error::Utf8(_) => {
            refuse(ErrorCode::Malformed, format!("That frame cannot be read. {error}."))
        }
        _ => CloseReason::Disconnected,
    }
}
