//! The connections in a room, and what is waiting to go out to them.

use std::collections::VecDeque;

use super::{ConnectionId, Output};
use crate::{
    Millis, Seat, Tick,
    protocol::{Format, Player, ServerMessage},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// In this seat, or on a couch in this one and later ones.
    Seated(Seat),
    /// Watches until a seat can be had.
    Queued,
    Watching,
}

pub(super) struct Guest {
    pub(super) id: ConnectionId,
    pub(super) player: Player,
    pub(super) format: Format,
    pub(super) role: Role,
    /// All its seats, as it was last told.
    pub(super) couch: Vec<Seat>,
    /// The tick that the next stamp counts from.
    pub(super) stamp: Tick,
    /// The least early arrival of an input since the last report, and its stamp.
    pub(super) tardiest: Option<(i32, Tick)>,
    pub(super) resyncs: u8,
    pub(super) may_emote_at: Millis,
}

impl Guest {
    /// Whether it is shown that seat's view, or with `None` the spectators'.
    pub(super) fn sees_as(&self, viewer: Option<Seat>) -> bool {
        viewer.map_or(self.couch.is_empty(), |seat| self.couch.contains(&seat))
    }

    pub(super) fn new(id: ConnectionId, player: Player, format: Format, role: Role) -> Self {
        Self {
            id,
            player,
            format,
            role,
            couch: Vec::new(),
            stamp: Tick(0),
            tardiest: None,
            resyncs: 0,
            may_emote_at: 0,
        }
    }

    pub(super) fn seat(&self) -> Option<Seat> {
        if let Role::Seated(seat) = self.role { Some(seat) } else { None }
    }
}

#[derive(Default)]
pub(super) struct Audience {
    pub(super) guests: Vec<Guest>,
    pub(super) outbox: Outbox,
}

#[derive(Default)]
pub(super) struct Outbox(pub(super) VecDeque<Output>);

impl Outbox {
    pub(super) fn push(&mut self, output: Output) {
        self.0.push_back(output);
    }

    pub(super) fn send(&mut self, guest: &Guest, message: &ServerMessage) {
        self.push(Output::Send { to: guest.id, frame: message.encode(guest.format) });
    }
}

impl Audience {
    pub(super) fn get(&self, id: ConnectionId) -> Option<&Guest> {
        self.guests.iter().find(|guest| guest.id == id)
    }

    pub(super) fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Guest> {
        self.guests.iter_mut().find(|guest| guest.id == id)
    }

    pub(super) fn remove(&mut self, id: ConnectionId) -> Option<Guest> {
        let found = self.guests.iter().position(|guest| guest.id == id)?;
        Some(self.guests.remove(found))
    }

    pub(super) fn count(&self, wanted: impl Fn(&Guest) -> bool) -> usize {
        self.guests.iter().filter(|guest| wanted(guest)).count()
    }

    pub(super) fn send(&mut self, id: ConnectionId, message: &ServerMessage) {
        if let Some(guest) = self.guests.iter().find(|guest| guest.id == id) {
            self.outbox.send(guest, message);
        }
    }

    /// Tells each connection how early its tardiest input came.
    pub(super) fn report(&mut self) {
        for guest in &mut self.guests {
            if let Some((early_ms, stamp)) = guest.tardiest.take() {
                self.outbox.send(guest, &ServerMessage::Report { stamp, early_ms });
            }
        }
    }

    pub(super) fn broadcast(&mut self, message: &ServerMessage) {
        self.broadcast_in(Format::Bincode, || message.encode(Format::Bincode), Output::reliable);
        self.broadcast_in(Format::Json, || message.encode(Format::Json), Output::reliable);
    }

    /// Encodes once for all who speak `format`, and not at all if nobody does.
    pub(super) fn broadcast_in(
        &mut self,
        format: Format,
        encode: impl FnOnce() -> bytes::Bytes,
        output: fn(ConnectionId, bytes::Bytes) -> Output,
    ) {
        let frame = std::cell::LazyCell::new(encode);
        for guest in self.guests.iter().filter(|guest| guest.format == format) {
            self.outbox.push(output(guest.id, frame.clone()));
        }
    }
}
