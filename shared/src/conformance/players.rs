//! The input of the matches that the suite plays. It is only ever what a room could pass to the rules.

use crate::{
    Rng, Seat, Seed, TICKS_PER_SECOND, codec,
    game::{Controls, SeatEvent},
    log::{LogAction, LogEntry},
    protocol::Format,
    sim::Sim,
};

pub(super) fn seats(count: u8) -> impl Iterator<Item = Seat> + Clone {
    Seat::all().take(count.into())
}

/// Every seat, and a spectator.
pub(super) fn viewers(count: u8) -> impl Iterator<Item = Option<Seat>> {
    seats(count).map(Some).chain([None])
}

pub(super) fn viewer_name(viewer: Option<Seat>) -> String {
    viewer.map_or("a spectator".into(), |seat| format!("seat {}", seat.0))
}

/// The moves on offer to a seat, less any that cannot be read back.
pub(super) fn legal_actions(sim: &dyn Sim, seat: Seat) -> Vec<LogAction> {
    let legal = sim.legal(seat, Format::Bincode);
    legal.iter().filter_map(|play| sim.read_move(play, Format::Bincode).ok()).collect()
}

/// What happens when nobody does anything: a second passes, or a move times out.
pub(super) fn idle(sim: &dyn Sim, count: u8) -> LogEntry {
    let tick = sim.tick() + TICKS_PER_SECOND;
    match seats(count).find(|&seat| can_time_out(sim, seat)) {
        Some(seat) => LogEntry { tick, seat, action: LogAction::Seat(SeatEvent::TimedOut) },
        None => LogEntry { tick, seat: Seat(0), action: LogAction::Hold(Controls::NONE) },
    }
}

fn can_time_out(sim: &dyn Sim, seat: Seat) -> bool {
    sim.info().has_secrets() && sim.awaited(seat).is_some()
}

/// Plays every seat at random, whether or not the rules allow what it does.
pub(crate) struct RandomPlayer {
    rng: Rng,
    seats: u8,
    /// A move that was once on offer, to try out of turn.
    old_move: Vec<u8>,
}

impl RandomPlayer {
    pub(crate) fn new(number: u64, seats: u8) -> Self {
        Self { rng: Rng::new(Seed::Open(number), &[1]), seats, old_move: Vec::new() }
    }

    pub(crate) fn next(&mut self, sim: &dyn Sim) -> LogEntry {
        let seat = Seat(self.rng.below(self.seats.into()) as u8);
        let action = match self.rng.below(4000) {
            0 => LogAction::Seat(SeatEvent::Left),
            1..20 => LogAction::Seat(SeatEvent::Away),
            20..80 => LogAction::Seat(SeatEvent::Back),
            80..160 if can_time_out(sim, seat) => LogAction::Seat(SeatEvent::TimedOut),
            160..200 => LogAction::Hold(Controls(self.rng.bits() as u32)),
            200..700 => LogAction::Move(self.wild_move()),
            _ => self.usual_action(sim, seat),
        };
        LogEntry { tick: sim.tick() + self.rng.below(12), seat, action }
    }

    fn usual_action(&mut self, sim: &dyn Sim, seat: Seat) -> LogAction {
        if !sim.info().in_turns {
            let unused_bits = u64::BITS - sim.info().controls.len() as u32;
            return LogAction::Hold(Controls((self.rng.bits() >> unused_bits) as u32));
        }
        let legal = legal_actions(sim, seat);
        // The first move is often the one that ends a turn, without which a match might hardly move on.
        let nth = if self.rng.chance(10) { 0 } else { self.rng.below(legal.len() as u32) };
        if let Some(LogAction::Move(bytes)) = legal.into_iter().nth(nth as usize) {
            self.old_move = bytes;
        }
        LogAction::Move(self.old_move.clone())
    }

    /// An old move with one number changed, which is how a client would probe for a missing check.
    fn wild_move(&mut self) -> Vec<u8> {
        let (rng, mut bytes) = (&mut self.rng, self.old_move.clone());
        if bytes.is_empty() || rng.chance(25) {
            return (0..rng.below(4)).map(|_| rng.below(4) as u8).collect();
        }
        let (at, small) = (rng.below(bytes.len() as u32) as usize, rng.below(12).into());
        bytes.splice(
            at..=at,
            codec::encode(&rng.pick(&[small, small, 250, 65_535, u32::MAX.into(), u64::MAX])),
        );
        bytes
    }
}
