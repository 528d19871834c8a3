//! Screen shake.

use macroquad::prelude::{Vec2, vec2};

const LARGEST_OFFSET: f32 = 9.0;
const CALMING_PER_SECOND: f32 = 1.8;

/// Impulses add up and die away. The offset grows with the square of their sum, so that small ones stay
/// subtle.
#[derive(Default)]
pub(crate) struct Shake {
    strength: f32,
}

impl Shake {
    /// Adds an impulse whose `strength` is from 0 to 1.
    pub(crate) fn add_impulse(&mut self, strength: f32) {
        self.strength = (self.strength + strength).min(1.0);
    }

    pub(crate) fn update(&mut self, dt: f32) {
        self.strength = (self.strength - CALMING_PER_SECOND * dt).max(0.0);
    }

    pub(crate) fn offset(&self, time: f32) -> Vec2 {
        vec2((time * 61.0).sin(), (time * 47.0).cos()) * self.strength.powi(2) * LARGEST_OFFSET
    }
}
