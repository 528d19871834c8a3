//! Smooths over the jump when the server corrects a prediction.

use macroquad::prelude::Vec2;
use seedcade_shared::Seat;

/// The rate at which a correction fades, per second.
const SETTLING: f32 = 12.0;
const LARGEST_SLIDE: f32 = 150.0;

pub(crate) struct Corrections {
    /// For each seat, the offset and the angle by which it is drawn away from its true pose.
    errors: Vec<(Vec2, f32)>,
    /// A correction that is larger than this is a respawn or a new round, so it jumps instead of sliding.
    largest_slide: f32,
}

impl Default for Corrections {
    fn default() -> Self {
        Self::sliding_up_to(LARGEST_SLIDE)
    }
}

impl Corrections {
    pub(crate) fn sliding_up_to(largest_slide: f32) -> Self {
        Self { errors: Vec::new(), largest_slide }
    }

    /// Adds this frame's `errors` and fades them all. They are in seat order, and each leads from the true
    /// pose to the wrongly predicted one.
    pub(crate) fn update(&mut self, errors: impl Iterator<Item = (Vec2, f32)>, dt: f32) {
        for (seat, (offset, turn)) in errors.enumerate() {
            self.errors.resize(self.errors.len().max(seat + 1), Default::default());
            let sum = (self.errors[seat].0 + offset, self.errors[seat].1 + turn);
            self.errors[seat] = if sum.0.length() > self.largest_slide { Default::default() } else { sum };
        }
        let left = (-SETTLING * dt).exp();
        self.errors.iter_mut().for_each(|(offset, turn)| (*offset, *turn) = (*offset * left, *turn * left));
    }

    pub(crate) fn of(&self, seat: Seat) -> (Vec2, f32) {
        self.errors.get(seat.index()).copied().unwrap_or_default()
    }
}
