//! Revision 1 of Stance.
//!
//! Revision 1 is released, so it must not change what it computes: stored replays depend on its outcomes and
//! on the bytes of its snapshots. New rules belong in a new revision. Only the bot may change, because its
//! choices are logged like a person's.

mod bot;
mod decks;
mod fighter;
mod game;
mod observe;
#[cfg(test)]
mod tests;
mod track;
mod trial;

pub(crate) use game::StanceGame;
pub use trial::trial;
