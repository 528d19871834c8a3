//! Stance's sounds and its tune.

use seedcade_shared::games::stance::{Card, Deed, Outcome, Stance};

use super::poses::is_thrown;
use crate::audio::{
    Sound, Tone, Track,
    Wave::*,
    music::{HAT, KICK, PAD},
    sounds,
};

sounds! {
    CARD = [Tone::new(Noise, 2600.0, 0.06, 0.24), Tone::new(Triangle, 392.0, 0.07, 0.2)];
    REVEAL = [Tone::new(Noise, 1500.0, 0.3, 0.2).with_glide(3.0).with_attack(0.12)];
    GONG = [
        Tone::new(Sine, 110.0, 2.0, 0.3),
        Tone::new(Sine, 227.0, 1.6, 0.18),
        Tone::new(Triangle, 371.0, 1.2, 0.1),
        Tone::new(Noise, 1800.0, 0.25, 0.14),
    ];
    SWING = [Tone::new(Noise, 900.0, 0.17, 0.26).with_glide(3.5).with_attack(0.09)];
    STEP = [Tone::new(Triangle, 150.0, 0.07, 0.3), Tone::new(Triangle, 170.0, 0.07, 0.3).after(0.13)];
    LEAP = [Tone::new(Square, 260.0, 0.2, 0.13).with_glide(2.4)];
    FIRE = [Tone::new(Noise, 700.0, 0.45, 0.32).with_glide(2.0).with_attack(0.1), Tone::new(Saw, 147.0, 0.4, 0.12).with_glide(1.6)];
    HIT = [Tone::new(Noise, 2600.0, 0.12, 0.36).with_glide(0.4), Tone::new(Sine, 190.0, 0.16, 0.4).with_glide(0.4)];
    HEAVY_HIT = [Tone::new(Noise, 1700.0, 0.35, 0.4).with_glide(0.2), Tone::new(Sine, 120.0, 0.4, 0.42).with_glide(0.3)];
    BLOCKED = [Tone::new(Square, 1046.5, 0.07, 0.16), Tone::new(Triangle, 523.3, 0.16, 0.24)];
    FIZZLE = [Tone::new(Square, 311.1, 0.12, 0.12), Tone::new(Square, 233.1, 0.25, 0.12).with_glide(0.8).after(0.12)];
    HEAL = [Tone::new(Sine, 587.3, 0.25, 0.22), Tone::new(Sine, 880.0, 0.45, 0.22).after(0.1)];
}

pub(super) fn of_wind_up(card: Card) -> &'static Sound {
    match card.face() {
        _ if is_thrown(card) => FIRE,
        face if face.damage > 0 => SWING,
        face if face.into == Some(Stance::Air) => LEAP,
        _ => STEP,
    }
}

pub(super) fn of_outcome(deed: Deed) -> Option<&'static Sound> {
    match deed.outcome {
        Outcome::Hit(5..) => Some(HEAVY_HIT),
        Outcome::Hit(_) => Some(HIT),
        Outcome::Blocked => Some(BLOCKED),
        Outcome::Skipped(_) => Some(FIZZLE),
        Outcome::Done => deed.card.face().perk.map(|_| HEAL),
        _ => None,
    }
}

pub(super) const DOJO: Track = Track {
    name: "music-dojo",
    beats_per_minute: 92.0,
    beats: 32,
    parts: &[
        (PAD, 0.25, "D3+A3 D3+A3 A#2+F3 A2+E3"),
        (KICK, 2.0, "A2 . . A2 . . D3 .   A2 . . A2 . D3 D3 ."),
        (HAT, 1.0, ". A8"),
        (
            Tone::new(Triangle, 0.0, 0.6, 0.12),
            2.0,
            "D5 . E5 F5 A5 . . .   F5 E5 D5 . A4 . . .   A#4 . D5 . F5 . E5 D5   E5 . . . A4 . . .
             A5 . A#5 A5 F5 . E5 .  F5 . A5 . D5 . . .   F5 E5 D5 . A#4 . D5 .   E5 . F5 E5 A4 . . .",
        ),
    ],
};
