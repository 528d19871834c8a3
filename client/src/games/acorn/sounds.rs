//! Acorn's sounds and its tune. Nothing here should startle.

use crate::audio::{
    Tone, Track,
    Wave::*,
    music::{BELL, HAT},
    sounds,
};

sounds! {
    FLIP = [Tone::new(Noise, 3000.0, 0.12, 0.2).with_glide(1.8).with_attack(0.03)];
    ONE = [Tone::new(Sine, 523.3, 0.3, 0.3).after(0.25), Tone::new(Triangle, 180.0, 0.08, 0.25).after(0.62)];
    TWO = [
        Tone::new(Sine, 440.0, 0.2, 0.3).after(0.22),
        Tone::new(Sine, 523.3, 0.35, 0.3).after(0.36),
        Tone::new(Triangle, 180.0, 0.08, 0.25).after(0.62),
    ];
    CROW = [
        Tone::new(Saw, 620.0, 0.22, 0.2).with_glide(0.7).with_attack(0.03),
        Tone::new(Saw, 560.0, 0.3, 0.2).with_glide(0.65).with_attack(0.03).after(0.3),
        Tone::new(Triangle, 330.0, 0.6, 0.2).with_glide(0.6).after(0.75),
    ];
    KEEP = [
        Tone::new(Triangle, 523.3, 0.2, 0.24),
        Tone::new(Triangle, 659.3, 0.2, 0.24).after(0.3),
        Tone::new(Triangle, 784.0, 0.2, 0.24).after(0.5),
        Tone::new(Sine, 1046.5, 0.6, 0.26).after(0.75),
    ];
    DEAL = [
        Tone::new(Noise, 2400.0, 0.07, 0.2).after(0.2),
        Tone::new(Noise, 2700.0, 0.07, 0.2).after(0.26),
        Tone::new(Noise, 3000.0, 0.07, 0.2).after(0.32),
        Tone::new(Noise, 3300.0, 0.07, 0.2).after(0.38),
    ];
    WIN = [
        Tone::new(Triangle, 523.3, 0.2, 0.24),
        Tone::new(Triangle, 523.3, 0.2, 0.24).after(0.16),
        Tone::new(Triangle, 784.0, 0.2, 0.24).after(0.32),
        Tone::new(Triangle, 1046.5, 1.2, 0.24).after(0.56),
        Tone::new(Sine, 659.3, 1.2, 0.18).after(0.56),
    ];
}

pub(super) const WOODS: Track = Track {
    name: "music-woods",
    beats_per_minute: 104.0,
    beats: 32,
    parts: &[
        (Tone::new(Triangle, 0.0, 0.45, 0.17), 1.0, "C3 G2 C3 G2   F2 C3 G2 D3   C3 G2 A2 E3   F2 G2 C3 G2"),
        (HAT, 2.0, ". A8"),
        (
            BELL,
            2.0,
            "E5 . G5 . E5 D5 C5 .   F5 . A5 . G5 . D5 .   E5 . G5 . A5 G5 E5 .   F5 E5 D5 . C5 . . .
             C5 D5 E5 . G5 . E5 .   A5 . F5 . D5 E5 D5 .  C5 D5 E5 . C6 . A5 .   F5 . B4 . C5 . . .",
        ),
    ],
};
