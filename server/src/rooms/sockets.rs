//! The sockets in one room. Only those that have something to read or to send are polled.

use std::{
    net::IpAddr,
    sync::Arc,
    task::{Context, Poll, Waker},
    time::Duration,
};

use bytes::Bytes;
use seedcade_shared::{protocol::Format, room::ConnectionId};
use tokio::time::Instant;

use super::{
    messages::Intent,
    socket::{RoomExit, RoomSocket},
    wake_flag::WakeFlag,
};
use crate::{
    limits::{ServerLimiter, ViewBudget},
    transport::{ClientSocket, CloseReason},
};

/// A socket that must close, and why.
pub(super) type Failure = (ConnectionId, CloseReason);

pub(super) struct OpenSocket {
    id: ConnectionId,
    socket: Box<dyn RoomSocket>,
    woken: WakeFlag,
    /// Whether its frames may wait for a match's next step.
    may_wait: bool,
    has_unsent: bool,
    address: IpAddr,
    intent: Intent,
    /// It has one only while it is offered views, so that an idle socket takes no part of its address's rate.
    view_budget: Option<ViewBudget>,
}

impl OpenSocket {
    pub(super) fn new(socket: Box<dyn RoomSocket>, address: IpAddr, intent: Intent, task: &Waker) -> Self {
        let (id, woken) = (socket.id(), WakeFlag::new(task));
        // A spectator sends no inputs, and a program's inputs name no tick.
        let may_wait = intent != Intent::Watch && socket.format() == Format::Bincode;
        Self { id, socket, woken, may_wait, has_unsent: true, address, intent, view_budget: None }
    }
}

#[derive(Default)]
pub(super) struct RoomSockets {
    open: Vec<OpenSocket>,
    /// The sockets that are out of the room. They are handed back when the others are flushed, since that sends
    /// their last frames. By then the directory is up to date, so a player's next request does not find them here.
    leaving: Vec<(Box<dyn RoomSocket>, RoomExit)>,
    frames_wait: bool,
}

pub(super) struct ReceivedFrame {
    pub(super) from: ConnectionId,
    pub(super) bytes: Bytes,
    /// When the first of the frames that are read together reached the socket.
    pub(super) arrived: Instant,
}

/// How far one pass over the sockets has come.
#[derive(Default)]
pub(super) struct ReadPass {
    /// The socket that is being read, since when it has been ready, and how many frames it has given.
    current: Option<(ConnectionId, Instant, usize)>,
}

impl RoomSockets {
    pub(super) fn add(&mut self, socket: OpenSocket) {
        socket.woken.set_wakes_task(!(self.frames_wait && socket.may_wait));
        self.open.insert(self.open.partition_point(|open| open.id < socket.id), socket);
    }

    pub(super) fn remove(&mut self, id: ConnectionId, exit: RoomExit) {
        if let Ok(index) = self.index_of(id) {
            self.leaving.push((self.open.remove(index).socket, exit));
        }
    }

    /// The address that answers for the room's cost: that of its longest-connected player, or else of a spectator.
    pub(super) fn address(&self) -> Option<IpAddr> {
        self.open.iter().min_by_key(|open| open.intent == Intent::Watch).map(|open| open.address)
    }

    /// While `frames_wait`, players' frames do not wake the task. Reading them only when the match steps spares the
    /// room most of its wakes, each of which finds it gone from the processor's caches.
    pub(super) fn set_frames_wait(&mut self, frames_wait: bool) {
        if std::mem::replace(&mut self.frames_wait, frames_wait) != frames_wait {
            self.open.iter().for_each(|open| open.woken.set_wakes_task(!(frames_wait && open.may_wait)));
        }
    }

    /// Call this before the room moves to another thread.
    pub(super) fn detach(&mut self) {
        self.open.iter_mut().for_each(|open| open.socket.detach());
    }

    /// Call this first in a new task.
    pub(super) fn attach(&mut self, task: &Waker) {
        self.frames_wait = false;
        self.open.iter_mut().for_each(|open| open.woken = WakeFlag::new(task));
    }

