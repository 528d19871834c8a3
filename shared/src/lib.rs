//! Seedcade's rules, rooms and netcode, with no I/O, clock, async or graphics.
//!
//! # Making a game
//!
//! `docs/making-a-game.md` in the repository builds one from an empty folder. A game needs only these:
//!
//! - [`game`] has the traits to implement, starting at [`Game`](game::Game).
//! - [`math`], [`Rng`] and [`codec`] give geometry, random draws and snapshots that are the same on every machine.
//! - An [`Arcade`] lists the games of a server and its client.
//! - [`conformance::check`] tests the rules, and [`headless`] plays them at full speed.
//!
//! All of it keeps working in later releases. What may grow is marked `#[non_exhaustive]` or has private fields, and
//! a trait only ever gains items that have defaults.
//!
//! # Matches, rooms and sessions
//!
//! A match is its [`Setup`](game::Setup) plus the log of what the server applied. The wire, the replay file,
//! spectating and reconnecting all carry that one log. Here two bots play a match, and its replay is checked:
//!
//! ```
//! use seedcade_shared::{
//!     Seed,
//!     game::BotLevel,
//!     games,
//!     replay::{Exhibition, Replay},
//! };
//!
//! let setup = games::find("five-point-five")?.setup(Seed::Open(55), 2);
//! let file = Exhibition::new(setup, &[BotLevel::Hard, BotLevel::Easy])?.finish().to_bytes();
//!
//! let replay = Replay::from_bytes(&file)?;
//! replay.verify()?;
//! assert_eq!(replay.standings()[0].place, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A server runs a [`Room`](room::Room) for each group of players, and each client runs a
//! [`Session`](session::Session). [`SingleRoom`](connection::SingleRoom) shows the two talking to each other.

#![warn(missing_docs)]
// Floats round differently between targets, and every target must reach the same state.
#![deny(clippy::float_arithmetic)]

mod built_in;
pub mod codec;
pub mod conformance;
pub mod connection;
mod daily;
mod early_presses;
pub mod game;
pub mod games;
pub mod headless;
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
mod sim;
#[cfg(test)]
mod testing;
mod time;

pub use daily::{Daily, Today};
pub use ids::{MatchId, PlayerId, RoomCode, Seat};
pub use refusal::{ErrorCode, Refusal};
pub use rng::Rng;
pub use seed::{Seed, SeedHash};
pub use sim::{Arcade, ArcadeError};
pub use time::{Millis, TICKS_PER_SECOND, Tick};
