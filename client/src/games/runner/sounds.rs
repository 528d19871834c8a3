//! The runners' sounds and tunes.

use seedcade_shared::{
    TICKS_PER_SECOND,
    games::runner::{Event, Kind, MEDAL_GAPS},
};

use super::scene::RunnerScene;
use crate::audio::{
    AudioQueue, Tone, Track,
    Wave::*,
    music::{BASS, BELL, HAT, KICK, PLUCK, SNARE},
    sounds,
};

const TICKS_BETWEEN_SQUIRTS: u32 = 8;

sounds! {
    JUMP = [Tone::new(Sine, 260.0, 0.16, 0.3).with_glide(2.4)];
    SQUIRT = [Tone::new(Noise, 1100.0, 0.16, 0.2).with_glide(0.6).with_attack(0.03)];
    SMASH = [Tone::new(Noise, 5200.0, 0.14, 0.24), Tone::new(Triangle, 1318.5, 0.2, 0.18).after(0.03)];
    PICKUP = [Tone::new(Sine, 784.0, 0.08, 0.2), Tone::new(Sine, 1174.7, 0.08, 0.2).after(0.06), Tone::new(Sine, 1568.0, 0.24, 0.2).after(0.12)];
    FLAP = [Tone::new(Noise, 900.0, 0.14, 0.26).with_glide(2.2).with_attack(0.03)];
    GAP = [Tone::new(Sine, 987.8, 0.1, 0.22), Tone::new(Sine, 1318.5, 0.3, 0.22).after(0.07)];
    THUD = [Tone::new(Sine, 150.0, 0.3, 0.42).with_glide(0.4), Tone::new(Noise, 1500.0, 0.18, 0.26)];
    SPLASH = [Tone::new(Noise, 2600.0, 0.6, 0.34).with_glide(0.3).with_attack(0.02), Tone::new(Sine, 300.0, 0.2, 0.2).with_glide(2.0)];
    OUT = [Tone::new(Square, 392.0, 0.18, 0.12).after(0.15), Tone::new(Square, 311.1, 0.5, 0.12).with_glide(0.6).after(0.33)];
}

pub(super) const MARKET: Track = Track {
    name: "music-market",
    beats_per_minute: 152.0,
    beats: 32,
    parts: &[
        (KICK, 1.0, "D3 ."),
        (SNARE, 1.0, ". A7"),
        (BASS, 1.0, "A2 E2 A2 E2   D2 A2 D2 A2   E2 B2 E2 G#2   A2 E2 A2 E2"),
        (
            PLUCK,
            2.0,
            "A4 C5 E5 C5 A5 . E5 .   F5 E5 D5 F5 A5 . F5 .   E5 D5 B4 G#4 B4 D5 F5 E5   C5 B4 A4 . E5 . . .
             A5 G#5 A5 E5 C5 . E5 .  D5 C#5 D5 F5 A5 . D5 .  B4 C5 D5 E5 G#5 E5 D5 B4   A4 . E5 . A4 . . .",
        ),
    ],
};

pub(super) const MARSH: Track = Track {
    name: "music-marsh",
    beats_per_minute: 116.0,
    beats: 32,
    parts: &[
        (Tone::new(Triangle, 0.0, 0.4, 0.18), 1.0, "G2 D3 B2 D3   C3 G3 E3 G3   A2 E3 C3 E3   D3 A2 D3 F#3"),
        (HAT, 2.0, ". A8"),
        (
            BELL,
            2.0,
            "B4 . D5 G5 . D5 B4 .   C5 . E5 G5 . A5 G5 .   E5 . C5 A4 . C5 E5 .   D5 . F#5 . A5 . . .
             G5 . B5 G5 . D5 G5 .   E5 . G5 E5 . C5 E5 .   A4 B4 C5 . E5 . C5 .   D5 . A4 . F#4 . . .",
        ),
    ],
};

/// Plays only the followed runner's sounds, because everyone meets the same things at the same time.
pub(super) fn play(scene: &RunnerScene, events: &[Event], dt: f32, audio: &mut AudioQueue) {
    let RunnerScene { variant, view, followed, .. } = *scene;
    audio.music = Some(variant.pick(&MARKET, &MARSH));
    // A barrel breaks many things at once, and one smash is enough for them all.
    if events.iter().any(|event| matches!(event, Event::Broke { seat, .. } if *seat == followed.seat)) {
        audio.play(SMASH);
    }
    for &event in events {
        match event {
            Event::Rose { seat } if seat == followed.seat => audio.play(variant.pick(JUMP, FLAP)),
            Event::Collected { seat, .. } if seat == followed.seat => audio.play(PICKUP),
            Event::Passed { seat, score } if seat == followed.seat => {
                audio.play(if MEDAL_GAPS.contains(&score) && !view.zones.is_empty() { PICKUP } else { GAP });
            }
            Event::Crashed { seat, into, hearts } if seat == followed.seat || scene.roster.is_own(seat) => {
                audio.play(if into == Kind::Water { SPLASH } else { THUD });
                if hearts == 0 {
                    audio.play(OUT);
                }
            }
            _ => {}
        }
    }
    let phase = (view.ticks % TICKS_BETWEEN_SQUIRTS) as f32 + 1.0 - scene.lag;
    if followed.body.is_jetting && !followed.is_out() && phase < dt * TICKS_PER_SECOND as f32 {
        audio.play(SQUIRT);
    }
}
