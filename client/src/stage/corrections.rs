//! Smooths over the jump when the server corrects a prediction.

use macroquad::prelude::Vec2;
use seedcade_shared::Seat;

/// The rate at which a correction fades, per second.
const SETTLING: f32 = 12.0;
/// A correction that is larger than this is a respawn or a new round, so it jumps instead of sliding.
const LARGEST_SLIDE: f32 = 150.0;

/// For each seat, the offset and the angle by which it is drawn away from its true pose.
#[derive(Default)]
pub(crate) struct Corrections(Vec<(Vec2, f32)>);

impl Corrections {
    /// Adds this frame's `errors` and fades them all. They are in seat order, and each leads from the true
    /// pose to the wrongly predicted one.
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
