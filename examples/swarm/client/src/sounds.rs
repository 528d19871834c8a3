//! The game's sounds, each made of a few tones.

use seedcade_client::kit::{Tone, Wave::*};

pub const SHOT: &[Tone] = &[Tone::new(Square, 760.0, 0.06, 0.06).with_glide(0.45)];
pub const POP: &[Tone] =
    &[Tone::new(Noise, 2400.0, 0.14, 0.2).with_glide(0.3), Tone::new(Sine, 240.0, 0.1, 0.18).with_glide(0.4)];
pub const BURST: &[Tone] =
    &[Tone::new(Noise, 1100.0, 0.4, 0.3).with_glide(0.2), Tone::new(Sine, 120.0, 0.3, 0.3).with_glide(0.4)];
pub const GEM: &[Tone] = &[Tone::new(Sine, 1320.0, 0.07, 0.1), Tone::new(Sine, 1760.0, 0.1, 0.1).after(0.04)];
pub const CRASH: &[Tone] =
    &[Tone::new(Noise, 900.0, 0.9, 0.4).with_glide(0.1), Tone::new(Saw, 160.0, 0.7, 0.25).with_glide(0.2)];
pub const FANFARE: &[Tone] = &[
    Tone::new(Triangle, 587.0, 0.15, 0.22),
    Tone::new(Triangle, 740.0, 0.15, 0.22).after(0.09),
    Tone::new(Triangle, 880.0, 0.4, 0.22).after(0.18),
];
