//! The authority over one room: who is in it, its match, and what to send to whom.
//!
//! A [`Room`] is a state machine. Connections, their frames and the time go in. [`Output`]s and the next
//! deadline come out. Inside, a room has its *members* and their *connections*, the *options* for its next
//! match, and a *table* of seats. A *party* has as many tables as its members need, and keeps a score.
//!
//! ```
//! use seedcade_shared::{
//!     PlayerId, RoomCode,
//!     protocol::{Format, Player},
//!     room::{ConnectionId, Output, Room, RoomConfig},
//! };
//!
//! let mut config = RoomConfig::new("acorn");
//! config.bots = Some(1);
//! let mut room = Room::new(RoomCode::from_bits(0), &config, [7; 32], 0)?;
//!
//! let connection = ConnectionId(1);
//! room.join(connection, Player::new(PlayerId::from_bits(1), "Ada"), Format::Json, 0)?;
//! room.receive(connection, br#""ready""#, 0);
//!
//! // Ada never moves, so time jumps from one deadline to the next until the bot has won.
//! let finished = loop {
//!     match room.poll_output() {
//!         Some(Output::Finished(finished)) => break finished,
//!         Some(_frame_to_send) => {}
//!         None => room.advance(room.deadline()),
//!     }
//! };
//! assert!(finished.replay.standings()[0].bot.is_some());
//! # Ok::<(), seedcade_shared::Refusal>(())
//! ```

mod announce;
mod checkpoint;
mod config;
mod connections;
mod entry;
mod host;
mod lifecycle;
mod members;
mod options;
mod output;
mod party;
mod quick_start;
mod requests;
mod restart;
mod result;
mod revisions;
mod rounds;
mod seating;
mod state;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod view_rate;
mod waits;

pub(crate) use checkpoint::StoredRoom;
pub use checkpoint::{Checkpoint, LogPart};
pub use config::RoomConfig;
pub use output::{ConnectionId, Finished, Output};
pub use party::party_standings;
pub use result::RANKED_PAUSES;
pub use state::Room;
pub use summary::Summary;
pub use view_rate::ViewRate;
