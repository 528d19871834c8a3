//! The people in a room: their seats, their connections, and who may not come back.

mod connections;
mod membership;
mod seats;

pub(super) use connections::{Connection, Connections, Role};
pub(super) use membership::Members;
pub(super) use seats::{PlayerStatus, SavedSeats, Seats};
