//! Clients' sockets. Nothing here knows about HTTP routes or rooms.

mod connection_id;
mod http_stream;
mod movable_stream;
mod socket;
mod websocket;

pub(crate) use connection_id::connection_id;
pub(crate) use http_stream::{http_stream, take_upgraded};
pub(crate) use socket::{ClientSocket, CloseReason};
