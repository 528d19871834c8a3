//! One room's task: it owns the room's sockets, and passes frames and time to the `Room`.

use std::{
    collections::HashMap,
    future::poll_fn,
    pin::{Pin, pin},
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use seedcade_shared::{
    ErrorCode, MatchId, Millis, PlayerId, Refusal,
    protocol::Player,
    room::{ConnectionId, Output, Room},
};
use tokio::{
    sync::{mpsc, oneshot},
    time::{self, Instant, Sleep},
};
use tracing::Instrument;

use super::{Exit, Intent, RoomHandle, Rooms};
use crate::{
    players::Identity,
    ws::{Hangup, Socket},
};

/// A socket gets this many frames a turn, so that one that floods cannot hold up the clock.
const FRAMES_PER_TURN: usize = 32;

pub(super) enum Command {
    Enter(Intent, Arrival),
    Rename(Player),
    Expel(PlayerId, Refusal),
    Saved(MatchId),
}

/// A socket on loan from its connection's task.
pub(super) struct Arrival {
    pub(super) socket: Box<Socket>,
    pub(super) identity: Arc<Identity>,
    pub(super) back: oneshot::Sender<(Box<Socket>, Exit)>,
}

impl Arrival {
    fn hand_back(mut self, exit: Exit) {
        self.socket.detach();
        self.back.send((self.socket, exit)).ok();
    }
}

pub(super) struct RoomTask {
    room: Room,
    handle: RoomHandle,
    inbox: mpsc::Receiver<Command>,
    rooms: Arc<Rooms>,
    guests: Vec<Arrival>,
    /// Keeps the tokens of seated players known, so that they can come back without the database.
    members: HashMap<PlayerId, Arc<Identity>>,
    created: Instant,
    next_pulse: Instant,
    playing_since: Option<Instant>,
    has_ended: bool,
}

impl RoomTask {
    pub(super) fn new(
        room: Room,
        handle: RoomHandle,
        inbox: mpsc::Receiver<Command>,
        rooms: Arc<Rooms>,
    ) -> Self {
        let now = Instant::now();
        let (guests, members) = Default::default();
        Self {
            room,
            handle,
            inbox,
            rooms,
            guests,
            members,
            created: now,
            next_pulse: now,
            playing_since: None,
            has_ended: false,
        }
    }

    pub(super) async fn run(mut self) {
        let span = tracing::info_span!(parent: None, "room", code = %self.handle.code);
        let mut timer = pin!(time::sleep_until(self.created));
        poll_fn(|cx| self.poll(cx, timer.as_mut())).instrument(span).await;
    }

    fn poll(&mut self, cx: &mut Context<'_>, mut timer: Pin<&mut Sleep>) -> Poll<()> {
        let now = Instant::now();
        while let Poll::Ready(Some(command)) = self.inbox.poll_recv(cx) {
            self.obey(command, now);
        }
        self.each_guest(now, |task, index| task.read(index, cx, now));
        self.room.advance(self.millis(now));
        self.carry_out();
        if now >= self.next_pulse {
            self.next_pulse = now + Socket::PULSE;
            // Silence from before the match started is not held against anyone.
            let is_strict = self.playing_since.is_some_and(|since| now >= since + Socket::PATIENCE_IN_MATCH);
            let patience = if is_strict { Socket::PATIENCE_IN_MATCH } else { Socket::PATIENCE };
            self.each_guest(now, |task, index| task.guests[index].socket.check_pulse(now, patience));
        }
        self.each_guest(now, |task, index| match task.guests[index].socket.poll_flush(cx) {
            Poll::Ready(Err(why)) => Err(why),
            _ => Ok(()),
        });
        if self.has_ended {
            return Poll::Ready(());
        }
        let deadline = self.deadline();
        if timer.deadline() != deadline {
            timer.as_mut().reset(deadline);
        }
        if timer.poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }

    /// Serves each guest in turn, and hangs up on those for whom that fails. When a guest goes,
    /// the turn starts again, since the others have moved up and have news to be sent.
    fn each_guest(&mut self, now: Instant, mut serve: impl FnMut(&mut Self, usize) -> Result<(), Hangup>) {
        let mut index = 0;
        while let Some(guest) = self.guests.get(index) {
            let (id, before) = (guest.socket.id, self.guests.len());
            if let Err(why) = serve(self, index) {
                self.hand_back(id, Exit::Hangup(why));
                self.room.disconnect(id, self.millis(now));
                self.carry_out();
            }
            index = if self.guests.len() < before { 0 } else { index + 1 };
        }
    }

    fn read(&mut self, index: usize, cx: &mut Context<'_>, now: Instant) -> Result<(), Hangup> {
        let present = self.guests.len();
        for _ in 0..FRAMES_PER_TURN {
            let socket = &mut self.guests[index].socket;
            let Poll::Ready(frame) = socket.poll_frame(cx, now)? else { return Ok(()) };
            let id = socket.id;
            self.room.receive(id, &frame, self.millis(now));
            self.carry_out();
            if self.guests.len() < present {
                return Ok(());
            }
        }
        cx.waker().wake_by_ref();
        Ok(())
    }

    fn obey(&mut self, command: Command, now: Instant) {
        let now = self.millis(now);
        match command {
            Command::Enter(intent, arrival) => {
                let (id, player, format) =
                    (arrival.socket.id, arrival.identity.player(), arrival.socket.format);
                let player_id = player.id;
                let entered = match intent {
                    Intent::Watch => self.room.watch(id, player, format, now),
                    Intent::Quick if !self.room.summary().quick => {
                        Err(Refusal::new(ErrorCode::RoomFull, "That match has just started. Try again."))
                    }
                    Intent::Join | Intent::Quick => self.room.join(id, player, format, now),
                };
                if let Err(refusal) = entered {
                    return arrival.hand_back(Exit::Refused(refusal));
                }
                self.members.insert(player_id, arrival.identity.clone());
                self.guests.push(arrival);
            }
            Command::Rename(player) => self.room.rename(&player, now),
            Command::Expel(player, why) => self.room.expel(player, &why, now),
            Command::Saved(id) => self.room.saved(id),
        }
        self.carry_out();
    }

    fn carry_out(&mut self) {
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send { to, frame } => {
                    if let Some(socket) = self.socket(to) {
                        socket.send(frame);
                    }
                }
                Output::Offer { to, frame } => {
                    if let Some(socket) = self.socket(to).filter(|socket| !socket.is_behind()) {
                        socket.send(frame);
                    }
                }
                Output::Release(id) => self.hand_back(id, Exit::Left),
                Output::Close(id) => self.hand_back(id, Exit::Hangup(Hangup::Gone)),
                Output::Desynced(id) => {
                    tracing::warn!(connection = id.0, "a client's state hash did not match");
                }
                Output::Changed => {
                    let summary = self.room.summary();
                    self.playing_since =
                        summary.playing.then(|| self.playing_since.unwrap_or_else(Instant::now));
                    self.members.retain(|id, _| summary.members.contains(id));
                    self.rooms.publish(summary);
                }
                Output::Finished(finished) => {
                    let (id, inbox) = (finished.replay.id(), self.handle.inbox.clone());
                    self.rooms
                        .results
                        .save(*finished, async move { _ = inbox.send(Command::Saved(id)).await });
                }
                Output::Ended => self.has_ended = true,
                other => tracing::error!(?other, "a room asked for something that this server cannot do"),
            }
        }
    }

    fn socket(&mut self, id: ConnectionId) -> Option<&mut Socket> {
        self.guests.iter_mut().map(|guest| &mut *guest.socket).find(|socket| socket.id == id)
    }

    fn hand_back(&mut self, id: ConnectionId, exit: Exit) {
        if let Some(index) = self.guests.iter().position(|guest| guest.socket.id == id) {
            self.guests.remove(index).hand_back(exit);
        }
    }

    fn deadline(&self) -> Instant {
        let room = self.created.checked_add(Duration::from_millis(self.room.deadline()));
        // A real-time match wakes often enough to take the pulse on its way.
        let pulse = (!self.guests.is_empty()).then_some(self.next_pulse + Socket::PULSE / 4);
        room.into_iter().chain(pulse).min().unwrap_or(self.next_pulse)
    }

    fn millis(&self, now: Instant) -> Millis {
        now.saturating_duration_since(self.created).as_millis() as Millis
    }
}

/// Runs on a panic too, which so ends this room and nothing else.
impl Drop for RoomTask {
    fn drop(&mut self) {
        self.rooms.remove(self.handle.code);
        for guest in self.guests.drain(..) {
            let why =
                Refusal::new(ErrorCode::RoomClosed, "The room has closed because of a fault in the server.");
            guest.hand_back(Exit::Refused(why));
        }
    }
}