    /// The next frame from any socket, or `None` when `pass` has been through them all. Sockets may be removed
    /// between two calls.
    pub(super) fn next_frame(
        &mut self,
        cx: &Context<'_>,
        pass: &mut ReadPass,
        now: Instant,
    ) -> Option<Result<ReceivedFrame, Failure>> {
        let first = pass.current.map_or(0, |(id, ..)| self.open.partition_point(|open| open.id < id));
        for &mut OpenSocket { id, ref mut socket, ref woken, .. } in &mut self.open[first..] {
            let current = pass.current.filter(|&(current, ..)| current == id);
            let Some((_, arrived, frames)) = current.or_else(|| Some((id, woken.take()?, 0))) else {
                continue;
            };
            if frames == ClientSocket::FRAMES_PER_POLL {
                woken.context().waker().wake_by_ref();
                cx.waker().wake_by_ref();
            } else if let Poll::Ready(frame) = socket.poll_frame(&mut woken.context(), now) {
                pass.current = Some((id, arrived, frames + 1));
                return Some(
                    frame.map(|bytes| ReceivedFrame { from: id, bytes, arrived }).map_err(|why| (id, why)),
                );
            }
        }
        None
    }

    pub(super) fn send(&mut self, to: ConnectionId, frame: Bytes) {
        if let Some(open) = self.get(to) {
            open.has_unsent = true;
            open.socket.send(frame);
        }
    }

    /// Sends a view, unless the receiver is behind or its address has had its share.
    pub(super) fn offer(
        &mut self,
        to: ConnectionId,
        view: Bytes,
        limiter: &Arc<ServerLimiter>,
        now: Instant,
    ) {
        let Some(open) = self.get(to) else { return };
        open.view_budget = open.view_budget.take().or_else(|| limiter.view_budget(open.address));
        if open.view_budget.as_mut().is_none_or(|budget| budget.spend(view.len(), now)) {
            open.has_unsent = true;
            open.socket.offer(view);
        }
    }

    pub(super) fn check_liveness(&mut self, now: Instant, silence_limit: Duration) -> Vec<Failure> {
        let failure = |open: &mut OpenSocket| {
            open.view_budget.take_if(|budget| budget.is_idle(now));
            // The check may queue a ping.
            open.has_unsent = true;
            Some((open.id, open.socket.check_liveness(now, silence_limit).err()?))
        };
        self.open.iter_mut().filter_map(failure).collect()
    }

    /// Sends all that is queued. `may_send` is asked again for each socket.
    pub(super) fn flush(&mut self, cx: &mut Context<'_>, may_send: impl Fn() -> bool) -> Vec<Failure> {
        self.leaving.extract_if(.., |_| may_send()).for_each(|(socket, exit)| socket.hand_back(exit));
        let failure = |open: &mut OpenSocket| {
            let Poll::Ready(flushed) = open.socket.poll_flush(cx) else { return None };
            open.has_unsent = false;
            Some((open.id, flushed.err()?))
        };
        let unsent = self.open.iter_mut().filter(|open| open.has_unsent);
        unsent.take_while(|_| may_send()).filter_map(failure).collect()
    }

    /// Takes every socket out. Those that were still in the room get the reason that `exit` gives.
    pub(super) fn drain(
        &mut self,
        exit: impl Fn() -> RoomExit,
    ) -> impl Iterator<Item = (Box<dyn RoomSocket>, RoomExit)> {
        self.open.drain(..).map(move |open| (open.socket, exit())).chain(self.leaving.drain(..))
    }

    fn index_of(&self, id: ConnectionId) -> Result<usize, usize> {
        self.open.binary_search_by_key(&id, |open| open.id)
    }

    fn get(&mut self, id: ConnectionId) -> Option<&mut OpenSocket> {
        self.index_of(id).ok().map(|index| &mut self.open[index])
    }
}
