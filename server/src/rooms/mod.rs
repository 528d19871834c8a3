//! The rooms that run on this server. Each is one task, which owns the sockets of everyone in it.

mod clock;
mod directory;
mod load;
mod messages;
mod registry;
mod resume;
mod saver;
mod share;
mod socket;
mod sockets;
mod task;
mod threads;
mod wake_flag;

pub(crate) use messages::{Entrant, Intent, RoomDetails};
pub(crate) use registry::{RoomRegistry, no_space, too_busy, unknown_room};
pub(crate) use resume::{apply_results, decode_room};
pub(crate) use saver::RoomStorage;
pub(crate) use socket::{RoomExit, RoomSocket};
pub(crate) use threads::RoomThreads;
