//! The server's side of the simulation: a real `Room`, and the little that the server adds to it.

use fastrand::Rng;
use seedcade_shared::{
    Millis, PlayerId, RoomCode,
    protocol::{ClientMessage, Format, Player, ServerMessage},
    replay::Replay,
    room::{ConnectionId, Output, Room, RoomConfig},
};

use super::pipe::{Packet, Pipe, Quality};

pub(super) const CODE_BITS: u64 = 0;

/// One socket, by its index among all that were ever opened.
pub(super) struct Wire {
    pub(super) up: Pipe,
    pub(super) down: Pipe,
    player: Player,
    is_in_room: bool,
}

pub(super) struct Host {
    room: Room,
    pub(super) wires: Vec<Wire>,
    /// Damages the next batch with an input in it that goes down this wire.
    pub(super) corrupts: Option<usize>,
    pub(super) started_at: Option<Millis>,
    pub(super) replay: Option<Replay>,
    pub(super) desyncs: u32,
}

impl Host {
    pub(super) fn new(config: &RoomConfig, rng: &mut Rng) -> Self {
        let entropy = std::array::from_fn(|_| rng.u8(..));
        let room =
            Room::new(RoomCode::from_bits(CODE_BITS), config, entropy, 0).expect("scenarios are valid");
        Self { room, wires: Vec::new(), corrupts: None, started_at: None, replay: None, desyncs: 0 }
    }

    pub(super) fn dial(&mut self, player: usize, quality: Quality, rng: &mut Rng, now: Millis) -> usize {
        let (mut up, down) = (Pipe::new(quality, rng.fork(), now), Pipe::new(quality, rng.fork(), now));
        up.send(Packet::Open, now);
        let player = Player::new(PlayerId::from_bits(player as u64), "");
        self.wires.push(Wire { up, down, player, is_in_room: false });
        self.wires.len() - 1
    }

    pub(super) fn due(&self) -> Millis {
        self.wires.iter().filter_map(|wire| wire.up.due()).fold(self.room.deadline(), Millis::min)
    }

    pub(super) fn step(&mut self, now: Millis) {
        for index in 0..self.wires.len() {
            while let Some(packet) = self.wires[index].up.receive(now) {
                self.receive(index, packet, now);
                self.carry_out(now);
            }
        }
        self.room.advance(now);
        self.carry_out(now);
    }

    fn receive(&mut self, index: usize, packet: Packet, now: Millis) {
        let (id, wire) = (ConnectionId(index as u64), &mut self.wires[index]);
        let frame = match packet {
            Packet::Open => return wire.down.send(Packet::Open, now),
            Packet::Close => return self.room.disconnect(id, now),
            Packet::Frame(frame) if wire.is_in_room => return self.room.receive(id, &frame, now),
            Packet::Frame(frame) => frame,
        };
        let answer = match ClientMessage::decode(&frame, Format::Bincode) {
            Ok(ClientMessage::Hello { .. }) => {
                ServerMessage::Welcome { player: wire.player.clone(), address: String::new() }
            }
            Ok(ClientMessage::Ping) => ServerMessage::Pong {},
            Ok(ClientMessage::Join { .. }) => {
                match self.room.join(id, wire.player.clone(), Format::Bincode, now) {
                    Ok(()) => return wire.is_in_room = true,
                    Err(refusal) => ServerMessage::Error(refusal),
                }
            }
            other => panic!("a session sent {other:?} outside a room"),
        };
        wire.down.send(Packet::Frame(answer.encode(Format::Bincode)), now);
    }

    fn carry_out(&mut self, now: Millis) {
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
                    self.wires[index].down.send(Packet::Frame(frame), now);
                }
                Output::Release(id) => self.wires[id.0 as usize].is_in_room = false,
                Output::Close(id) => self.wires[id.0 as usize].down.send(Packet::Close, now),
                Output::Desynced(_) => self.desyncs += 1,
                Output::Changed if self.room.summary().playing => _ = self.started_at.get_or_insert(now),
                Output::Finished(finished) => self.replay = Some(finished.replay),
                _ => {}
            }
        }
    }
}
