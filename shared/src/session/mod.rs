//! A player's end of a connection: the room as they know it, their clock, prediction and rollback.
//!
//! A [`Session`] is a state machine. Its owner opens sockets, passes frames both ways and calls
//! [`Session::update`] once a frame. A game without secrets is then drawn from its [`Mirror`], and a game with
//! secrets from its [`Views`].

mod clock;
mod events;
mod inbound;
mod link;
mod mirror;
mod requests;
mod rewind;
mod rivals;
mod state;
#[cfg(test)]
mod tests;
mod views;

pub use link::Link;
pub use mirror::Mirror;
pub use rewind::Rewind;
pub use state::{RoomChange, Session, Stats};
pub use views::Views;
