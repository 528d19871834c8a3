//! The threads that rooms run on. There is one for each core, and each has a single-threaded runtime.
//!
//! A room and its sockets are on one thread, so a packet wakes only that thread and passes through no channel.

use std::{io, num::NonZero, sync::Arc, thread};

use tokio::runtime::{Builder, Handle};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{
    load::{Load, LoadMeter, Shedding},
    share::Shares,
};

/// The next thread is used only once this one is so busy, since waking two threads costs more than waking one.
const LOAD_BEFORE_SPREADING: f32 = 0.35;
/// A room moves to a thread that is less busy than its own by this much, not counting the room.
const GAP_WORTH_A_MOVE: f32 = 0.15;

pub(super) struct RoomThread {
    pub(super) runtime: Handle,
    pub(super) meter: LoadMeter,
    pub(super) shares: Arc<Shares>,
}

impl RoomThread {
    fn on(runtime: Handle) -> Arc<Self> {
        let shares = Arc::<Shares>::default();
        let turns = shares.clone();
        runtime.spawn(async move { turns.run().await });
        Arc::new(Self { runtime, meter: LoadMeter::default(), shares })
    }
}

/// The threads end when this is dropped. Rooms and links share it, so those must end first.
pub(crate) struct RoomThreads {
    threads: Vec<Arc<RoomThread>>,
    _stop: DropGuard,
}

impl RoomThreads {
    pub(crate) fn start() -> io::Result<Self> {
        let stop = CancellationToken::new();
        let guard = stop.clone().drop_guard();
        let start = |number| {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            let thread = RoomThread::on(runtime.handle().clone());
            let (measured, stop) = (thread.clone(), stop.clone());
            thread::Builder::new()
                .name(format!("rooms-{number}"))
                .spawn(move || runtime.block_on(stop.run_until_cancelled(measured.meter.run())))?;
            Ok(thread)
        };
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Self { threads: (0..cores).map(start).collect::<io::Result<_>>()?, _stop: guard })
    }

    /// Runs rooms on the caller's runtime, so that they follow a test's paused clock. It stands in for two threads,
    /// whose load is what the test records.
    #[cfg(test)]
    pub(crate) fn on_current_runtime() -> Self {
        let threads = [(); 2].map(|()| RoomThread::on(Handle::current())).into();
        Self { threads, _stop: CancellationToken::new().drop_guard() }
    }

    #[cfg(test)]
    pub(crate) fn record_loads(&self, loads: [f32; 2]) {
        self.threads.iter().zip(loads).for_each(|(thread, busy)| thread.meter.record(busy));
    }

    pub(crate) fn loads(&self) -> impl Iterator<Item = Load> {
        self.threads.iter().map(|thread| thread.meter.read())
    }

    /// Whether every thread refuses new rooms.
    pub(crate) fn are_full(&self) -> bool {
        self.loads().all(|load| load.shedding == Shedding::NewRooms)
    }

    /// The runtime for other work that passes frames to rooms.
    pub(crate) fn runtime(&self) -> Handle {
        self.choose().runtime.clone()
    }

    /// The first thread that is not busy, or else the least busy.
    pub(super) fn choose(&self) -> &Arc<RoomThread> {
        let percent =
            |thread: &&Arc<RoomThread>| (100.0 * thread.meter.read().busy.max(LOAD_BEFORE_SPREADING)) as u32;
        self.threads.iter().min_by_key(percent).expect("there is a thread for each core")
    }

    /// Finds a better thread for a room that is `room_load` of the load on `current`, and counts it there at once.
    /// Otherwise every room would move before the next sample.
    pub(super) fn rebalance(&self, current: &RoomThread, room_load: f32) -> Option<Arc<RoomThread>> {
        let others = current.meter.read().busy - room_load;
        let better = (others > LOAD_BEFORE_SPREADING + GAP_WORTH_A_MOVE).then(|| self.choose())?;
        (better.meter.read().busy + GAP_WORTH_A_MOVE < others).then(|| {
            current.meter.add(-room_load);
            better.meter.add(room_load);
            better.clone()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn rooms_fill_one_thread_first_and_move_only_until_the_loads_are_close() {
        let all = RoomThreads::on_current_runtime();
        let chosen = |loads| {
            all.record_loads(loads);
            all.threads.iter().position(|thread| Arc::ptr_eq(thread, all.choose())).unwrap()
        };
        assert_eq!([[0.3, 0.0], [0.4, 0.0], [0.6, 0.5], [0.5, 0.6]].map(chosen), [0, 1, 1, 0]);

        let moves = |loads, room_load| {
            all.record_loads(loads);
            std::iter::from_fn(|| all.rebalance(&all.threads[0], room_load)).take(100).count()
        };
        assert_eq!([moves([0.45, 0.0], 0.01), moves([0.8, 0.7], 0.01), moves([0.9, 0.0], 0.9)], [0; 3]);
        assert_eq!(moves([0.95, 0.0], 0.1), 4);
    }
}
