//! Revision 1 of Five Point Five.
//!
//! Start reading at [`game`], which runs a match of rounds. [`round`] holds the state of one round, and
//! [`tick`] steps it with the help of [`shooting`], [`collisions`] and [`collecting`].
//!
//! Revision 1 is released, so it must not change what it computes: stored replays depend on its outcomes and
//! on the bytes of its snapshots. New rules belong in a new revision. Only the bot may change, because its
//! choices are logged like a person's.

mod bot;
mod bullet;
mod collecting;
mod collisions;
mod field;
mod game;
mod level;
mod observe;
mod pickup;
mod pilot;
mod rock;
mod round;
mod settings;
mod ship;
mod shooting;
mod snapshot;
#[cfg(test)]
mod tests;
mod tick;
mod tuning;

pub(crate) use game::FivePointFive;
