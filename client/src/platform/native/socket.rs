//! A WebSocket on a background thread.

use std::{thread, time::Duration};

use futures_util::{SinkExt, StreamExt};
use tokio::{
    sync::mpsc::{self, Receiver, Sender, error::TryRecvError},
    time::timeout,
};
use tokio_tungstenite::{connect_async_with_config, tungstenite::Message};

use crate::platform::SocketEvent;

/// The most messages that may wait in each direction. With more, reconnecting is quicker than catching up.
const QUEUE_LIMIT: usize = 1024;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);

/// Dropping it closes the connection and ends its thread.
pub(super) struct Socket {
    outgoing: Option<Sender<Message>>,
    incoming: Receiver<SocketEvent>,
}

impl Socket {
    pub(super) fn open(url: String) -> Self {
        let (outgoing, to_send) = mpsc::channel(QUEUE_LIMIT);
        let (received, incoming) = mpsc::channel(QUEUE_LIMIT);
        thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
            runtime.block_on(relay(&url, to_send, received))
        });
        Self { outgoing: Some(outgoing), incoming }
    }

    pub(super) fn send(&mut self, message: &[u8]) {
        let message = Message::binary(message.to_vec());
        self.outgoing.take_if(|outgoing| outgoing.try_send(message).is_err());
    }

    pub(super) fn poll(&mut self) -> Option<SocketEvent> {
        match self.incoming.try_recv() {
            Ok(event) => Some(event),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(SocketEvent::Closed),
        }
    }
}

/// Passes messages both ways until anything fails. The cause does not matter, because the client always
/// reconnects.
async fn relay(url: &str, mut to_send: Receiver<Message>, received: Sender<SocketEvent>) -> Option<()> {
    let no_delay = true;
    let connecting = connect_async_with_config(url, None, no_delay);
    let (mut socket, _) = timeout(CONNECT_TIMEOUT, connecting).await.ok()?.ok()?;
    received.try_send(SocketEvent::Opened).ok()?;
    loop {
        tokio::select! {
            message = to_send.recv() => match message {
                Some(message) => socket.send(message).await.ok()?,
                None => return socket.close(None).await.ok(),
            },
            message = socket.next() => {
                if let Message::Binary(bytes) = message?.ok()? {
                    received.try_send(SocketEvent::Received(bytes.into())).ok()?;
                }
            }
        }
    }
}
