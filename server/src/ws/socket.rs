//! One client's WebSocket, with a bound on all that it can cost. Nothing here ever blocks its owner.

use std::{
    collections::VecDeque,
    future::poll_fn,
    task::{Context, Poll, ready},
    time::Duration,
};

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use seedcade_shared::{
    ErrorCode, Refusal,
    protocol::{Format, ServerMessage},
    room::ConnectionId,
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    time::{self, Instant},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        error::{CapacityError, ProtocolError},
        protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
    },
};

use super::movable::Movable;
use crate::{
    limits::{Limits, Pace, Rate},
    metrics::METRICS,
};

/// Most messages from a client are under 16 bytes.
const READ_BUFFER_BYTES: usize = 256;
/// A reader that is further behind than this is dropped.
const MAX_BACKLOG_BYTES: usize = 512 << 10;
/// Anything that arrives counts as a sign of life, so a player who is playing is never pinged.
const PING_AFTER: Duration = Duration::from_secs(3);
/// A socket is looked at about once a second, so a longer gap means that the server stood still.
const LONGEST_UNATTENDED: Duration = Duration::from_secs(2);
/// Lets through what piles up while the client's link stalls.
const BURST_SECONDS: u32 = 5;
/// What a flood may still cost after it is refused.
const MAX_DRAINED_BYTES: u64 = 4 << 20;
const LINGER: Duration = Duration::from_secs(2);

/// Why a socket cannot go on.
#[derive(Debug)]
pub(crate) enum Hangup {
    Gone,
    /// Its room has told the client why.
    Dismissed,
    /// The client is told, and then closed.
    Refused(Refusal),
}

impl Hangup {
    pub(crate) fn restarting() -> Self {
        refuse(ErrorCode::Restarting, "The server is restarting. Your room will be back with it.")
    }

