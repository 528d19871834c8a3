//! What the client needs in order to reach a server.

use std::sync::mpsc::Sender;

use seedcade_shared::replay::MAX_FILE_BYTES;
use serde::Serialize;

use crate::address::Address;

/// The most bytes that are read from a file. One byte more than the largest replay shows that it
/// is too large.
pub(super) const READ_LIMIT: usize = MAX_FILE_BYTES + 1;

/// Something that happened on the WebSocket.
#[derive(Debug)]
pub(crate) enum SocketEvent {
    Opened,
    Received(Vec<u8>),
    Closed,
}

/// An HTTP request, with a path relative to the server's root.
#[derive(Debug, Serialize)]
pub(crate) struct HttpRequest {
    pub(crate) method: &'static str,
    pub(crate) path: String,
    pub(crate) token: Option<String>,
    pub(crate) body: Option<String>,
}

/// The server's answer, whatever its status.
#[derive(Debug)]
pub(crate) struct HttpResponse {
    pub(crate) status: u16,
    pub(crate) body: Vec<u8>,
}

/// One server's WebSocket and HTTP API, and the token that this device has for that server.
pub(crate) trait Network {
    fn server(&self) -> &Address;

    /// Moves to another server, and returns whether it could. A page stays with the server that served it.
    fn switch_server(&mut self, server: Address) -> bool;

    fn load_token(&self) -> Option<String>;

    fn save_token(&mut self, token: &str);

    /// Opens the socket. Events from an earlier socket are dropped.
    fn connect(&mut self);

    fn disconnect(&mut self);

    fn send(&mut self, message: &[u8]);

    fn poll_socket(&mut self) -> Option<SocketEvent>;

    /// Starts a request. If the server cannot be reached, `answer` is dropped with nothing sent.
    fn fetch(&mut self, request: HttpRequest, answer: Sender<HttpResponse>);
}
