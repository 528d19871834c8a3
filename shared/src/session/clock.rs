//! Which moment of the match a client should show, so that its inputs arrive just in time.

use std::collections::VecDeque;

use crate::{Millis, TICKS_PER_SECOND, Tick};

/// A *trip* is an input's journey to the server. The clock leads by the slowest recent trip, plus this margin.
const MARGIN_MS: i64 = 8;
/// A trip this much slower than the median counts as a stall and is ignored, since leading by that much would make
/// every prediction worse.
const STALL_MS: i64 = 50;
const TRIPS_KEPT: usize = 9;
const BATCHES_KEPT: usize = 40;
const STAMPS_KEPT: usize = 128;
/// The clock runs at most 5% fast or slow.
const SLEW_US_PER_MS: i64 = 50;
/// When the clock is wrong by more than this, which is ten ticks, it jumps.
const JUMP_US: i64 = 10_000_000 / TICKS_PER_SECOND as i64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Viewpoint {
    /// A player's clock runs ahead of the server's, so that their inputs arrive before their ticks.
    Player,
    /// A spectator sends no inputs, so their clock need not run ahead.
    Spectator,
}

/// The match time that a client shows.
///
/// It works with *offsets*, each of which is a match time minus a local time. Every offset is measured directly,
/// and none depends on this clock's own setting, so there is no feedback loop that could oscillate.
pub(super) struct PredictionClock {
    position_us: i64,
    updated_at: Millis,
    round_trip_ms: i64,
    /// The offsets at which recent batches reached this client.
    heard: VecDeque<i64>,
    /// The offsets at which this client's recent inputs reached the server.
    trips: VecDeque<i64>,
    sent: VecDeque<(Tick, Millis)>,
    viewpoint: Viewpoint,
}

impl PredictionClock {
    pub(super) fn new(tick: Tick, round_trip: Millis, viewpoint: Viewpoint, now: Millis) -> Self {
        let mut clock = Self {
            position_us: 0,
            updated_at: now,
            round_trip_ms: round_trip as i64,
            heard: VecDeque::new(),
            trips: VecDeque::new(),
            sent: VecDeque::new(),
            viewpoint,
        };
        clock.heard(tick, now);
        clock.position_us = clock.target_us(now);
        clock
    }

    /// The server had reached `tick` when it sent what arrived `now`.
    pub(super) fn heard(&mut self, tick: Tick, now: Millis) {
        keep(&mut self.heard, tick.millis() as i64 - now as i64, BATCHES_KEPT);
    }

    pub(super) fn sent(&mut self, stamp: Tick, now: Millis) {
        keep(&mut self.sent, (stamp, now), STAMPS_KEPT);
    }

    pub(super) fn reported(&mut self, stamp: Tick, early_ms: i32) {
        if let Some(&(_, sent_at)) = self.sent.iter().rfind(|(sent, _)| *sent == stamp) {
            let arrived = (stamp + 1).millis() as i64 - i64::from(early_ms);
            keep(&mut self.trips, arrived - sent_at as i64, TRIPS_KEPT);
        }
    }

    /// Whether enough trips have been timed to trust them.
    pub(super) fn is_settled(&self) -> bool {
        self.trips.len() > TRIPS_KEPT / 2
    }

    pub(super) fn advance(&mut self, now: Millis) {
        let passed_ms = now.saturating_sub(self.updated_at) as i64;
        self.hold(now);
        self.position_us += passed_ms * 1000;
        let error_us = self.target_us(now) - self.position_us;
        let slew_us = passed_ms * SLEW_US_PER_MS;
        self.position_us +=
            if error_us.abs() > JUMP_US { error_us } else { error_us.clamp(-slew_us, slew_us) };
    }

    /// Lets time pass without moving.
    pub(super) fn hold(&mut self, now: Millis) {
        self.updated_at = now;
    }

    /// The tick in progress, and how many thousandths of it have passed.
    pub(super) fn position(&self) -> (Tick, u32) {
        let thousandths = self.position_us.max(0) * i64::from(TICKS_PER_SECOND) / 1000;
        (Tick(u32::try_from(thousandths / 1000).unwrap_or(u32::MAX)), (thousandths % 1000) as u32)
    }

    /// The quickest recent trip to the server, plus the quickest recent batch's journey back.
    pub(super) fn round_trip(&self) -> Millis {
        let measured = self.trips.iter().min().map(|up| up - self.quickest_batch());
        measured.unwrap_or(self.round_trip_ms).max(0) as Millis
    }

    /// The latest tick whose batch would have arrived by now, if the server had sent one.
    pub(super) fn overdue_tick(&self, now: Millis) -> Tick {
        let slowest = slowest_without_stalls(self.heard.iter().map(|offset| -offset));
        Tick::after((now as i64 - slowest.unwrap_or(0)).max(0) as Millis)
    }

    fn quickest_batch(&self) -> i64 {
        self.heard.iter().copied().max().unwrap_or(0)
    }

    fn target_us(&self, now: Millis) -> i64 {
        let offset = match slowest_without_stalls(self.trips.iter().copied()) {
            _ if self.viewpoint == Viewpoint::Spectator => self.quickest_batch(),
            Some(slowest) => slowest + MARGIN_MS,
            None => self.quickest_batch() + self.round_trip_ms + MARGIN_MS,
        };
        (now as i64 + offset) * 1000
    }
}

fn slowest_without_stalls(delays: impl Iterator<Item = i64>) -> Option<i64> {
    let mut delays: Vec<i64> = delays.collect();
    delays.sort_unstable();
    let median = *delays.get(delays.len().saturating_sub(1) / 2)?;
    delays.into_iter().rfind(|delay| delay - median <= STALL_MS)
}

fn keep<T>(recent: &mut VecDeque<T>, newest: T, limit: usize) {
    if recent.len() == limit {
        recent.pop_front();
    }
    recent.push_back(newest);
}
