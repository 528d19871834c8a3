//! Smooths over the jump when the server corrects a guess.

use macroquad::prelude::Vec2;
use seedcade_shared::Seat;

/// The rate at which a correction fades, per second.
const SETTLING: f32 = 12.0;
/// Anything further is a respawn or a new round, and should jump.
const LARGEST_SLIDE: f32 = 150.0;

/// For each seat, how far from its true place it is drawn, and how far turned.
#[derive(Default)]
pub(crate) struct Corrections(Vec<(Vec2, f32)>);

impl Corrections {
    /// `errors` are from the truth to what had been guessed for this same tick, in seat order.
    pub(crate) fn update(&mut self, errors: impl Iterator<Item = (Vec2, f32)>, dt: f32) {
        for (seat, (offset, turn)) in errors.enumerate() {
            self.0.resize(self.0.len().max(seat + 1), Default::default());
            let sum = (self.0[seat].0 + offset, self.0[seat].1 + turn);
            self.0[seat] = if sum.0.length() > LARGEST_SLIDE { Default::default() } else { sum };
        }
        let left = (-SETTLING * dt).exp();
        self.0.iter_mut().for_each(|(offset, turn)| (*offset, *turn) = (*offset * left, *turn * left));
    }

    pub(crate) fn of(&self, seat: Seat) -> (Vec2, f32) {
        self.0.get(seat.index()).copied().unwrap_or_default()
    }
}
