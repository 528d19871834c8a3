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
    ErrorCode, MatchId, Millis, PlayerId, Refusal, RoomCode,
    protocol::Player,
    room::{ConnectionId, Output, Room},
};
use tokio::{
    sync::{mpsc, oneshot},
    time::{self, Instant, Sleep},
};
use tracing::Instrument;

use super::{Exit, Intent, Rooms};
use crate::{
    metrics::METRICS,
    players::Identity,
    store::RoomId,
    ws::{Hangup, Socket},
};

/// A socket gets this many frames a turn, so that one that floods cannot hold up the clock.
const FRAMES_PER_TURN: usize = 32;
/// The journal stores once a second, so a crash loses at most these two together, and a commit.
const CHECKPOINT_EVERY: Duration = Duration::from_millis(250);
/// How long a chore waits for the room to wake for something else.
const SLACK: Duration = Duration::from_millis(100);
/// A room that wakes later than this has stood still with the server, and its clock leaves the rest out.
const MOST_LATENESS: Duration = Duration::from_secs(1);

pub(super) enum Command {
    Enter(Intent, Arrival),
    Rename(Player),
    Expel(PlayerId, Refusal),
    Saved(MatchId),
    Close,
    Stop,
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

/// Why a room's task is ending.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Closed,
    /// With the server, to be resumed.
    Stopped,
}

pub(super) struct RoomTask {
    id: RoomId,
    code: RoomCode,
    room: Room,
    inbox: mpsc::Receiver<Command>,
    rooms: Arc<Rooms>,
    guests: Vec<Arrival>,
    /// Keeps the tokens of seated players known, so that they can come back without the database.
    members: HashMap<PlayerId, Arc<Identity>>,
    /// When the room's clock read 0, if it had never stood still.
    created: Instant,
    next_pulse: Instant,
    next_checkpoint: Instant,
    /// Whether anything may have happened since the last checkpoint.
    is_unsaved: bool,
    playing_since: Option<Instant>,
    end: Option<End>,
}

impl RoomTask {
    pub(super) fn new(id: RoomId, room: Room, inbox: mpsc::Receiver<Command>, rooms: Arc<Rooms>) -> Self {
        let now = Instant::now();
        Self {
            id,
            code: room.summary().code,
            room,
            inbox,
            rooms,
            guests: Vec::new(),
            members: HashMap::new(),
            created: now,
            next_pulse: now,
            next_checkpoint: now,
            is_unsaved: true,
            playing_since: None,
            end: None,
        }
    }

    pub(super) async fn run(mut self) {
        let span = tracing::info_span!(parent: None, "room", code = %self.code);
        let mut timer = pin!(time::sleep_until(self.created));
        poll_fn(|cx| self.poll(cx, timer.as_mut())).instrument(span).await;
    }

    fn poll(&mut self, cx: &mut Context<'_>, mut timer: Pin<&mut Sleep>) -> Poll<()> {
        let now = Instant::now();
        if let Some(stall) = now.checked_duration_since(timer.deadline() + MOST_LATENESS) {
            METRICS.lateness.observe((stall + MOST_LATENESS).as_secs_f64());
            self.created += stall;
            self.room.excuse_stall(self.millis(now));
        }
        self.rooms.today().into_iter().for_each(|today| self.room.set_today(today));
        while let Poll::Ready(Some(command)) = self.inbox.poll_recv(cx) {
            self.obey(command, now);
            if self.end.is_some() {
                return Poll::Ready(());
            }
        }
        self.each_guest(now, |task, index| task.read(index, cx, now));
        if let Some(late) = self.room_deadline().and_then(|deadline| now.checked_duration_since(deadline)) {
            METRICS.lateness.observe(late.as_secs_f64());
        }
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
        if self.end.is_some() {
            return Poll::Ready(());
        }
        self.is_unsaved = now < self.next_checkpoint;
        if !self.is_unsaved {
            self.next_checkpoint = now + CHECKPOINT_EVERY;
            self.checkpoint();
        }
        // A deadline that has already passed must not look like a stall.
        let deadline = self.deadline().max(now);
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
                self.guests.remove(index).hand_back(Exit::Hangup(why));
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
                tracing::debug!(connection = id.0, player = %player_id, ?intent, "entered");
                self.members.insert(player_id, arrival.identity.clone());
                self.guests.push(arrival);
            }
            Command::Rename(player) => self.room.rename(&player, now),
            Command::Expel(player, why) => self.room.expel(player, &why, now),
            Command::Saved(id) => self.room.saved(id),
            Command::Close => self.room.close("The server's host closed its room.", now),
            Command::Stop => {
                // Before anyone is disconnected, which the match would count against them.
                self.checkpoint();
                self.end = Some(End::Stopped);
                self.guests.drain(..).for_each(|guest| guest.hand_back(Exit::Hangup(Hangup::restarting())));
            }
        }
        self.carry_out();
    }

    fn carry_out(&mut self) {
        let mut leaving = Vec::new();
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
                Output::Release(id) => leaving.extend(self.take_guest(id).map(|guest| (guest, Exit::Left))),
                Output::Close(id) => {
                    leaving.extend(self.take_guest(id).map(|guest| (guest, Exit::Hangup(Hangup::Dismissed))));
                }
                Output::Desynced(id) => {
                    METRICS.desyncs.inc();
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
                    tracing::info!(id = %finished.replay.id(), "match ended");
                    self.rooms.results.save(self.code, *finished);
                }
                Output::Ended => self.end = Some(End::Closed),
                other => tracing::error!(?other, "a room asked for something that this server cannot do"),
            }
        }
        // Last, or their next request could find a directory that still counts them in.
        for (guest, exit) in leaving {
            guest.hand_back(exit);
        }
    }

    fn socket(&mut self, id: ConnectionId) -> Option<&mut Socket> {
        self.guests.iter_mut().map(|guest| &mut *guest.socket).find(|socket| socket.id == id)
    }

    fn take_guest(&mut self, id: ConnectionId) -> Option<Arrival> {
        let index = self.guests.iter().position(|guest| guest.socket.id == id)?;
        Some(self.guests.remove(index))
    }

    fn deadline(&self) -> Instant {
        // A real-time match wakes often enough to do both of these on its way. Even an empty room has a pulse,
        // since a late wake is how it learns of a stall.
        let checkpoint = self.is_unsaved.then_some(self.next_checkpoint + SLACK);
        self.room_deadline().into_iter().chain(checkpoint).fold(self.next_pulse + SLACK, Instant::min)
    }

    fn room_deadline(&self) -> Option<Instant> {
        self.created.checked_add(Duration::from_millis(self.room.deadline()))
    }

    fn checkpoint(&mut self) {
        if let Some(checkpoint) = self.room.incremental_checkpoint() {
            self.rooms.journal.note(self.id, checkpoint);
        }
    }

    fn millis(&self, now: Instant) -> Millis {
        now.saturating_duration_since(self.created).as_millis() as Millis
    }
}

/// Runs on a panic too, which so ends this room and nothing else.
impl Drop for RoomTask {
    fn drop(&mut self) {
        self.rooms.remove(self.code);
        if self.end != Some(End::Stopped) {
            self.rooms.journal.forget(self.id);
        }
        METRICS.room_faults.inc_by(self.end.is_none().into());
        let why = match self.end {
            Some(_) => "This server's host has closed the room.",
            None => "The room has closed because of a fault in the server.",
        };
        for guest in self.guests.drain(..) {
            guest.hand_back(Exit::Refused(Refusal::new(ErrorCode::RoomClosed, why)));
        }
    }
}
