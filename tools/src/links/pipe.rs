//! A connection that behaves as TCP does: it delays and stalls, but never loses or reorders.

use std::collections::VecDeque;

use bytes::Bytes;
use fastrand::Rng;
use seedcade_shared::Millis;

/// What one player's link is like, each way.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Quality {
    pub(crate) delay: Millis,
    /// Uniform, either side of `delay`.
    pub(crate) jitter: Millis,
    /// How long nothing arrives for, every two to five seconds. Then all of it does at once.
    pub(crate) stall: Millis,
}

/// Busy Wi-Fi, or a mobile network.
pub(crate) const TYPICAL: Quality = Quality { delay: 75, jitter: 30, stall: 0 };

pub(super) enum Packet {
    Open,
    Frame(Bytes),
    Close,
}

/// One direction.
pub(super) struct Pipe {
    quality: Quality,
    rng: Rng,
    next_stall: Millis,
    in_flight: VecDeque<(Millis, Packet)>,
    is_cut: bool,
}

impl Pipe {
    pub(super) fn new(quality: Quality, mut rng: Rng, now: Millis) -> Self {
        Self { quality, next_stall: now + rng.u64(..5000), rng, in_flight: VecDeque::new(), is_cut: false }
    }

    pub(super) fn send(&mut self, packet: Packet, now: Millis) {
        let Quality { delay, jitter, stall } = self.quality;
        let mut arrival = now + self.rng.u64(delay - jitter..=delay + jitter);
        while self.next_stall + stall <= arrival {
            self.next_stall += stall + self.rng.u64(2000..5000);
        }
        if arrival >= self.next_stall {
            arrival = self.next_stall + stall;
        }
        if !self.is_cut {
            self.in_flight.push_back((arrival, packet));
        }
    }

    /// Loses all that is on its way or sent later. The receiver learns of it at `noticed`, if ever.
    pub(super) fn cut(&mut self, noticed: Option<Millis>) {
        if !std::mem::replace(&mut self.is_cut, true) {
            self.in_flight = noticed.map(|time| (time, Packet::Close)).into_iter().collect();
        }
    }

    pub(super) fn due(&self) -> Option<Millis> {
        self.in_flight.front().map(|(arrival, _)| *arrival)
    }

    pub(super) fn receive(&mut self, now: Millis) -> Option<Packet> {
        self.in_flight.pop_front_if(|(arrival, _)| *arrival <= now).map(|(_, packet)| packet)
    }
}
