//! Seedcade's rules, rooms and netcode, with no I/O, clock, async or graphics.
//!
//! A match is its [`Setup`](game::Setup) plus the log of what the server applied. The wire, the
//! replay file, spectating and reconnecting are all that one log.

#![warn(missing_docs)]
// Floats round differently between targets, and every target must reach the same state.
#![deny(clippy::float_arithmetic)]

mod codec;
pub mod connection;
mod daily;
pub mod game;
pub mod games;
mod ids;
mod input_queue;
pub mod labels;
mod log;
pub mod math;
pub mod protocol;
mod refusal;
pub mod replay;
mod rng;
pub mod room;
mod seed;
pub mod session;
#[cfg(test)]
mod testing;
mod time;

pub use daily::{Daily, Today};
pub use ids::{MatchId, PlayerId, RoomCode, Seat};
pub use refusal::{ErrorCode, Refusal};
pub use seed::{Seed, SeedHash};
pub use time::{Millis, TICKS_PER_SECOND, Tick};
