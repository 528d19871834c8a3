//! Revision 2 of Five Point Five, which adds a dash, arenas, kinds of rock, guns, gadgets, perks and modes.
//!
//! Start reading at [`game`], which runs a match of rounds. [`round`] holds the state of one round, and [`tick`]
//! steps it. Files that are named for a thing, such as [`ship`], hold its state and what it does alone. Files that
//! are named for an activity, such as [`shooting`], say how things act on each other.

mod arena;
mod blasting;
mod bot;
mod bullet;
mod collecting;
mod colliding;
mod dash;
mod game;
mod gear;
mod harming;
mod level;
mod loose;
mod observe;
mod phases;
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
pub(super) mod trial;
mod tuning;

pub(crate) use game::FivePointFive;
