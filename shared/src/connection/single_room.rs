//! A stand-in for the server that has one room, and no sockets or accounts.

use std::collections::{BTreeMap, VecDeque};

use super::handshake::{Entry, Handshake, Step};
use crate::{
    Millis,
    protocol::{Format, Player, ServerMessage},
    room::{Checkpoint, ConnectionId, Output, Room},
};

/// Sessions speak only this format.
const FORMAT: Format = Format::Bincode;

/// One [`Room`], and the [`Handshake`] of each connection to it. Offline play and simulations use it in place
/// of a server. Every request for a room leads into this one, whatever code or game it names.
///
/// ```
/// use seedcade_shared::{
///     PlayerId, RoomCode,
///     connection::SingleRoom,
///     protocol::Player,
///     room::{ConnectionId, Output, Room, RoomConfig},
///     session::Session,
/// };
///
/// let (code, id) = (RoomCode::from_bits(0), ConnectionId(1));
/// let mut server = SingleRoom::new(Room::new(code, &RoomConfig::new("flappy-duck"), [7; 32], 0)?);
/// server.connect(id, Player::new(PlayerId::from_bits(1), "Ada"));
///
/// let mut session = Session::new("any token");
/// session.join(code);
/// session.poll_connect(0);
/// session.opened(0);
/// while let Some(frame) = session.poll_transmit() {
///     server.receive(id, &frame, 0);
///     while let Some(output) = server.poll_output() {
///         if let Output::Send { frame, .. } = output {
///             session.receive(&frame, 0);
///         }
///     }
/// }
/// assert_eq!(session.lobby().map(|lobby| lobby.room), Some(code));
/// # Ok::<(), seedcade_shared::Refusal>(())
/// ```
pub struct SingleRoom {
    room: Room,
    connections: BTreeMap<ConnectionId, Peer>,
    outputs: VecDeque<Output>,
}

struct Peer {
    player: Player,
    handshake: Handshake,
    is_in_room: bool,
}

impl SingleRoom {
    /// A server with this room and no connections.
    pub fn new(room: Room) -> Self {
        Self { room, connections: BTreeMap::new(), outputs: VecDeque::new() }
    }

    /// The room, to ask for its summary or its deadline.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// See [`Room::checkpoint`].
    pub fn checkpoint(&mut self) -> Option<Checkpoint> {
        self.room.checkpoint()
    }

    /// Opens a connection. Its hello will be welcomed as `player`, whatever token it gives.
    pub fn connect(&mut self, id: ConnectionId, player: Player) {
        let connection = Peer { player, handshake: Handshake::new(FORMAT), is_in_room: false };
        self.connections.insert(id, connection);
    }

    /// Reads one frame from a connection. A frame from a closed connection is ignored.
    pub fn receive(&mut self, id: ConnectionId, frame: &[u8], now: Millis) {
        self.receive_waiting(id, frame, now, now);
    }

    /// See [`Room::receive_waiting`].
    pub fn receive_waiting(&mut self, id: ConnectionId, frame: &[u8], arrived: Millis, now: Millis) {
        match self.connections.get_mut(&id) {
            Some(connection) if connection.is_in_room => self.room.receive_waiting(id, frame, arrived, now),
            Some(connection) => {
                let step = connection.handshake.receive(frame);
                self.take_step(id, step, now);
            }
            None => {}
        }
        self.collect_outputs();
    }

    /// Says that a connection has closed.
    pub fn disconnect(&mut self, id: ConnectionId, now: Millis) {
        self.connections.remove(&id);
        self.room.disconnect(id, now);
        self.collect_outputs();
    }

    /// See [`Room::advance`].
    pub fn advance(&mut self, now: Millis) {
        self.room.advance(now);
        self.collect_outputs();
    }

    /// The next thing to do, for the room or for a handshake. Drain this after every other call.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    fn take_step(&mut self, id: ConnectionId, step: Step, now: Millis) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        let player = connection.player.clone();
        match step {
            Step::Identify { .. } => {
                let welcome = connection.handshake.welcome(player, String::new());
                self.send(id, &welcome);
            }
            Step::Enter(entry) => {
                let revisions = connection.handshake.revisions();
                let entered = match entry {
                    Entry::Watch { .. } => self.room.watch_with(id, player, FORMAT, revisions, now),
                    Entry::Join { .. } | Entry::Quick { .. } => {
                        self.room.join_with(id, player, FORMAT, revisions, now)
                    }
                };
                match entered.map_err(|refusal| connection.handshake.refused(refusal)) {
                    Ok(()) => connection.is_in_room = true,
                    Err(next) => self.take_step(id, next, now),
                }
            }
            Step::Reply(message) => self.send(id, &message),
            Step::Wait => {}
            Step::Close(refusal) => {
                self.send(id, &ServerMessage::Error(refusal));
                self.connections.remove(&id);
                self.outputs.push_back(Output::Close(id));
            }
        }
    }

    fn send(&mut self, to: ConnectionId, message: &ServerMessage) {
        self.outputs.push_back(Output::Send { to, frame: message.encode(FORMAT) });
    }

    fn collect_outputs(&mut self) {
        while let Some(output) = self.room.poll_output() {
            match &output {
                Output::Release(id) => {
                    self.connections.entry(*id).and_modify(|connection| connection.is_in_room = false);
                }
                Output::Close(id) => _ = self.connections.remove(id),
                _ => {}
            }
            self.outputs.push_back(output);
        }
    }
}
