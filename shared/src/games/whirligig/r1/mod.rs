//! Revision 1 of Whirligig.
//!
//! [`state`] holds a match, [`game`] takes its moves, and [`rounds`] steps it with the help of [`flight`].
//!
//! Revision 1 is released, so it must not change what it computes: stored replays depend on its outcomes and
//! on the bytes of its snapshots. New rules belong in a new revision.

mod flight;
mod game;
mod layout;
mod level;
mod rounds;
mod settings;
mod snapshot;
mod state;
mod tanks;
#[cfg(test)]
mod tests;

pub(crate) use state::Whirligig;
