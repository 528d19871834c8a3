//! The threads that rooms run on: one single-threaded runtime per core.
//!
//! A room and its sockets stay on one thread, so a packet wakes one thread and crosses no channel.

use std::{io, num::NonZero, thread};

use tokio::runtime::{Builder, Handle};

/// Waking a thread costs more than a room's work does, so a thread is filled this far before the
/// next is used.
const ROOMS_BEFORE_SPREADING: usize = 128;

pub(super) struct Shards(Vec<Handle>);

impl Shards {
    pub(super) fn start() -> io::Result<Self> {
        let start = |number| {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            let handle = runtime.handle().clone();
            thread::Builder::new()
                .name(format!("rooms-{number}"))
                .spawn(move || runtime.block_on(std::future::pending::<()>()))?;
            Ok(handle)
        };
        (0..thread::available_parallelism().map_or(1, NonZero::get))
            .map(start)
            .collect::<io::Result<_>>()
            .map(Self)
    }

    pub(super) fn spawn(&self, room: impl Future<Output = ()> + Send + 'static) {
        let load = |shard: &&Handle| (shard.metrics().num_alive_tasks() + 1).max(ROOMS_BEFORE_SPREADING);
        if let Some(shard) = self.0.iter().min_by_key(load) {
            shard.spawn(room);
        }
    }
}
