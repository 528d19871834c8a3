//! The life of a session's socket: when to open it, when to give up on it, and when to try again.

use crate::Millis;

const FIRST_RETRY: Millis = 250;
const SLOWEST_RETRY: Millis = 4000;
/// A quiet server is asked for a sign of life after this long.
const PING_AFTER: Millis = 2000;
/// With no answer for this long, the socket is dead even if nobody has said so.
const DEAD_AFTER: Millis = 6000;

/// How a session stands with the server.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Link {
    /// It has not been welcomed yet.
    Connecting,
    /// All is well.
    Online,
    /// It was online, and is trying to be again.
    Reconnecting,
    /// The server refused it in a way that trying again cannot mend. Entering a room starts it anew.
    Stopped,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Socket {
    Closed { retry_at: Millis },
    Opening,
    Open,
}

pub(super) struct Connection {
    pub(super) link: Link,
    socket: Socket,
    retry_after: Millis,
    heard_at: Millis,
    /// When we asked something that has had no answer, nor any other sign of life.
    asked_at: Option<Millis>,
    pub(super) round_trip: Millis,
}

impl Connection {
    pub(super) fn new() -> Self {
        let socket = Socket::Closed { retry_at: 0 };
        Self {
            link: Link::Connecting,
            socket,
            retry_after: FIRST_RETRY,
            heard_at: 0,
            asked_at: None,
            round_trip: 0,
        }
    }

    pub(super) fn poll_connect(&mut self, now: Millis) -> bool {
        let is_due = matches!(self.socket, Socket::Closed { retry_at } if now >= retry_at);
        if !is_due || self.link == Link::Stopped {
            return false;
        }
        (self.socket, self.asked_at) = (Socket::Opening, Some(now));
        true
    }

    pub(super) fn is_open(&self) -> bool {
        self.socket == Socket::Open
    }

    pub(super) fn opened(&mut self, now: Millis) {
        (self.socket, self.asked_at, self.heard_at) = (Socket::Open, Some(now), now);
    }

    pub(super) fn heard(&mut self, is_answer: bool, now: Millis) {
        if let Some(asked_at) = self.asked_at.take().filter(|_| is_answer) {
            // An answer that lay unread in a hidden tab says nothing about the link.
            self.round_trip = now.saturating_sub(asked_at).min(1000);
        }
        self.heard_at = now;
    }

    pub(super) fn welcomed(&mut self) {
        (self.link, self.retry_after) = (Link::Online, FIRST_RETRY);
    }

    pub(super) fn closed(&mut self, now: Millis) {
        if matches!(self.socket, Socket::Closed { .. }) {
            return;
        }
        (self.socket, self.asked_at) = (Socket::Closed { retry_at: now + self.retry_after }, None);
        self.retry_after = (self.retry_after * 2).min(SLOWEST_RETRY);
        if self.link == Link::Online {
            self.link = Link::Reconnecting;
        }
    }

    pub(super) fn is_dead(&self, now: Millis) -> bool {
        self.asked_at.is_some_and(|asked_at| now >= asked_at + DEAD_AFTER)
    }

    /// Whether to send a ping now.
    pub(super) fn poll_ping(&mut self, now: Millis) -> bool {
        let is_due =
            self.link == Link::Online && self.asked_at.is_none() && now >= self.heard_at + PING_AFTER;
        if is_due {
            self.asked_at = Some(now);
        }
        is_due
    }
}
