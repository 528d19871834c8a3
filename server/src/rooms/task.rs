//! One room's task. It owns the room's sockets, passes their frames and the time to the [`Room`], and carries
//! out what the room asks for.

use std::{
    collections::HashMap,
    future::poll_fn,
    pin::{Pin, pin},
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use seedcade_shared::{
    ErrorCode, Millis, PlayerId, Refusal, RoomCode, Today,
    room::{Output, Room, ViewRate},
};
use tokio::{
    sync::{mpsc, oneshot, watch},
    task::coop,
    time::{self, Instant, Sleep},
};
use tokio_util::{sync::CancellationToken, task::task_tracker::TaskTrackerToken};
use tracing::Instrument;

use super::{
    clock::RoomClock,
    directory::RoomDirectory,
    load::Shedding,
    messages::{Entrant, Intent, RoomCommand, RoomDetails},
    saver::{RoomSaver, RoomStorage},
    share::RoomShare,
    socket::{RoomExit, RoomSocket},
    sockets::{Failure, OpenSocket, ReadPass, ReceivedFrame, RoomSockets},
    threads::{RoomThread, RoomThreads},
    wake_flag::WakeFlag,
};
use crate::{
    limits::ServerLimiter,
    listing::RoomListing,
    metrics::METRICS,
    players::AuthenticatedPlayer,
    ranking::{Calendar, ROOM_CLOSED},
    store::{RoomId, RoomKey},
    transport::{ClientSocket, CloseReason},
};

/// How long a checkpoint or a liveness check may be put off, in the hope that the room wakes for something
/// else anyway.
const TIMER_TOLERANCE: Duration = Duration::from_millis(100);
/// If a room wakes later than this, the whole server has stalled. The room's clock then leaves out the rest
/// of the delay.
const MAX_LATENESS: Duration = Duration::from_secs(1);
const LOAD_CHECK_INTERVAL: Duration = Duration::from_millis(200);

/// What all rooms share.
pub(super) struct RoomContext {
    pub(super) directory: RoomDirectory,
    /// The secret from which the daily levels are made, and the calendar by which they change.
    pub(super) daily_levels: watch::Sender<Option<([u8; 32], Arc<Calendar>)>>,
    pub(super) limiter: Arc<ServerLimiter>,
    pub(super) threads: Arc<RoomThreads>,
}

impl RoomContext {
    fn today(&self) -> Option<Today> {
        let daily_levels = self.daily_levels.borrow();
        let (key, calendar) = daily_levels.as_ref()?;
        Some(Today::new(calendar.daily_number()?, *key))
    }
}

/// Why a room's task is ending.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EndReason {
    /// The room has closed for good.
    Closed,
    /// The server is stopping, or its lease has run out. The room will be resumed from its checkpoint.
    Stopped,
}

pub(super) struct RoomTask {
    code: RoomCode,
    room: Room,
    inbox: mpsc::Receiver<RoomCommand>,
    context: Arc<RoomContext>,
    saver: RoomSaver,
    sockets: RoomSockets,
    thread: Arc<RoomThread>,
    /// A less busy thread, which the room moves to at the end of this poll.
    next_thread: Option<Arc<RoomThread>>,
    share: RoomShare,
    /// Holding these keeps each member's token recognised, so that they can reconnect while the database is
    /// down.
    members: HashMap<PlayerId, Arc<AuthenticatedPlayer>>,
    clock: RoomClock,
    next_liveness_check: Instant,
    next_load_check: Instant,
    playing_since: Option<Instant>,
    end: Option<EndReason>,
    /// Whoever has closed the room, and waits until that is certain.
    closed_for: Option<oneshot::Sender<()>>,
}

impl RoomTask {
    pub(super) fn new(
        id: RoomId,
        room: Room,
        listing: &RoomListing,
        inbox: mpsc::Receiver<RoomCommand>,
        context: Arc<RoomContext>,
        storage: RoomStorage,
    ) -> Box<Self> {
        let (now, code, thread) = (Instant::now(), listing.code, context.threads.choose().clone());
        Box::new(Self {
            code,
            room,
            inbox,
            context,
            saver: RoomSaver::new(RoomKey { code, id }, storage, listing),
            sockets: RoomSockets::default(),
            share: RoomShare::new(thread.shares.clone()),
            thread,
            next_thread: None,
            members: HashMap::new(),
            clock: RoomClock::starting_at(now),
            next_liveness_check: now,
            next_load_check: now,
            playing_since: None,
            end: None,
            closed_for: None,
        })
    }

