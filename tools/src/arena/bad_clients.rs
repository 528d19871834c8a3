//! Clients that misbehave, on the benchmark's own server.

use std::{
    io::Write,
    net::{SocketAddr, TcpStream},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread::{self, Scope},
    time::Duration,
};

use seedcade_shared::games::five_point_five;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::{error::Result, server::ServerProcess};

const SILENT: usize = 2000;
const UPGRADE: &str = "GET /ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
                       Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/// Starts 2,000 clients that say nothing, one that floods the server, and one that never reads. The last two
/// reconnect when they are dropped. All stop when `is_over` is set.
pub(super) fn start<'scope>(
    scope: &'scope Scope<'scope, '_>,
    server: &ServerProcess,
    is_over: &'scope AtomicBool,
) -> Result<()> {
    let address = server.address;
    scope.spawn(move || {
        let connect = |index| {
            let mut tcp = TcpStream::connect(address)?;
            tcp.write_all(if index % 2 == 0 { UPGRADE.as_bytes() } else { b"" }).map(|()| tcp)
        };
        let _held: Vec<_> =
            (0..SILENT).map(|index| connect(index).expect("the server takes connections")).collect();
        while !is_over.load(Relaxed) {
            thread::sleep(Duration::from_millis(100));
        }
    });
    // The second stays under the limit on messages, and each of its own is answered at length.
    for (message, pause) in
        [(json!({"input": {}}), Duration::ZERO), (json!("x".repeat(4000)), Duration::from_millis(8))]
    {
        let token = server.new_player()?;
        let room =
            server.create("rooms", &token, &json!({"game": five_point_five::ID, "bots": 1}), "code")?;
        scope.spawn(move || {
            while !is_over.load(Relaxed) {
                let Ok(mut socket) = enter(address, &token, &room, []) else { continue };
                while !is_over.load(Relaxed) && socket.send(Message::text(message.to_string())).is_ok() {
                    thread::sleep(pause);
                }
                thread::sleep(Duration::from_millis(250));
            }
        });
    }
    Ok(())
}

/// Joins a room, says `more`, and is ready.
pub(super) fn enter(
    address: SocketAddr,
    token: &str,
    room: &str,
    more: impl IntoIterator<Item = Value>,
) -> Result<WebSocket<TcpStream>> {
    let tcp = TcpStream::connect(address)?;
    tcp.set_write_timeout(Some(Duration::from_secs(3)))?;
    let (mut socket, _) = tungstenite::client(format!("ws://{address}/ws?format=json"), tcp)?;
    for message in [json!({"hello": {"token": token}}), json!({"join": {"room": room}})]
        .into_iter()
        .chain(more)
        .chain([json!("ready")])
    {
        socket.send(Message::text(message.to_string()))?;
    }
    Ok(socket)
}
