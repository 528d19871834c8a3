//! A WebSocket client that speaks the JSON protocol.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{net::TcpStream, time};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, tungstenite::Message};

const TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct JsonClient {
    pub(crate) socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub(crate) token: String,
    pub(crate) id: Value,
    pub(crate) room: String,
}

impl JsonClient {
    pub(crate) async fn connect(address: &str, query: &str) -> Self {
        // Without Nagle's algorithm, a message never waits for the one before it to be acknowledged.
        let connect =
            tokio_tungstenite::connect_async_with_config(format!("ws://{address}/ws{query}"), None, true);
        Self::over(connect.await.unwrap().0)
    }

    pub(crate) fn over(socket: WebSocketStream<MaybeTlsStream<TcpStream>>) -> Self {
        Self { socket, token: String::new(), id: Value::Null, room: String::new() }
    }

    pub(crate) async fn hello(mut self, token: &str) -> Self {
        let id = self.ask(json!({"hello": {"token": token}}), "welcome").await["player"]["id"].clone();
        Self { token: token.into(), id, ..self }
    }

    pub(crate) async fn join(mut self, room: &str) -> Self {
        self.ask(json!({"join": {"room": room}}), "lobby").await;
        Self { room: room.into(), ..self }
    }

    pub(crate) async fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).await.unwrap();
    }

    /// Sends a message, and waits for the next one of this kind.
    pub(crate) async fn ask(&mut self, message: Value, kind: &str) -> Value {
        self.send(message).await;
        self.next(kind).await
    }

    pub(crate) async fn next(&mut self, kind: &str) -> Value {
        self.until(kind, |_| true).await
    }

    /// Waits for a message of this kind that is `wanted`. An unexpected error fails the test.
    pub(crate) async fn until(&mut self, kind: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let found = async {
            loop {
                let message: Value =
                    serde_json::from_slice(&self.frame().await.expect("an open socket")).unwrap();
                match message.get(kind) {
                    Some(found) if wanted(found) => return found.clone(),
                    _ => assert!(message.get("error").is_none(), "waiting for {kind}, got {message}"),
                }
            }
        };
        time::timeout(TIMEOUT, found).await.unwrap_or_else(|_| panic!("no {kind} came"))
    }

    /// The next data frame, or `None` once the socket has closed.
    pub(crate) async fn frame(&mut self) -> Option<Vec<u8>> {
        loop {
            match time::timeout(TIMEOUT, self.socket.next()).await.unwrap()?.ok()? {
                message @ (Message::Text(_) | Message::Binary(_)) => return Some(message.into_data().into()),
                Message::Close(_) => return None,
                _ => {}
            }
        }
    }
}