    /// For a client's library, which may report nothing else.
    fn close_code(&self) -> CloseCode {
        match self {
            Self::Gone => CloseCode::Normal,
            Self::Dismissed => CloseCode::Policy,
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

pub(crate) struct Socket {
    pub(crate) id: ConnectionId,
    pub(crate) format: Format,
    stream: WebSocketStream<Movable>,
    backlog: VecDeque<Message>,
    backlog_bytes: usize,
    is_flushed: bool,
    heard_at: Instant,
    attended_at: Instant,
    is_pinged: bool,
    messages_per_second: Option<u32>,
    pace: Pace,
    /// How many messages may have piled up while the server stood still.
    excused_messages: u64,
}

impl Socket {
    /// How often [`Socket::check_pulse`] should be called.
    pub(crate) const PULSE: Duration = Duration::from_secs(1);
    /// How long a client may ignore a ping while others are playing with it.
    pub(crate) const PATIENCE_IN_MATCH: Duration = Duration::from_secs(8);
    pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

    pub(super) async fn new(
        id: ConnectionId,
        tcp: Movable,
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
        let stream = WebSocketStream::from_partially_read(tcp, read, Role::Server, Some(config)).await;
        let now = Instant::now();
        Self {
            id,
            format,
            stream,
            backlog: VecDeque::new(),
            backlog_bytes: 0,
            is_flushed: true,
            heard_at: now,
            attended_at: now,
            is_pinged: false,
            messages_per_second: limits.message_rate(),
            pace: Pace(now),
            excused_messages: 0,
        }
    }

    /// Call this before handing the socket to another thread.
    pub(crate) fn detach(&mut self) {
        self.stream.get_mut().detach();
    }

    /// The next data frame.
    pub(crate) fn poll_frame(&mut self, cx: &mut Context<'_>, now: Instant) -> Poll<Result<Bytes, Hangup>> {
        loop {
            let message = ready!(self.stream.poll_next_unpin(cx)).ok_or(Hangup::Gone)?.map_err(explain)?;
            self.heard(now)?;
            return Poll::Ready(match message {
                Message::Text(_) if self.format != Format::Json => {
                    self.format = Format::Json;
                    Err(refuse(ErrorCode::Malformed, "To speak JSON, connect to /ws?format=json."))
                }
                Message::Text(_) | Message::Binary(_) => Ok(message.into_data()),
                Message::Close(_) => Err(Hangup::Gone),
                Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => continue,
            });
        }
    }

    /// Queues a frame for [`Socket::poll_flush`].
    pub(crate) fn send(&mut self, frame: Bytes) {
        self.queue(match self.format {
            Format::Json => Message::Text(frame.try_into().expect("JSON is UTF-8")),
            _ => Message::Binary(frame),
        });
    }

    pub(crate) fn say(&mut self, message: &ServerMessage) {
        self.send(message.encode(self.format));
    }

    /// Whether the network has refused part of what was sent.
    pub(crate) fn is_behind(&self) -> bool {
        !self.is_flushed
    }

    /// Writes all that is queued in one go, or as much as the network takes.
    pub(crate) fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), Hangup>> {
        if self.backlog_bytes > MAX_BACKLOG_BYTES {
            return Poll::Ready(Err(Hangup::Gone));
        }
        while !self.backlog.is_empty() {
            self.is_flushed = false;
            ready!(self.stream.poll_ready_unpin(cx)).map_err(explain)?;
            if let Some(message) = self.backlog.pop_front() {
                self.backlog_bytes -= cost(&message);
                self.stream.start_send_unpin(message).map_err(explain)?;
            }
        }
        if !self.is_flushed {
            ready!(self.stream.poll_flush_unpin(cx)).map_err(explain)?;
            self.is_flushed = true;
        }
        Poll::Ready(Ok(()))
    }

    /// Pings a quiet client, and gives up on one that has been silent for `patience`.
    pub(crate) fn check_pulse(&mut self, now: Instant, patience: Duration) -> Result<(), Hangup> {
        self.excuse_stall(now);
        let silence = now.saturating_duration_since(self.heard_at);
        if silence >= patience {
            return Err(Hangup::Gone);
        }
        if silence >= PING_AFTER && !std::mem::replace(&mut self.is_pinged, true) {
            self.queue(Message::Ping(Bytes::new()));
        }
        Ok(())
    }

    /// Sends what is queued and closes, within a bounded time.
    pub(super) async fn close(mut self: Box<Self>, why: Hangup) {
        let frame = CloseFrame { code: why.close_code(), reason: "".into() };
        if let Hangup::Refused(refusal) = why {
            tracing::debug!(code = ?refusal.code, "closing");
            self.say(&ServerMessage::Error(refusal));
        }
        let goodbye = async {
            poll_fn(|cx| self.poll_flush(cx)).await.ok()?;
            // A client that has closed first is answered by the second call alone.
            self.stream.close(Some(frame)).await.ok();
            SinkExt::close(&mut self.stream).await.ok()?;
            let tcp = self.stream.get_mut();
            tcp.shutdown().await.ok()?;
            // Closing with bytes unread resets the connection, and the client would lose our last words.
            tokio::io::copy(&mut tcp.take(MAX_DRAINED_BYTES), &mut tokio::io::sink()).await.ok()
        };
        time::timeout(LINGER, goodbye).await.ok();
    }

    fn queue(&mut self, message: Message) {
        self.backlog_bytes += cost(&message);
        self.backlog.push_back(message);
    }

    /// A client is neither silent nor flooding for the time in which the server did not read its socket.
    fn excuse_stall(&mut self, now: Instant) {
        let unattended = now.saturating_duration_since(std::mem::replace(&mut self.attended_at, now));
        if let Some(stall) = unattended.checked_sub(LONGEST_UNATTENDED) {
            self.heard_at += stall;
            self.excused_messages = u64::from(self.messages_per_second.unwrap_or(0)) * unattended.as_secs();
        }
    }

    fn heard(&mut self, now: Instant) -> Result<(), Hangup> {
        self.excuse_stall(now);
        (self.heard_at, self.is_pinged) = (now, false);
        let Some(most) = self.messages_per_second else { return Ok(()) };
        if let Some(left) = self.excused_messages.checked_sub(1) {
            self.excused_messages = left;
            return Ok(());
        }
        let rate = Rate {
            count: most.saturating_mul(BURST_SECONDS),
            period: Duration::from_secs(BURST_SECONDS.into()),
        };
        self.pace = self.pace.after_one(rate, now).map_err(|_| {
            METRICS.refused("messages-per-second");
            refuse(ErrorCode::Flooding, format!("Send at most {most} messages a second."))
        })?;
        Ok(())
    }
}

fn cost(message: &Message) -> usize {
    message.len() + size_of::<Message>()
}

fn refuse(code: ErrorCode, message: impl Into<String>) -> Hangup {
    Hangup::Refused(Refusal::new(code, message))
}

fn explain(error: Error) -> Hangup {
    match error {
        Error::Capacity(CapacityError::MessageTooLong { max_size, .. }) => {
            METRICS.refused("max-message-bytes");
            refuse(ErrorCode::TooLarge, format!("A message may be at most {max_size} bytes."))
        }
        Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Hangup::Gone,
        Error::Protocol(_) | Error::Utf8(_) => {
            refuse(ErrorCode::Malformed, format!("That frame cannot be read. {error}."))
        }
        _ => Hangup::Gone,
    }
}
