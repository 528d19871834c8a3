//! A player's side of the simulation: a real `Session`, a loop that draws frames, and random disturbances.

use fastrand::Rng;
use seedcade_shared::{Millis, RoomCode, game::Controls, session::Session};

use super::{
    party_guest,
    pipe::{Packet, Quality},
    server::{CODE_BITS, SimulatedServer},
    stats::PlayStats,
};
use crate::random_input::RandomInput;

/// The server gives up on a silent socket after this long.
const PING_DEADLINE: Millis = 8000;

/// One player's device and link.
#[derive(Debug, Clone, Copy)]
pub(crate) struct DeviceProfile {
    pub(crate) link: Quality,
    pub(crate) frames_per_second: u64,
    /// How fast its clock runs, in millionths of the server's.
    pub(crate) clock_rate: u64,
    /// Whether it drops, reloads and hides now and then.
    pub(crate) is_unlucky: bool,
}

impl DeviceProfile {
    pub(crate) fn on(link: Quality) -> Self {
        Self { link, frames_per_second: 60, clock_rate: 1_000_000, is_unlucky: false }
    }

    pub(super) fn unlucky(rng: &mut Rng) -> Self {
        let delay = rng.u64(1..250);
        Self {
            link: Quality {
                delay,
                jitter: rng.u64(..=delay),
                stall: rng.choice([0, 200, 1500]).unwrap_or(0),
            },
            frames_per_second: rng.choice([20, 30, 60, 144]).unwrap_or(60),
            clock_rate: rng.u64(990_000..=1_010_000),
            is_unlucky: true,
        }
    }
}

/// What a player does besides pressing keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Behaviour {
    /// They get ready once, and their luck is bad only until that match ends.
    OneMatch,
    /// They do whatever a party offers, at random.
    PartyGuest,
    /// They do nothing, and have no more bad luck.
    Resting,
}

pub(super) struct SimulatedClient {
    pub(super) behaviour: Behaviour,
    number: usize,
    device: DeviceProfile,
    rng: Rng,
    pub(super) session: Session,
    pub(super) socket: Option<usize>,
    random_input: RandomInput,
    next_frame_us: u64,
    next_disturbance: Millis,
    has_said_ready: bool,
    pub(super) stats: PlayStats,
    /// The desyncs of the earlier sessions, which reloads have replaced.
    earlier_desyncs: u64,
}

impl SimulatedClient {
    pub(super) fn new(number: usize, device: DeviceProfile, behaviour: Behaviour, mut rng: Rng) -> Self {
        Self {
            behaviour,
            number,
            device,
            session: joining(),
            socket: None,
            random_input: RandomInput::new(rng.u64(..), 0),
            next_frame_us: rng.u64(..100_000),
            next_disturbance: rng.u64(..15_000),
            has_said_ready: false,
            stats: PlayStats::default(),
            earlier_desyncs: 0,
            rng,
        }
    }

    pub(super) fn due(&self) -> Millis {
        self.next_frame_us / 1000
    }

    pub(super) fn desyncs(&self) -> u64 {
        self.earlier_desyncs + self.session.stats().desyncs
    }

    /// Draws one frame, and returns how many ticks it simulated again.
    pub(super) fn frame(&mut self, server: &mut SimulatedServer, is_pressing_keys: bool, now: Millis) -> u32 {
        self.next_frame_us += 1_000_000 / self.device.frames_per_second;
        // Each device counts from a zero of its own, at a rate of its own.
        let local = 777_777 * self.number as u64 + now * self.device.clock_rate / 1_000_000;
        let is_at_risk = match self.behaviour {
            Behaviour::OneMatch => server.started_at.is_some() && server.replays.is_empty(),
            Behaviour::PartyGuest => true,
            Behaviour::Resting => false,
        };
        let is_disturbed = self.device.is_unlucky && now >= self.next_disturbance && is_at_risk;
        if is_disturbed {
            self.disturb(server, now);
        }
        while let Some(packet) = self.socket.and_then(|socket| server.sockets[socket].down.receive(now)) {
            match packet {
                Packet::Open => self.session.opened(local),
                Packet::Frame(frame) => {
                    self.stats.received(&frame, &self.session);
                    self.session.receive(&frame, local);
                }
                Packet::Close => self.session.closed(local),
            }
        }
        if self.session.poll_connect(local) {
            let old = self.socket.replace(server.dial(self.number, self.device.link, &mut self.rng, now));
            old.into_iter().for_each(|old| server.sockets[old].up.send(Packet::Close, now));
        }
        match self.behaviour {
            Behaviour::OneMatch => self.get_ready(),
            Behaviour::PartyGuest if self.rng.u64(..self.device.frames_per_second) == 0 => {
                party_guest::act(&mut self.session, &mut self.rng);
            }
            Behaviour::PartyGuest | Behaviour::Resting => {}
        }
        self.random_input.follow(&self.session);
        let controls =
            if is_pressing_keys && !is_disturbed { self.random_input.controls(now) } else { Controls::NONE };
        let rollbacks = self.session.stats().rollbacks;
        self.session.update(&[controls], local);
        while let (Some(frame), Some(socket)) = (self.session.poll_transmit(), self.socket) {
            self.stats.sent(&frame, &self.session, server.started_at, now);
            server.sockets[socket].up.send(Packet::Frame(frame), now);
        }
        let counters = self.session.stats();
        if !self.device.is_unlucky {
            self.stats.drew(&mut self.session, controls, 1000 / self.device.frames_per_second);
        }
        let ahead = self
            .session
            .mirror()
            .map_or(0, |mirror| mirror.tick().0.saturating_sub(counters.confirmed_tick.0));
        if counters.rollbacks > rollbacks { ahead } else { 0 }
    }

    fn get_ready(&mut self) {
        if self.session.lobby().is_some() && !std::mem::replace(&mut self.has_said_ready, true) {
            self.session.set_ready(true);
        }
    }

    fn disturb(&mut self, server: &mut SimulatedServer, now: Millis) {
        self.next_disturbance = now + self.rng.u64(200..20_000);
        let Some(socket) = self.socket.map(|socket| &mut server.sockets[socket]) else { return };
        match self.rng.u8(..5) {
            // The link drops. Either end may be the first to notice, and the client may have to find out by itself.
            0 | 1 => {
                socket.up.cut(Some(now + self.rng.u64(..=PING_DEADLINE)));
                socket.down.cut(self.rng.bool().then(|| now + self.rng.u64(..2000)));
            }
            // The page reloads, or opens in a second tab while the first one's socket is still up.
            kind @ (2 | 3) => {
                if kind == 2 {
                    socket.up.send(Packet::Close, now);
                }
                self.earlier_desyncs = self.desyncs();
                (self.session, self.socket) = (joining(), None);
            }
            // The tab is hidden: one last frame, while messages pile up.
            _ => {
                let longest = if self.rng.u8(..8) == 0 { 60_000 } else { 5000 };
                self.next_frame_us += self.rng.u64(..longest) * 1000;
            }
        }
    }
}

fn joining() -> Session {
    let mut session = Session::new("");
    session.join(RoomCode::from_bits(CODE_BITS));
    session
}
