//! A player's side of the simulation: a real `Session`, a screen that draws frames, and bad luck.

use fastrand::Rng;
use seedcade_shared::{
    Millis, RoomCode,
    game::{BotLevel, Controls},
    session::Session,
};

use super::{
    feel::Feel,
    host::{CODE_BITS, Host},
    pipe::{Packet, Quality},
};
use crate::masher::Masher;

/// The server gives up on a silent socket after this long.
const PING_DEADLINE: Millis = 8000;

/// One player's device and link.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Device {
    pub(crate) link: Quality,
    pub(crate) frames_per_second: u64,
    /// How fast its clock runs, in millionths of the server's.
    pub(crate) clock_rate: u64,
    /// Whether it drops, reloads and hides now and then.
    pub(crate) is_unlucky: bool,
}

impl Device {
    pub(crate) fn on(link: Quality) -> Self {
        Self { link, frames_per_second: 60, clock_rate: 1_000_000, is_unlucky: false }
    }
}

pub(super) struct Client {
    number: usize,
    device: Device,
    rng: Rng,
    pub(super) session: Session,
    pub(super) wire: Option<usize>,
    masher: Masher,
    next_frame_us: u64,
    next_mishap: Millis,
    has_said_ready: bool,
    pub(super) feel: Feel,
    /// Of the sessions that reloads have replaced.
    earlier_desyncs: u64,
}

impl Client {
    pub(super) fn new(number: usize, device: Device, mut rng: Rng) -> Self {
        Self {
            number,
            device,
            session: joining(),
            wire: None,
            masher: Masher::new(rng.u64(..), 0),
            next_frame_us: rng.u64(..100_000),
            next_mishap: rng.u64(..15_000),
            has_said_ready: false,
            feel: Feel::default(),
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
    pub(super) fn frame(&mut self, host: &mut Host, is_mashing: bool, now: Millis) -> u32 {
        self.next_frame_us += 1_000_000 / self.device.frames_per_second;
        let mut controls = if is_mashing { self.masher.controls(now) } else { Controls::NONE };
        // Each device counts from a zero of its own, at a rate of its own.
        let local = 777_777 * self.number as u64 + now * self.device.clock_rate / 1_000_000;
        if self.device.is_unlucky
            && now >= self.next_mishap
            && host.started_at.is_some()
            && host.replay.is_none()
        {
            self.mishap(host, now);
            controls = Controls::NONE;
        }
        while let Some(packet) = self.wire.and_then(|wire| host.wires[wire].down.receive(now)) {
            match packet {
                Packet::Open => self.session.opened(local),
                Packet::Frame(frame) => self.session.receive(&frame, local),
                Packet::Close => self.session.closed(local),
            }
        }
        if self.session.poll_connect(local) {
            let old = self.wire.replace(host.dial(self.number, self.device.link, &mut self.rng, now));
            old.into_iter().for_each(|old| host.wires[old].up.send(Packet::Close, now));
        }
        self.get_ready();
        let rollbacks = self.session.stats().rollbacks;
        self.session.update(&[controls], local);
        while let (Some(frame), Some(wire)) = (self.session.poll_transmit(), self.wire) {
            self.feel.sent(&frame, &self.session, host.started_at, now);
            host.wires[wire].up.send(Packet::Frame(frame), now);
        }
        let stats = self.session.stats();
        if !self.device.is_unlucky {
            self.feel.drew(&mut self.session, controls);
        }
        let ahead =
            self.session.mirror().map_or(0, |mirror| mirror.tick().0.saturating_sub(stats.confirmed_tick.0));
        if stats.rollbacks > rollbacks { ahead } else { 0 }
    }

    fn get_ready(&mut self) {
        let Some(lobby) = self.session.lobby().filter(|_| !self.has_said_ready) else { return };
        let is_host = lobby.seat == lobby.host;
        let bots: Vec<_> =
            lobby.seats.iter().filter(|seat| is_host && seat.bot.is_some()).map(|seat| seat.seat).collect();
        // Hard bots end a match soonest.
        bots.into_iter().for_each(|seat| self.session.set_bot(seat, BotLevel::Hard));
        self.session.set_ready(true);
        self.has_said_ready = true;
    }

    fn mishap(&mut self, host: &mut Host, now: Millis) {
        self.next_mishap = now + self.rng.u64(200..20_000);
        let Some(wire) = self.wire.map(|wire| &mut host.wires[wire]) else { return };
        match self.rng.u8(..5) {
            // The link drops. Either end may be the first to notice, and the client may have to find out by itself.
            0 | 1 => {
                wire.up.cut(Some(now + self.rng.u64(..=PING_DEADLINE)));
                wire.down.cut(self.rng.bool().then(|| now + self.rng.u64(..2000)));
            }
            // The page reloads, or opens in a second tab while the first one's socket is still up.
            kind @ (2 | 3) => {
                if kind == 2 {
                    wire.up.send(Packet::Close, now);
                }
                self.earlier_desyncs = self.desyncs();
                (self.session, self.wire) = (joining(), None);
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