    /// Runs the room until it closes or `stopping` is cancelled. `running` is held until its sockets are handed back.
    pub(super) fn spawn(mut self: Box<Self>, stopping: CancellationToken, running: TaskTrackerToken) {
        let span = tracing::info_span!(parent: None, "room", code = %self.code);
        self.thread.runtime.clone().spawn(async move {
            // Tokio's budget for one poll could put a player's input off for a step. Each socket has its own budget.
            coop::unconstrained(self.run(&stopping)).instrument(span).await;
            match self.next_thread.take().filter(|_| self.end.is_none()) {
                Some(thread) => {
                    self.sockets.detach();
                    self.share.move_to(thread.shares.clone());
                    self.thread = thread;
                    self.spawn(stopping, running);
                }
                None => drop((self, running)),
            }
        });
    }

    /// Returns when the room has ended, or is to move.
    async fn run(&mut self, stopping: &CancellationToken) {
        let (mut timer, mut stopped) = (pin!(time::sleep(Duration::ZERO)), pin!(stopping.cancelled()));
        let task = poll_fn(|cx| Poll::Ready(cx.waker().clone())).await;
        let (stop, commands) = (WakeFlag::new(&task), WakeFlag::new(&task));
        self.sockets.attach(&task);
        poll_fn(|cx| {
            let is_stopping = stop.take().is_some() && stopped.as_mut().poll(&mut stop.context()).is_ready();
            // A room that stops is polled once more, so that it carries out the commands that came before the stop.
            if !is_stopping {
                ready!(self.share.poll_turn(cx));
            }
            let now = Instant::now();
            if self.poll(cx, &commands, timer.as_mut(), now).is_ready() || is_stopping {
                self.end.get_or_insert(EndReason::Stopped);
                return Poll::Ready(());
            }
            self.share.charge(now, Instant::now());
            if self.next_thread.is_some() && self.end.is_none() { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }

    /// The room changes, saves, and then sends. If it must wait for a commit, it sends in a later poll.
    fn poll(
        &mut self,
        cx: &mut Context<'_>,
        commands: &WakeFlag,
        mut timer: Pin<&mut Sleep>,
        now: Instant,
    ) -> Poll<()> {
        if !self.saver.is_owner() {
            return Poll::Ready(());
        }
        if let Some(stall) = now.checked_duration_since(timer.deadline() + MAX_LATENESS) {
            METRICS.lateness.observe((stall + MAX_LATENESS).as_secs_f64());
            self.clock.leave_out(stall);
            self.room.excuse_stall(self.clock.read(now));
        }
        let (was_waiting, mut checkpoint_due) = (self.saver.is_waiting(), None);
        if !was_waiting {
            self.update(cx, commands, now);
            match self.end {
                Some(_) => self.saver.closed(),
                None => checkpoint_due = self.saver.checkpoint_if_due(&mut self.room, now),
            }
        }
        let mut deadline = now + TIMER_TOLERANCE;
        if self.saver.poll_committed(cx).is_ready() {
            if self.end.is_some() {
                return Poll::Ready(());
            }
            self.flush(cx, now);
            // A deadline that has already passed must not look like a stall.
            deadline = self.deadline(checkpoint_due).max(now);
            self.sockets.set_frames_wait(self.room.can_frames_wait());
            if was_waiting {
                cx.waker().wake_by_ref();
            }
        }
        if timer.deadline() != deadline {
            timer.as_mut().reset(deadline);
        }
        if timer.poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    }

    /// Gives the room its commands, its frames and the time.
    fn update(&mut self, cx: &mut Context<'_>, commands: &WakeFlag, now: Instant) {
        let is_check_due = now >= self.next_liveness_check;
        if is_check_due || self.playing_since.is_none() {
            self.context.today().into_iter().for_each(|today| self.room.set_today(today));
        }
        if commands.take().is_some() {
            while let Poll::Ready(Some(command)) = self.inbox.poll_recv(&mut commands.context()) {
                self.handle_command(cx, command, now);
                if self.end.is_some() {
                    return;
                }
            }
        }
        self.read(cx, now);
        if let Some(late) = self.room_deadline().and_then(|deadline| now.checked_duration_since(deadline)) {
            METRICS.lateness.observe(late.as_secs_f64());
        }
        self.room.advance(self.clock.read(now));
        self.drain_outputs(now);
        if is_check_due {
            self.check_liveness(now);
        }
        if now >= self.next_load_check {
            self.follow_load(now);
        }
    }

    fn read(&mut self, cx: &Context<'_>, now: Instant) {
        let mut pass = ReadPass::default();
        while let Some(read) = self.sockets.next_frame(cx, &mut pass, now) {
            match read {
                Ok(ReceivedFrame { from, bytes, arrived }) => {
                    self.room.receive_waiting(from, &bytes, self.clock.read(arrived), self.clock.read(now));
                }
                Err(failure) => self.disconnect(failure, now),
            }
            self.drain_outputs(now);
        }
    }

    fn check_liveness(&mut self, now: Instant) {
        self.next_liveness_check = now + ClientSocket::LIVENESS_INTERVAL;
        // The shorter limit on silence applies only once the match has run for as long as that limit. Otherwise
        // a client's silence in the lobby would count against it.
        let is_strict =
            self.playing_since.is_some_and(|since| now >= since + ClientSocket::SILENCE_LIMIT_IN_MATCH);
        let silence_limit =
            if is_strict { ClientSocket::SILENCE_LIMIT_IN_MATCH } else { ClientSocket::SILENCE_LIMIT };
        for failure in self.sockets.check_liveness(now, silence_limit) {
            self.disconnect(failure, now);
        }
    }

    /// Brings the room's share up to date. If the thread is short of time, the room moves or slows its views.
    fn follow_load(&mut self, now: Instant) {
        self.next_load_check = now + LOAD_CHECK_INTERVAL;
        if self.playing_since.is_some() {
            self.next_thread = self.context.threads.rebalance(&self.thread, self.share.load());
        }
        let shedding = self.thread.meter.read().shedding;
        self.share.update(self.sockets.address(), self.playing_since.is_some(), shedding);
        self.room.set_view_rate(match shedding {
            Shedding::Nothing => ViewRate::Full,
            Shedding::HeavyViews | Shedding::NewRooms if self.share.is_exceeded() => ViewRate::Slow,
            _ => ViewRate::SlowForSpectators,
        });
    }

    /// Sends all that is queued, for as long as the lease lasts. The loss of a socket is a change to the room, so it
    /// is sent in the next poll.
    fn flush(&mut self, cx: &mut Context<'_>, now: Instant) {
        for failure in self.sockets.flush(cx, || self.saver.is_owner()) {
            self.disconnect(failure, now);
            cx.waker().wake_by_ref();
        }
    }

    fn disconnect(&mut self, (id, why): Failure, now: Instant) {
        // The node that relayed this socket is gone, which must not cost its player a pause.
        if why.is_restart() {
            self.room.excuse_stall(self.clock.read(now));
        }
        self.sockets.remove(id, RoomExit::Close(why));
        self.room.disconnect(id, self.clock.read(now));
        self.drain_outputs(now);
    }

    fn handle_command(&mut self, cx: &Context<'_>, command: RoomCommand, now: Instant) {
        let time = self.clock.read(now);
        match command {
            RoomCommand::Enter(entrant, socket) => self.admit(cx, entrant, socket, time),
            RoomCommand::Rename(player) => self.room.rename(&player, time),
            RoomCommand::Expel(player, why) => self.room.expel(player, &why, time),
            RoomCommand::Describe(answer) => _ = answer.send(RoomDetails::of(&self.room)),
            RoomCommand::Saved(id) => self.room.saved(id),
            RoomCommand::Close(done) => {
                self.closed_for = Some(done);
                self.room.close(ROOM_CLOSED, time);
            }
        }
        self.drain_outputs(now);
    }

    fn admit(&mut self, cx: &Context<'_>, entrant: Entrant, socket: Box<dyn RoomSocket>, now: Millis) {
        let Entrant { intent, revisions, identity, address } = entrant;
        let (id, player, format) = (socket.id(), identity.player(), socket.format());
        let player_id = player.id;
        // A ban that came while this waited in the inbox found no room to take the player out of.
        if let Err(why) = identity.check() {
            return socket.hand_back(RoomExit::Close(CloseReason::Refused(why)));
        }
        let entered = match intent {
            Intent::Watch => self.room.watch_with(id, player, format, &revisions, now),
            Intent::Quick if !self.room.summary().is_quick_match_for(&player) => {
                Err(Refusal::new(ErrorCode::RoomFull, "That match has just started. Try again."))
            }
            Intent::Join | Intent::Quick => self.room.join_with(id, player, format, &revisions, now),
        };
        if let Err(refusal) = entered {
            return socket.hand_back(RoomExit::Refused(refusal));
        }
        tracing::debug!(connection = id.0, player = %player_id, ?intent, "entered");
        self.members.insert(player_id, identity);
        self.sockets.add(OpenSocket::new(socket, address, intent, cx.waker()));
    }

    fn drain_outputs(&mut self, now: Instant) {
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send { to, frame } => self.sockets.send(to, frame),
                Output::Offer { to, frame } => self.sockets.offer(to, frame, &self.context.limiter, now),
                Output::Release(id) => self.sockets.remove(id, RoomExit::Left),
                Output::Close(id) => self.sockets.remove(id, RoomExit::Close(CloseReason::ClosedByRoom)),
                Output::Desynced(id) => {
                    METRICS.desyncs.inc();
                    tracing::warn!(connection = id.0, "a client's state hash did not match");
                }
                Output::Changed => self.follow_change(now),
                Output::Finished(finished) => {
                    tracing::info!(id = %finished.replay.id(), "match ended");
                    self.saver.finished(*finished);
                }
                Output::Ended => self.end = Some(EndReason::Closed),
                other => tracing::error!(?other, "a room asked for something that this server cannot do"),
            }
        }
    }

    fn follow_change(&mut self, now: Instant) {
        let listing = RoomListing::from(self.room.summary());
        self.playing_since = listing.playing.then(|| self.playing_since.unwrap_or(now));
        self.members.retain(|&id, _| listing.knows(id));
        self.next_load_check = now;
        if listing.playing {
            self.clock.align(self.room.deadline());
        }
        if self.context.directory.update(&listing) {
            self.saver.listed(&listing);
        }
    }

    /// When to wake next. A real-time match wakes so often that checkpoints and liveness checks cause no extra
    /// wake. Even an empty room wakes for its liveness check, because waking late is how it notices a stall.
    fn deadline(&self, checkpoint_due: Option<Instant>) -> Instant {
        let checkpoint = checkpoint_due.map(|due| due + TIMER_TOLERANCE);
        self.room_deadline()
            .into_iter()
            .chain(checkpoint)
            .fold(self.next_liveness_check + TIMER_TOLERANCE, Instant::min)
    }

    fn room_deadline(&self) -> Option<Instant> {
        self.clock.instant_of(self.room.deadline())
    }
}

/// This also runs after a panic, so a panic ends this one room and tells its players.
impl Drop for RoomTask {
    fn drop(&mut self) {
        self.context.directory.remove(self.code);
        let is_unsure = match self.end {
            Some(EndReason::Closed) => self.saver.is_waiting(),
            _ => self.saver.may_be_undone(),
        };
        let closed = |why| Some(Refusal::new(ErrorCode::RoomClosed, why));
        let refusal = match self.end {
            // The room is never told that its sockets go, or its checkpoint would count their players as away.
            Some(EndReason::Stopped) => {
                self.saver.stopped(&mut self.room);
                None
            }
            Some(EndReason::Closed) if is_unsure => None,
            Some(EndReason::Closed) => {
                self.closed_for.take().into_iter().for_each(|done| _ = done.send(()));
                closed("This server's host has closed the room.")
            }
            None => {
                METRICS.room_faults.inc();
                self.saver.closed();
                closed("The room has closed because of a fault in the server.")
            }
        };
        let close =
            || RoomExit::Close(refusal.clone().map_or(CloseReason::restarting(), CloseReason::Refused));
        let exit = || refusal.clone().map_or_else(close, RoomExit::Refused);
        for (mut socket, exit) in self.sockets.drain(exit) {
            if is_unsure {
                socket.discard_unsent();
            }
            socket.hand_back(if is_unsure { close() } else { exit });
        }
    }
}
