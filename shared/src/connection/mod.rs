//! The server's side of a connection while it is outside a room.
//!
//! The server, offline play and the link simulation all run the same [`Handshake`].

mod handshake;
mod single_room;

pub use handshake::{Entry, Handshake, Step};
pub use single_room::SingleRoom;
