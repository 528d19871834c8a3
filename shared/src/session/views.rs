//! A client's picture of a viewed match: the newest view for each of its seats, and the events between.

use serde::de::DeserializeOwned;

use crate::{
    Millis, Seat,
    protocol::{Format, Payload, ViewUpdate},
};

/// More than anyone would sit through.
const MAX_EVENTS: usize = 1024;

struct Seen {
    update: ViewUpdate,
    at: Millis,
    sent: Sent,
}

/// What has become of a seat's last move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sent {
    Answered,
    OnItsWay,
    /// The link dropped before the answer came.
    InDoubt,
}

/// A viewed match as one client has it.
#[derive(Default)]
pub struct Views {
    /// One for each seat of the couch, or the spectators' one.
    seen: Vec<Seen>,
    /// Those of the first of `seen`.
    events: Vec<Payload>,
    next_event: Option<u32>,
    has_skipped: bool,
    now: Millis,
}

impl Views {
    /// What `seat` sees, or with `None` a spectator, if this client is that and `V` is the game's view type.
    pub fn view<V: DeserializeOwned>(&self, seat: Option<Seat>) -> Option<V> {
        self.of(seat)?.update.state.read(Format::Bincode).ok()
    }

    /// How long `seat` has left for its move, if one is awaited.
    pub fn ms_left(&self, seat: Seat) -> Option<Millis> {
        let Seen { update, at, .. } = self.of(Some(seat))?;
        Some((at + Millis::from(update.ms_left?)).saturating_sub(self.now))
    }

    /// What has happened since the last call, if `E` is the game's event type. On a couch, as its first seat saw it.
    pub fn take_events<E: DeserializeOwned>(&mut self) -> Vec<E> {
        self.events.drain(..).filter_map(|event| event.read(Format::Bincode).ok()).collect()
    }

    /// Whether events were missed since the last call, so that any that are still to be shown lead nowhere.
    pub fn take_skip(&mut self) -> bool {
        std::mem::take(&mut self.has_skipped)
    }

    /// Takes a view in, and says whether it shows that a move was lost with the link.
    pub(super) fn receive(&mut self, mut update: ViewUpdate, now: Millis) -> bool {
        let known = self.seen.iter().position(|seen| seen.update.seat == update.seat);
        let events = std::mem::take(&mut update.events);
        if known.unwrap_or(self.seen.len()) == 0 {
            let expected = self.next_event.replace(update.first_event.wrapping_add(events.len() as u32));
            if expected.is_some_and(|next| next != update.first_event) || self.events.len() > MAX_EVENTS {
                (self.events, self.has_skipped) = (Vec::new(), true);
            } else {
                self.events.extend(events);
            }
        }
        let mut new = Seen { update, at: now, sent: Sent::Answered };
        let Some(old) = known.map(|index| &mut self.seen[index]) else {
            self.seen.push(new);
            return false;
        };
        // A restart renumbers the turns, and then only the view can tell.
        let is_same_turn = old.update.turn == new.update.turn;
        let is_lost = old.sent == Sent::InDoubt && (is_same_turn || old.update.state == new.update.state);
        if is_same_turn && old.sent == Sent::OnItsWay {
            new.sent = Sent::OnItsWay;
        }
        *old = new;
        is_lost
    }

    /// The turn that a move from `seat` answers, unless one has answered it already.
    pub(super) fn answer(&mut self, seat: Seat, is_online: bool) -> Option<u32> {
        let seen = self.seen.iter_mut().find(|seen| seen.update.seat == Some(seat))?;
        (seen.sent == Sent::Answered).then_some(())?;
        seen.sent = if is_online { Sent::OnItsWay } else { Sent::InDoubt };
        seen.update.turn
    }

    pub(super) fn refused(&mut self) {
        self.settle(Sent::Answered);
    }

    pub(super) fn closed(&mut self) {
        self.settle(Sent::InDoubt);
    }

    pub(super) fn update(&mut self, now: Millis) {
        self.now = now;
    }

    fn settle(&mut self, outcome: Sent) {
        self.seen.iter_mut().filter(|seen| seen.sent == Sent::OnItsWay).for_each(|seen| seen.sent = outcome);
    }

    fn of(&self, seat: Option<Seat>) -> Option<&Seen> {
        self.seen.iter().find(|seen| seen.update.seat == seat)
    }
}
