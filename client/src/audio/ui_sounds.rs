//! The sounds of the menus.

use super::{Tone, Wave::*, sounds};

sounds! {
    MOVE = [Tone::new(Triangle, 880.0, 0.05, 0.12)];
    PRESS = [Tone::new(Square, 587.3, 0.06, 0.1), Tone::new(Square, 880.0, 0.12, 0.1).after(0.045)];
    JOIN = [
        Tone::new(Triangle, 587.3, 0.14, 0.25),
        Tone::new(Triangle, 880.0, 0.14, 0.25).after(0.07),
        Tone::new(Triangle, 1174.7, 0.3, 0.25).after(0.14),
    ];
    EMOTE = [Tone::new(Sine, 520.0, 0.14, 0.3).with_glide(2.2)];
    PROBLEM = [Tone::new(Square, 220.0, 0.12, 0.14), Tone::new(Square, 164.8, 0.25, 0.14).after(0.11)];
    COUNT = [Tone::new(Square, 440.0, 0.2, 0.16)];
    VICTORY = [
        Tone::new(Square, 587.3, 0.2, 0.15),
        Tone::new(Square, 740.0, 0.2, 0.15).after(0.13),
        Tone::new(Square, 880.0, 0.2, 0.15).after(0.26),
        Tone::new(Square, 1174.7, 1.1, 0.15).after(0.39),
        Tone::new(Triangle, 740.0, 1.3, 0.2).after(0.39),
        Tone::new(Triangle, 293.7, 1.3, 0.2).after(0.39),
    ];
    FINISH = [Tone::new(Triangle, 440.0, 0.4, 0.25), Tone::new(Triangle, 293.7, 1.0, 0.25).after(0.2)];
}
