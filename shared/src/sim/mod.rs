//! Running any game without knowing its type. Rooms, sessions and replays reach the rules only through here.

mod erased;
mod input;
mod registry;
mod running;

pub(crate) use erased::Sim;
pub(crate) use registry::{Registry, Revision};
