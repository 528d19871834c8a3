//! The player's session, and what is at its other end: a server, or a room on this device.

use seedcade_shared::{
    Millis,
    game::Controls,
    labels,
    protocol::Lobby,
    session::{Link, Session},
};

use super::offline::OfflineRoom;
use crate::{
    address::Address,
    platform::{Network, SocketEvent},
};

pub(crate) struct ServerConnection {
    pub(crate) session: Session,
    /// While this is set, the session talks to it and the socket is closed.
    pub(crate) offline: Option<OfflineRoom>,
    pub(super) server: Address,
}

impl ServerConnection {
    pub(super) fn new(server: Address, token: Option<&str>) -> Self {
        Self { session: Session::new(token.unwrap_or_default()), offline: None, server }
    }

    /// Passes the session everything that the socket has received.
    pub(super) fn receive(&mut self, network: &mut dyn Network, now: Millis) {
        while let Some(event) = network.poll_socket() {
            match event {
                SocketEvent::Opened => self.session.opened(now),
                SocketEvent::Received(message) => self.session.receive(&message, now),
                SocketEvent::Closed => self.session.closed(now),
            }
        }
    }

    /// Moves the match on to `now`, with the controls that each of this device's seats holds.
    pub(super) fn update(&mut self, controls: &[Controls], now: Millis) {
        match &mut self.offline {
            Some(offline) => offline.room.update(&mut self.session, controls, now),
            None => self.session.update(controls, now),
        }
    }

    pub(super) fn transmit(&mut self, network: &mut dyn Network) {
        if let Some(offline) = &mut self.offline {
            offline.room.exchange(&mut self.session);
        }
        while let Some(message) = self.session.poll_transmit() {
            network.send(&message);
        }
    }

    /// Names the room that the player is in, such as "Room KM7QX".
    pub(crate) fn room_name(&self, lobby: &Lobby) -> String {
        if self.offline.is_some() { "Offline".into() } else { format!("Room {}", lobby.room) }
    }

    /// The player's name, or a stand-in if no server has given them one.
    pub(crate) fn player_name(&self) -> &str {
        self.session.player().map_or(labels::OFFLINE, |player| &player.name)
    }

    /// The server's address as another device can reach it.
    pub(crate) fn public_address(&self) -> Address {
        let announced = self.session.address().and_then(Address::parse);
        announced.filter(|_| self.server.is_loopback()).unwrap_or_else(|| self.server.clone())
    }

    /// Whether the player is in a room from which no news is coming.
    pub(crate) fn is_reconnecting(&self) -> bool {
        let Some(lobby) = self.session.lobby() else { return false };
        let is_running = !lobby.paused && self.session.result().is_none();
        let is_stalled = is_running && self.session.mirror().is_some_and(|mirror| mirror.is_stalled());
        self.session.link() != Link::Online || is_stalled
    }
}
