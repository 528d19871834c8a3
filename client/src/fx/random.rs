//! Random numbers for decoration. The rules have their own.

use std::f32::consts::TAU;

use macroquad::{prelude::Vec2, rand::gen_range};

pub(crate) fn any_direction() -> Vec2 {
    Vec2::from_angle(gen_range(0.0, TAU))
}

/// A number from 0 to 1 that looks random but is always the same for the same arguments.
#[inline(always)]
pub(crate) fn noise(index: u32, channel: u32) -> f32 {
    let mut bits = index.wrapping_mul(0x9e37_79b9) ^ (channel + 1).wrapping_mul(0x85eb_ca6b);
    for _ in 0..2 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}
