//! Revision 1 of Squid Run and of Flappy Duck.
//!
//! Revision 1 is released, so it must not change what it computes: stored replays depend on its outcomes and
//! on the bytes of its snapshots. New rules belong in a new revision. Only the bot may change, because its
//! choices are logged like a person's.

mod bot;
mod button;
mod course;
mod duck;
mod game;
mod mode;
mod route;
mod snapshot;
mod squid;
#[cfg(test)]
mod tests;

pub(crate) use duck::Duck;
pub(crate) use game::RunnerGame;
pub(crate) use squid::Squid;
