//! The server's side of the simulation: a real room and the real handshake, behind simulated sockets.

use fastrand::Rng;
use seedcade_shared::{
    Millis, PlayerId, RoomCode,
    connection::SingleRoom,
    protocol::{ClientMessage, Format, Lobby, Player, ServerMessage},
    replay::Replay,
    room::{ConnectionId, Output, Room, RoomConfig},
};

use super::pipe::{Packet, Pipe, Quality};

pub(super) const CODE_BITS: u64 = 0;

pub(super) struct SimulatedSocket {
    pub(super) up: Pipe,
    pub(super) down: Pipe,
    pub(super) player: usize,
    has_joined: bool,
    /// The last lobby that was sent down it, for as long as it is in the room.
    pub(super) lobby: Option<Lobby>,
}

pub(super) struct SimulatedServer {
    room: SingleRoom,
    /// Every socket that was ever opened. A socket's index is its connection id.
    pub(super) sockets: Vec<SimulatedSocket>,
    /// The next batch with an input in it that goes down this socket will be damaged.
    pub(super) corrupts: Option<usize>,
    pub(super) started_at: Option<Millis>,
    pub(super) replays: Vec<Replay>,
    /// Whether the room has changed since this was last cleared.
    pub(super) has_changed: bool,
    pub(super) desyncs: u32,
    /// How many joins arrived after their player had already joined on a newer socket.
    pub(super) overtaken_joins: u32,
}

impl SimulatedServer {
    pub(super) fn new(config: &RoomConfig, rng: &mut Rng) -> Self {
        let entropy = std::array::from_fn(|_| rng.u8(..));
        let room =
            Room::new(RoomCode::from_bits(CODE_BITS), config, entropy, 0).expect("scenarios are valid");
        Self {
            room: SingleRoom::new(room),
            sockets: Vec::new(),
            corrupts: None,
            started_at: None,
            replays: Vec::new(),
            has_changed: false,
            desyncs: 0,
            overtaken_joins: 0,
        }
    }

    /// Starts to open a socket for a player, and returns its index.
    pub(super) fn dial(&mut self, player: usize, quality: Quality, rng: &mut Rng, now: Millis) -> usize {
        let (mut up, down) = (Pipe::new(quality, rng.fork(), now), Pipe::new(quality, rng.fork(), now));
        up.send(Packet::Open, now);
        self.sockets.push(SimulatedSocket { up, down, player, has_joined: false, lobby: None });
        self.sockets.len() - 1
    }

    pub(super) fn room(&self) -> &Room {
        self.room.room()
    }

    pub(super) fn due(&self) -> Millis {
        let waking =
            self.sockets.iter().filter(|socket| socket.lobby.is_none() || !self.room().can_frames_wait());
        waking.filter_map(|socket| socket.up.due()).fold(self.room().deadline(), Millis::min)
    }

    /// As on the real server, frames wait for a match's next step, and those that are read together are timed by the
    /// first of them.
    pub(super) fn step(&mut self, now: Millis) {
        if now < self.due() {
            return;
        }
        for index in 0..self.sockets.len() {
            let arrived = self.sockets[index].up.due().unwrap_or(now);
            while let Some(packet) = self.sockets[index].up.receive(now) {
                self.receive(index, packet, arrived, now);
                self.handle_outputs(now);
            }
        }
        self.room.advance(now);
        self.handle_outputs(now);
    }

    fn receive(&mut self, index: usize, packet: Packet, arrived: Millis, now: Millis) {
        let (id, socket) = (ConnectionId(index as u64), &mut self.sockets[index]);
        match packet {
            Packet::Open => {
                self.room.connect(id, Player::new(PlayerId::from_bits(socket.player as u64), ""));
                socket.down.send(Packet::Open, now);
            }
            Packet::Frame(frame) => {
                self.count_overtaken_join(index, &frame);
                self.room.receive_waiting(id, &frame, arrived, now);
            }
            Packet::Close => {
                socket.lobby = None;
                self.room.disconnect(id, now);
            }
        }
    }

    fn count_overtaken_join(&mut self, index: usize, frame: &[u8]) {
        let [socket, newer @ ..] = &mut self.sockets[index..] else { return };
        if !socket.has_joined
            && let Ok(ClientMessage::Join { .. }) = ClientMessage::decode(frame, Format::Bincode)
        {
            socket.has_joined = true;
            self.overtaken_joins +=
                u32::from(newer.iter().any(|newer| newer.player == socket.player && newer.has_joined));
        }
    }

    fn handle_outputs(&mut self, now: Millis) {
        while let Some(output) = self.room.poll_output() {
            match output {
                Output::Send { to, mut frame } => {
                    let index = to.0 as usize;
                    if self.corrupts == Some(index)
                        && let Ok(ServerMessage::Batch(mut batch)) =
                            ServerMessage::decode(&frame, Format::Bincode)
                        && let Some(controls) = batch.log.last_mut()
                    {
                        *controls ^= 0b0101;
                        (frame, self.corrupts) = (ServerMessage::Batch(batch).encode(Format::Bincode), None);
                    }
                    match ServerMessage::decode(&frame, Format::Bincode) {
                        Ok(ServerMessage::Lobby(lobby)) => self.sockets[index].lobby = Some(*lobby),
                        Ok(ServerMessage::Left { .. }) => self.sockets[index].lobby = None,
                        _ => {}
                    }
                    self.sockets[index].down.send(Packet::Frame(frame), now);
                }
                Output::Close(id) => {
                    let socket = &mut self.sockets[id.0 as usize];
                    socket.lobby = None;
                    socket.down.send(Packet::Close, now);
                }
                Output::Desynced(_) => self.desyncs += 1,
                Output::Changed => {
                    self.has_changed = true;
                    self.started_at =
                        self.started_at.or_else(|| self.room().summary().playing.then_some(now));
                }
                Output::Finished(finished) => self.replays.push(finished.replay),
                _ => {}
            }
        }
    }
}
