//! The threads that rooms run on. There is one for each core, and each has a single-threaded runtime.
//!
//! A room and its sockets stay on one thread, so a packet wakes only that thread and passes through no
//! channel.

use std::{io, num::NonZero, thread};

use tokio::runtime::{Builder, Handle};
use tokio_util::sync::{CancellationToken, DropGuard};

/// A thread gets this many rooms before the next one is used, because waking a thread costs more than a
/// room's work does.
const ROOMS_BEFORE_SPREADING: usize = 128;

/// The threads end when this is dropped.
pub(crate) struct RoomThreads {
    runtimes: Vec<Handle>,
    _stop: DropGuard,
}

impl RoomThreads {
    pub(crate) fn start() -> io::Result<Self> {
        let stop = CancellationToken::new();
        let guard = stop.clone().drop_guard();
        let start = |number| {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            let (handle, stopped) = (runtime.handle().clone(), stop.clone().cancelled_owned());
            thread::Builder::new()
                .name(format!("rooms-{number}"))
                .spawn(move || runtime.block_on(stopped))?;
            Ok(handle)
        };
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Self { runtimes: (0..cores).map(start).collect::<io::Result<_>>()?, _stop: guard })
    }

    /// Runs rooms on the caller's runtime, so that they follow a test's paused clock.
    #[cfg(test)]
    pub(crate) fn on_current_runtime() -> Self {
        Self { runtimes: vec![Handle::current()], _stop: CancellationToken::new().drop_guard() }
    }

    pub(super) fn spawn(&self, room: impl Future<Output = ()> + Send + 'static) {
        let load = |runtime: &&Handle| (runtime.metrics().num_alive_tasks() + 1).max(ROOMS_BEFORE_SPREADING);
        if let Some(runtime) = self.runtimes.iter().min_by_key(load) {
            runtime.spawn(room);
        }
    }
}
