//! Clients' sockets. Nothing here knows about HTTP routes or rooms.

mod http_stream;
mod movable_stream;
mod socket;

pub(crate) use http_stream::{http_stream, take_upgraded};
pub(crate) use socket::{ClientSocket, CloseReason};
