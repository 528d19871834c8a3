//! A client's picture of a viewed match: the newest view for each of its seats, and the events between.

use serde::de::DeserializeOwned;

use super::link::EntryStatus;
use crate::{
    Millis, Refusal, Seat, codec,
    protocol::{Format, Payload, ViewUpdate},
};

/// Beyond this many queued events, the client skips to the present.
const MAX_EVENTS: usize = 1024;

struct SeatView {
    update: ViewUpdate,
    at: Millis,
    sent: MoveStatus,
    inbox: EventInbox,
}

/// The events that one seat has seen, and that have not been taken yet.
#[derive(Default)]
struct EventInbox {
    events: Vec<Payload>,
    next_event: Option<u32>,
    has_skipped: bool,
    /// A hash of every event so far, which tells whether two seats have seen the same.
    history: u64,
}

impl EventInbox {
    fn receive(&mut self, first_event: u32, events: Vec<Payload>) {
        self.history =
            events.iter().fold(self.history, |past, event| codec::hash(&codec::encode(&(past, event))));
        let expected = self.next_event.replace(first_event.wrapping_add(events.len() as u32));
        if expected.is_some_and(|next| next != first_event) || self.events.len() > MAX_EVENTS {
            (self.events, self.has_skipped) = (Vec::new(), true);
        } else {
            self.events.extend(events);
        }
    }
}

/// What has become of a seat's last move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveStatus {
    Answered,
    OnItsWay,
    /// The link dropped before the answer came.
    InDoubt,
}

/// A viewed match as one client has it.
#[derive(Default)]
pub struct Views {
    /// One for each seat of the couch, or the spectators' one.
    seen: Vec<SeatView>,
    now: Millis,
}

impl Views {
    /// What `seat` sees, or with `None` a spectator, if this client is that and `V` is the game's view type.
    pub fn view<V: DeserializeOwned>(&self, seat: Option<Seat>) -> Option<V> {
        self.of(seat)?.update.state.read(Format::Bincode).ok()
    }

    /// Whether the view of `seat` has arrived.
    pub fn has_view(&self, seat: Option<Seat>) -> bool {
        self.of(seat).is_some()
    }

    /// Whether two of this client's seats have the same view, and have been sent the same events.
    pub fn see_alike(&self, one: Seat, other: Seat) -> bool {
        let sight = |seat| self.of(Some(seat)).map(|seen| (&seen.update.state, seen.inbox.history));
        sight(one) == sight(other)
    }

    /// Makes `to` carry on with the events that `from` has not taken yet, and drops its own. Call it when one screen
    /// passes between two seats that [see alike](Self::see_alike), so that each event is shown once.
    pub fn hand_over(&mut self, from: Seat, to: Seat) {
        let untaken = self.events_of(Some(from)).map(std::mem::take).unwrap_or_default();
        if let Some(events) = self.events_of(Some(to)) {
            *events = untaken;
        }
    }

    /// The moves on offer to `seat`, if `M` is their type. It has none while its last move is on its way.
    pub fn legal<M: DeserializeOwned>(&self, seat: Seat) -> Vec<M> {
        let ready = self.of(Some(seat)).filter(|seen| seen.sent == MoveStatus::Answered);
        let legal = ready.into_iter().flat_map(|seen| seen.update.legal.iter().flatten());
        legal.filter_map(|play| play.read(Format::Bincode).ok()).collect()
    }

    /// How long `seat` has left for its move, if one is awaited.
    pub fn ms_left(&self, seat: Seat) -> Option<Millis> {
        let SeatView { update, at, .. } = self.of(Some(seat))?;
        Some((at + Millis::from(update.ms_left?)).saturating_sub(self.now))
    }

    /// What has happened since the last call, if `E` is the game's event type. On a couch, as its first seat saw it.
    pub fn take_events<E: DeserializeOwned>(&mut self) -> Vec<E> {
        let events = self.seen.iter_mut().take(1).flat_map(|seen| seen.inbox.events.drain(..));
        events.filter_map(|event| event.read(Format::Bincode).ok()).collect()
    }

    /// Like [`Self::take_events`], as one of this client's seats saw it. The other seats' events wait for their turn.
    /// It fails if an event cannot be read as `E`.
    pub fn take_events_of<E: DeserializeOwned>(&mut self, seat: Option<Seat>) -> Result<Vec<E>, Refusal> {
        let events = self.events_of(seat).map(std::mem::take).unwrap_or_default();
        events.iter().map(|event| event.read(Format::Bincode)).collect()
    }

    /// Whether events were missed since the last call, in which case any that are still queued for showing should be dropped.
    pub fn take_skip(&mut self) -> bool {
        self.seen.first_mut().is_some_and(|seen| std::mem::take(&mut seen.inbox.has_skipped))
    }

    /// Stores a view, and returns whether it shows that a move was lost when the connection dropped.
    pub(super) fn receive(&mut self, mut update: ViewUpdate, now: Millis) -> bool {
        let known = self.seen.iter().position(|seen| seen.update.seat == update.seat);
        let mut inbox = known.map(|index| std::mem::take(&mut self.seen[index].inbox)).unwrap_or_default();
        inbox.receive(update.first_event, std::mem::take(&mut update.events));
        let mut new = SeatView { update, at: now, sent: MoveStatus::Answered, inbox };
        let Some(old) = known.map(|index| &mut self.seen[index]) else {
            self.seen.push(new);
            return false;
        };
        // A restart renumbers the turns, so an unchanged view also counts as a sign that the move was lost.
        let is_same_turn = old.update.turn == new.update.turn;
        let is_lost =
            old.sent == MoveStatus::InDoubt && (is_same_turn || old.update.state == new.update.state);
        if is_same_turn && old.sent == MoveStatus::OnItsWay {
            new.sent = MoveStatus::OnItsWay;
        }
        *old = new;
        is_lost
    }

    /// Notes that `seat` is making a move, and returns the turn that it answers. A turn is answered only once.
    pub(super) fn answer(&mut self, seat: Seat, entry: EntryStatus) -> Option<u32> {
        let seen = self.seen.iter_mut().find(|seen| seen.update.seat == Some(seat))?;
        (seen.sent == MoveStatus::Answered).then_some(())?;
        seen.sent = if entry == EntryStatus::Inside { MoveStatus::OnItsWay } else { MoveStatus::InDoubt };
        seen.update.turn
    }

    pub(super) fn refused(&mut self) {
        self.resolve_sent_moves(MoveStatus::Answered);
    }

    pub(super) fn closed(&mut self) {
        self.resolve_sent_moves(MoveStatus::InDoubt);
    }

    pub(super) fn update(&mut self, now: Millis) {
        self.now = now;
    }

    fn resolve_sent_moves(&mut self, outcome: MoveStatus) {
        self.seen
            .iter_mut()
            .filter(|seen| seen.sent == MoveStatus::OnItsWay)
            .for_each(|seen| seen.sent = outcome);
    }

    fn events_of(&mut self, seat: Option<Seat>) -> Option<&mut Vec<Payload>> {
        Some(&mut self.seen.iter_mut().find(|seen| seen.update.seat == seat)?.inbox.events)
    }

    fn of(&self, seat: Option<Seat>) -> Option<&SeatView> {
        self.seen.iter().find(|seen| seen.update.seat == seat)
    }
}
