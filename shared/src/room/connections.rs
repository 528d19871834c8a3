//! The connections in a room, and the queue of what is to be sent to them.

use std::{cell::LazyCell, collections::VecDeque};

use bytes::Bytes;

use super::{
    output::{ConnectionId, Output},
    view_rate::ViewRate,
};
use crate::{
    ErrorCode, Millis, PlayerId, Refusal, Seat, Tick, codec,
    protocol::{Absence, Emote, Format, Lobby, ServerMessage},
};

const BETWEEN_EMOTES: Millis = 1000;
/// Each change of table costs a snapshot.
const BETWEEN_FOLLOWS: Millis = 100;
/// A snapshot costs far more to send than to ask for, and a correct client never asks for one.
const MAX_RESYNCS: u8 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It is the connection of one of the room's members, who may or may not have a seat just now.
    Member,
    Spectator,
}

/// How early one input reached the server.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct InputTiming {
    early_ms: i32,
    stamp: Tick,
}

pub(super) struct Connection {
    pub(super) id: ConnectionId,
    pub(super) player: PlayerId,
    pub(super) format: Format,
    pub(super) role: Role,
    /// The index of the table that it plays at or watches.
    pub(super) table: usize,
    /// All its seats at that table.
    pub(super) couch: Vec<Seat>,
    /// The hash of the last lobby message that it was sent.
    lobby_hash: Option<u64>,
    /// The tick of its last input. Each input gives its own tick as an offset from this.
    last_stamp: Tick,
    /// The input that arrived with the least time to spare since the last report.
    worst_timing: Option<InputTiming>,
    resyncs: u8,
    may_emote_at: Millis,
    may_follow_at: Millis,
}

impl Connection {
    pub(super) fn new(id: ConnectionId, player: PlayerId, format: Format, role: Role) -> Self {
        Self {
            id,
            player,
            format,
            role,
            table: 0,
            couch: Vec::new(),
            lobby_hash: None,
            last_stamp: Tick(0),
            worst_timing: None,
            resyncs: 0,
            may_emote_at: 0,
            may_follow_at: 0,
        }
    }

    pub(super) fn seat(&self) -> Option<Seat> {
        self.couch.first().copied()
    }

    /// Whether it has not been told anything about the room yet.
    pub(super) fn is_new(&self) -> bool {
        self.lobby_hash.is_none()
    }

    /// Has it told about the room again, as if it had just entered.
    pub(super) fn forget_lobby(&mut self) {
        self.lobby_hash = None;
    }

    /// Puts it at a table, where its player has `seats`. A spectator does not get them.
    pub(super) fn sit_at(&mut self, table: usize, seats: impl Iterator<Item = Seat>) {
        (self.table, self.couch) = (table, seats.filter(|_| self.role == Role::Member).collect());
    }

    pub(super) fn count_follow(&mut self, now: Millis) -> Result<(), Refusal> {
        if now < self.may_follow_at {
            return Err(Refusal::new(ErrorCode::TooMany, "You are changing tables too quickly."));
        }
        self.may_follow_at = now + BETWEEN_FOLLOWS;
        Ok(())
    }

    /// Whether it is sent the view of this seat, or with `None` the spectators' view.
    pub(super) fn sees_as(&self, viewer: Option<Seat>) -> bool {
        viewer.map_or(self.couch.is_empty(), |seat| self.couch.contains(&seat))
    }

    /// Turns the offset in an input into the tick that the input is for.
    pub(super) fn next_stamp(&mut self, offset: i32) -> Tick {
        self.last_stamp = Tick(self.last_stamp.0.saturating_add_signed(offset));
        self.last_stamp
    }

    pub(super) fn note_timing(&mut self, stamp: Tick, early_ms: i32) {
        self.worst_timing = self.worst_timing.into_iter().chain([InputTiming { early_ms, stamp }]).min();
    }

    pub(super) fn count_resync(&mut self) -> Result<(), Refusal> {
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

/// What to do with a lobby message that is the same as the receiver's last one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeats {
    Send,
    Skip,
}

#[derive(Default)]
pub(super) struct Outbox(VecDeque<Output>);

impl Outbox {
    pub(super) fn push(&mut self, output: Output) {
        self.0.push_back(output);
    }

    pub(super) fn pop(&mut self) -> Option<Output> {
        self.0.pop_front()
    }

    pub(super) fn send(&mut self, to: &Connection, message: &ServerMessage) {
        self.push(Output::reliable(to.id, message.encode(to.format)));
    }

    /// A released program may not expect a new message, so those who speak JSON are not told.
    pub(super) fn send_absences(&mut self, to: &Connection, absences: &[(Seat, Absence)]) {
        if !absences.is_empty() && to.format == Format::Bincode {
            self.send(to, &ServerMessage::Absences(absences.into()));
        }
    }

    pub(super) fn send_lobby(&mut self, to: &mut Connection, lobby: Lobby, repeats: Repeats) {
        let frame = ServerMessage::Lobby(Box::new(lobby)).encode(to.format);
        let hash = Some(codec::hash(&frame));
        if std::mem::replace(&mut to.lobby_hash, hash) != hash || repeats == Repeats::Send {
            self.push(Output::reliable(to.id, frame));
        }
    }
}

#[derive(Default)]
pub(super) struct Connections {
    pub(super) open: Vec<Connection>,
    pub(super) outbox: Outbox,
    pub(super) view_rate: ViewRate,
}

impl Connections {
    pub(super) fn get(&self, id: ConnectionId) -> Option<&Connection> {
        self.open.iter().find(|connection| connection.id == id)
    }

