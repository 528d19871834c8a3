//! The live rooms. Each runs as one task, which owns the sockets of everyone in it.

mod directory;
mod messages;
mod registry;
mod task;
mod threads;

pub(crate) use messages::{RoomDetails, RoomExit};
pub(crate) use registry::RoomRegistry;
pub(crate) use threads::RoomThreads;
