//! The connections in a room, and the queue of what is to be sent to them.

use std::{cell::LazyCell, collections::VecDeque};

use bytes::Bytes;

use crate::{
    ErrorCode, Millis, PlayerId, Refusal, Seat, Tick,
    protocol::{Emote, Format, Player, ServerMessage},
    room::output::{ConnectionId, Output},
};

const BETWEEN_EMOTES: Millis = 1000;
/// A snapshot costs far more to send than to ask for, and a correct client never asks for one.
const MAX_RESYNCS: u8 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It has this seat. A couch has later seats too.
    Seated(Seat),
    /// It watches until a seat is free between matches.
    Queued,
    Watching,
}

/// How early one input reached the server.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct InputTiming {
    early_ms: i32,
    stamp: Tick,
}

pub(crate) struct Connection {
    pub(crate) id: ConnectionId,
    pub(crate) player: Player,
    pub(crate) format: Format,
    pub(crate) role: Role,
    /// All its seats, as the last lobby message listed them.
    pub(crate) couch: Vec<Seat>,
    /// The tick of its last input. Each input gives its own tick as an offset from this.
    last_stamp: Tick,
    /// The input that arrived with the least time to spare since the last report.
    worst_timing: Option<InputTiming>,
    resyncs: u8,
    may_emote_at: Millis,
}

impl Connection {
    pub(crate) fn new(id: ConnectionId, player: Player, format: Format, role: Role) -> Self {
        Self {
            id,
            player,
            format,
            role,
            couch: Vec::new(),
            last_stamp: Tick(0),
            worst_timing: None,
            resyncs: 0,
            may_emote_at: 0,
        }
    }

    pub(crate) fn seat(&self) -> Option<Seat> {
        if let Role::Seated(seat) = self.role { Some(seat) } else { None }
    }

    /// Whether it is sent the view of this seat, or with `None` the spectators' view.
    pub(crate) fn sees_as(&self, viewer: Option<Seat>) -> bool {
        viewer.map_or(self.couch.is_empty(), |seat| self.couch.contains(&seat))
    }

    /// Turns the offset in an input into the tick that the input is for.
    pub(crate) fn next_stamp(&mut self, offset: i32) -> Tick {
        self.last_stamp = Tick(self.last_stamp.0.saturating_add_signed(offset));
        self.last_stamp
    }

    pub(crate) fn note_timing(&mut self, stamp: Tick, early_ms: i32) {
        self.worst_timing = self.worst_timing.into_iter().chain([InputTiming { early_ms, stamp }]).min();
    }

    pub(crate) fn count_resync(&mut self) -> Result<(), Refusal> {
        self.resyncs += 1;
        if self.resyncs > MAX_RESYNCS {
            return Err(Refusal::new(
                ErrorCode::Flooding,
                "This client keeps falling out of sync. Update it.",
            ));
        }
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Outbox(VecDeque<Output>);

impl Outbox {
    pub(crate) fn push(&mut self, output: Output) {
        self.0.push_back(output);
    }

    pub(crate) fn pop(&mut self) -> Option<Output> {
        self.0.pop_front()
    }

    pub(crate) fn send(&mut self, to: &Connection, message: &ServerMessage) {
        self.push(Output::reliable(to.id, message.encode(to.format)));
    }
}

#[derive(Default)]
pub(crate) struct Connections {
    pub(crate) open: Vec<Connection>,
    pub(crate) outbox: Outbox,
}

impl Connections {
    pub(crate) fn get(&self, id: ConnectionId) -> Option<&Connection> {
        self.open.iter().find(|connection| connection.id == id)
    }

    pub(crate) fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.open.iter_mut().find(|connection| connection.id == id)
    }

    pub(crate) fn remove(&mut self, id: ConnectionId) -> Option<Connection> {
        let found = self.open.iter().position(|connection| connection.id == id)?;
        Some(self.open.remove(found))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub(crate) fn count(&self, is_counted: impl Fn(&Connection) -> bool) -> usize {
        self.open.iter().filter(|connection| is_counted(connection)).count()
    }

    /// Takes all a player's connections out of the room. Each is told `why`, and then gets the output `then`.
    pub(crate) fn evict(&mut self, player: PlayerId, why: &Refusal, then: fn(ConnectionId) -> Output) {
        for connection in self.open.extract_if(.., |connection| connection.player.id == player) {
            self.outbox.send(&connection, &ServerMessage::Error(why.clone()));
            self.outbox.push(then(connection.id));
        }
    }

    pub(crate) fn send(&mut self, id: ConnectionId, message: &ServerMessage) {
        if let Some(connection) = self.open.iter().find(|connection| connection.id == id) {
            self.outbox.send(connection, message);
        }
    }

    pub(crate) fn broadcast(&mut self, message: &ServerMessage) {
        for format in [Format::Bincode, Format::Json] {
            self.broadcast_in(format, || message.encode(format), Output::reliable);
        }
    }

    /// Sends a frame to all who speak `format`. It is encoded once, and not at all if nobody does.
    pub(crate) fn broadcast_in(
        &mut self,
        format: Format,
        encode: impl FnOnce() -> Bytes,
        output: fn(ConnectionId, Bytes) -> Output,
    ) {
        let frame = LazyCell::new(encode);
        for connection in self.open.iter().filter(|connection| connection.format == format) {
            self.outbox.push(output(connection.id, frame.clone()));
        }
    }

    pub(crate) fn emote(&mut self, id: ConnectionId, emote: Emote, now: Millis) -> Result<(), Refusal> {
        let Some(sender) = self.get_mut(id) else { return Ok(()) };
        if emote == Emote::Other {
            return Err(Refusal::new(ErrorCode::Malformed, "This server has no such emote."));
        }
        if now < sender.may_emote_at {
            return Err(Refusal::new(ErrorCode::TooMany, "Wait a second between emotes."));
        }
        sender.may_emote_at = now + BETWEEN_EMOTES;
        let player = sender.player.id;
        self.broadcast(&ServerMessage::Emoted { player, emote });
        Ok(())
    }

    /// Tells each connection the worst timing among its recent inputs, from which it sets its clock.
    pub(crate) fn report_input_timing(&mut self) {
        for connection in &mut self.open {
            if let Some(InputTiming { early_ms, stamp }) = connection.worst_timing.take() {
                self.outbox.send(connection, &ServerMessage::Report { stamp, early_ms });
            }
        }
    }

    /// Clients start a new clock with each snapshot, and the timing of an earlier input would mislead it.
    pub(crate) fn forget_input_timing(&mut self) {
        self.open.iter_mut().for_each(|connection| connection.worst_timing = None);
    }
}
