//! Decoration. It has its own random numbers and never touches the rules.

mod backdrop;
mod detail;
mod particles;
mod popups;
mod shake;

use std::f32::consts::TAU;

use macroquad::{prelude::Vec2, rand::gen_range};

pub(crate) use self::{
    backdrop::{Backdrop, draw_hills, draw_rock, draw_sky},
    detail::{Detail, Pace},
    particles::{Burst, Particles},
    popups::Popups,
    shake::Shake,
};

fn any_direction() -> Vec2 {
    Vec2::from_angle(gen_range(0.0, TAU))
}

/// A number from 0 to 1 that looks random but is always the same for the same arguments.
pub(crate) fn noise(index: u32, channel: u32) -> f32 {
    let mut bits = index.wrapping_mul(0x9e37_79b9) ^ (channel + 1).wrapping_mul(0x85eb_ca6b);
    for _ in 0..2 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Goes from 0 to 1, quickly at first.
pub(crate) fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// How far `progress` has come through the stretch from `start` to `end`, from 0 to 1.
pub(crate) fn span(progress: f32, start: f32, end: f32) -> f32 {
    ((progress - start) / (end - start)).clamp(0.0, 1.0)
}

/// The share of the way to its goal that something eased at `rate` covers in `dt` seconds.
pub(crate) fn easing(rate: f32, dt: f32) -> f32 {
    1.0 - (-rate * dt).exp()
}