    pub(super) fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.open.iter_mut().find(|connection| connection.id == id)
    }

    /// The connection on which a member plays. They may have others that only watch.
    pub(super) fn of_member(&self, player: PlayerId) -> Option<ConnectionId> {
        let is_theirs = |it: &&Connection| (it.player, it.role) == (player, Role::Member);
        self.open.iter().find(is_theirs).map(|connection| connection.id)
    }

    pub(super) fn at_table(&mut self, table: usize) -> Audience<'_> {
        Audience { connections: self, table }
    }

    pub(super) fn remove(&mut self, id: ConnectionId) -> Option<Connection> {
        let found = self.open.iter().position(|connection| connection.id == id)?;
        Some(self.open.remove(found))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub(super) fn count(&self, is_counted: impl Fn(&Connection) -> bool) -> usize {
        self.open.iter().filter(|connection| is_counted(connection)).count()
    }

    /// Takes all a player's connections out of the room. Each is told `why`, and then gets the output `then`.
    pub(super) fn evict(&mut self, player: PlayerId, why: &Refusal, then: fn(ConnectionId) -> Output) {
        for connection in self.open.extract_if(.., |connection| connection.player == player) {
            self.outbox.send(&connection, &ServerMessage::Error(why.clone()));
            self.outbox.push(then(connection.id));
        }
    }

    pub(super) fn send(&mut self, id: ConnectionId, message: &ServerMessage) {
        if let Some(connection) = self.open.iter().find(|connection| connection.id == id) {
            self.outbox.send(connection, message);
        }
    }

    pub(super) fn broadcast(&mut self, message: &ServerMessage) {
        self.send_where(|_| true, message);
    }

    pub(super) fn send_where(&mut self, is_receiver: impl Fn(&Connection) -> bool, message: &ServerMessage) {
        for format in [Format::Bincode, Format::Json] {
            self.send_frame(
                |to| to.format == format && is_receiver(to),
                || message.encode(format),
                Output::reliable,
            );
        }
    }

    /// The frame is encoded once, and not at all if it has no receiver.
    fn send_frame(
        &mut self,
        is_receiver: impl Fn(&Connection) -> bool,
        encode: impl FnOnce() -> Bytes,
        output: fn(ConnectionId, Bytes) -> Output,
    ) {
        let frame = LazyCell::new(encode);
        for connection in self.open.iter().filter(|connection| is_receiver(connection)) {
            self.outbox.push(output(connection.id, frame.clone()));
        }
    }

    pub(super) fn emote(&mut self, id: ConnectionId, emote: Emote, now: Millis) -> Result<(), Refusal> {
        let Some(sender) = self.get_mut(id) else { return Ok(()) };
        if emote == Emote::Other {
            return Err(Refusal::new(ErrorCode::Malformed, "This server has no such emote."));
        }
        if now < sender.may_emote_at {
            return Err(Refusal::new(ErrorCode::TooMany, "Wait a second between emotes."));
        }
        sender.may_emote_at = now + BETWEEN_EMOTES;
        let player = sender.player;
        self.broadcast(&ServerMessage::Emoted { player, emote });
        Ok(())
    }
}

/// The connections that play at one table or watch it.
pub(super) struct Audience<'a> {
    connections: &'a mut Connections,
    table: usize,
}

impl Audience<'_> {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Connection> {
        self.connections.open.iter().filter(|connection| connection.table == self.table)
    }

    pub(super) fn get(&self, id: ConnectionId) -> Option<&Connection> {
        self.connections.get(id)
    }

    pub(super) fn send(&mut self, id: ConnectionId, message: &ServerMessage) {
        self.connections.send(id, message);
    }

    pub(super) fn view_rate(&self) -> ViewRate {
        self.connections.view_rate
    }

    /// Sends one frame to those who speak `format` and are receivers.
    pub(super) fn broadcast_in(
        &mut self,
        format: Format,
        is_receiver: impl Fn(&Connection) -> bool,
        message: impl FnOnce() -> ServerMessage,
        output: fn(ConnectionId, Bytes) -> Output,
    ) {
        let is_reached = |to: &Connection| (to.table, to.format) == (self.table, format) && is_receiver(to);
        self.connections.send_frame(is_reached, || message().encode(format), output);
    }

    /// Tells each connection the worst timing among its recent inputs, from which it sets its clock.
    pub(super) fn report_input_timing(&mut self) {
        let Connections { open, outbox, .. } = &mut *self.connections;
        for connection in open.iter_mut().filter(|connection| connection.table == self.table) {
            if let Some(InputTiming { early_ms, stamp }) = connection.worst_timing.take() {
                outbox.send(connection, &ServerMessage::Report { stamp, early_ms });
            }
        }
    }

    /// Clients start a new clock with each snapshot, and the timing of an earlier input would mislead it.
    pub(super) fn forget_input_timing(&mut self) {
        let at_table = self.connections.open.iter_mut().filter(|connection| connection.table == self.table);
        at_table.for_each(|connection| connection.worst_timing = None);
    }
}
