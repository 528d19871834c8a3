//! Revision 1 of Acorn.
//!
//! Revision 1 is released, so it must not change what it computes: stored replays depend on its outcomes and
//! on the bytes of its snapshots. New rules belong in a new revision.

mod game;
#[cfg(test)]
mod tests;

pub(crate) use game::Acorn;
