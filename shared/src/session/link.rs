//! The life of a session's socket: when to open it, when to give up on it, and when to try again.

use crate::Millis;

const FIRST_RETRY: Millis = 250;
const SLOWEST_RETRY: Millis = 4000;
/// A server that has sent nothing for this long is pinged.
const PING_AFTER: Millis = 2000;
/// With no answer for this long, the socket counts as dead even if it has not been closed.
const DEAD_AFTER: Millis = 6000;

/// The state of a session's connection to the server.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Link {
    /// It has not been welcomed yet.
    Connecting,
    /// It has been welcomed, and its socket is open.
    Online,
    /// It was online, and is trying to be again.
    Reconnecting,
    /// The server refused it in a way that trying again cannot fix. Entering a room starts it anew.
    Stopped,
}

/// How far the current socket has come with entering the room that the player wants.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum EntryStatus {
    NotAsked,
    Asked,
    Inside,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SocketState {
    Closed { retry_at: Millis },
    Opening,
    Open,
}

pub(super) struct LinkMonitor {
    pub(super) link: Link,
    socket: SocketState,
    retry_after: Millis,
    heard_at: Millis,
    /// When the session asked for something, if nothing at all has come from the server since.
    asked_at: Option<Millis>,
    pub(super) round_trip: Millis,
}

impl LinkMonitor {
    pub(super) fn new() -> Self {
        let socket = SocketState::Closed { retry_at: 0 };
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
        let is_due = matches!(self.socket, SocketState::Closed { retry_at } if now >= retry_at);
        if !is_due || self.link == Link::Stopped {
            return false;
        }
        (self.socket, self.asked_at) = (SocketState::Opening, Some(now));
        true
    }

    pub(super) fn is_open(&self) -> bool {
        self.socket == SocketState::Open
    }

    pub(super) fn opened(&mut self, now: Millis) {
        (self.socket, self.asked_at, self.heard_at) = (SocketState::Open, Some(now), now);
    }

    /// The answer to a ping or a hello has come, which measures the round trip.
    pub(super) fn answered(&mut self, now: Millis) {
        if let Some(asked_at) = self.asked_at {
            // The cap is for an answer that lay unread in a hidden tab, which says nothing about the link.
            self.round_trip = now.saturating_sub(asked_at).min(1000);
        }
    }

    /// A message of any kind has come, so the socket is alive.
    pub(super) fn heard(&mut self, now: Millis) {
        (self.asked_at, self.heard_at) = (None, now);
    }

    pub(super) fn welcomed(&mut self) {
        (self.link, self.retry_after) = (Link::Online, FIRST_RETRY);
    }

    pub(super) fn closed(&mut self, now: Millis) {
        if matches!(self.socket, SocketState::Closed { .. }) {
            return;
        }
        (self.socket, self.asked_at) = (SocketState::Closed { retry_at: now + self.retry_after }, None);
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
