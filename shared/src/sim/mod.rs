//! Running any game without knowing its type. Rooms, sessions and replays reach the rules only through here.

mod arcade;
mod erased;
mod input;
mod revision;
mod running;

pub use arcade::{Arcade, ArcadeError};
pub(crate) use erased::Sim;
pub(crate) use revision::Revision;
