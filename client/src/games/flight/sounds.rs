//! The flight games' sounds and tunes.

use seedcade_shared::games::flight::{Event, THRUST};

use super::{scene::FlightScene, variant::FlightVariant};
use crate::{
    audio::{
        AudioQueue, Tone, Track,
        Wave::*,
        music::{BASS, BELL, HAT, KICK, LEAD, PAD, PLUCK, SNARE},
        sounds,
    },
    platform::Voice,
};

/// Team-mates are quieter than the player's own ship.
const MATE_GAIN: f32 = 0.4;
const SECONDS_BETWEEN_RUMBLES: f32 = 0.13;

sounds! {
    SHOT = [Tone::new(Saw, 1400.0, 0.11, 0.15).with_glide(0.3)];
    ENGINE = [Tone::new(Noise, 420.0, 0.3, 0.17).with_attack(0.1)];
    ENEMY_SHOT = [Tone::new(Square, 330.0, 0.2, 0.1).with_glide(0.55)];
    STRUCK = [Tone::new(Triangle, 1760.0, 0.07, 0.2), Tone::new(Noise, 5000.0, 0.05, 0.12)];
    KILLED = [Tone::new(Noise, 1900.0, 0.7, 0.38).with_glide(0.12), Tone::new(Sine, 140.0, 0.4, 0.3).with_glide(0.35)];
    NODE = [Tone::new(Sine, 659.3, 0.35, 0.26).with_glide(2.0), Tone::new(Triangle, 1318.5, 0.3, 0.14).after(0.15)];
    HIT = [Tone::new(Saw, 200.0, 0.3, 0.34).with_glide(0.45), Tone::new(Noise, 3800.0, 0.15, 0.26)];
    LOST = [Tone::new(Noise, 2800.0, 1.5, 0.4).with_glide(0.05), Tone::new(Sine, 100.0, 1.1, 0.36).with_glide(0.3)];
    CLEARED = [
        Tone::new(Triangle, 493.9, 0.25, 0.22).after(0.2),
        Tone::new(Triangle, 659.3, 0.25, 0.22).after(0.35),
        Tone::new(Triangle, 987.8, 1.0, 0.22).after(0.5),
    ];
}

const DRIFT: Track = Track {
    name: "music-drift",
    beats_per_minute: 108.0,
    beats: 32,
    parts: &[
        (PAD, 0.125, "E3 C3 G3 D3"),
        (KICK, 1.0, "D3 . D3 ."),
        (BASS, 0.5, "E2 E2 E2 E2   C2 C2 C2 C2   G2 G2 G2 G2   D2 D2 D2 D2"),
        (BELL, 2.0, "B4 . E5 . G5 . F#5 .   . E5 . B4 . D5 . ."),
    ],
};

const HUNT: Track = Track {
    name: "music-hunt",
    beats_per_minute: 138.0,
    beats: 32,
    parts: &[
        (KICK, 1.0, "D3"),
        (HAT, 2.0, ". A9"),
        (SNARE, 1.0, ". . A7 ."),
        (BASS, 2.0, "E2 E2 . E2 F2 . E2 .   A2 A2 . A2 B2 . F2 ."),
        (PLUCK, 4.0, "E5 . B4 . C5 B4 . A4   E5 . F5 . E5 . B4 ."),
        (LEAD, 0.5, ". . . .   . . . .   B4 C5 E5 F5   A5 F5 E5 ."),
    ],
};

pub(super) fn tracks(variant: FlightVariant) -> &'static [&'static Track] {
    variant.pick(&[&DRIFT], &[&HUNT])
}

pub(super) fn play(scene: &FlightScene, events: &[Event], dt: f32, audio: &mut AudioQueue) {
    audio.music = Some(scene.variant.pick(&DRIFT, &HUNT));
    let is_near = |seat| scene.roster.own.is_empty() || scene.roster.is_own(seat);
    for &event in events {
        let (sound, seat) = match event {
            Event::Fired { seat } => (SHOT, Some(seat)),
            Event::EnemyFired { .. } => (ENEMY_SHOT, None),
            Event::Struck { .. } => (STRUCK, None),
            Event::Killed { seat, .. } => (KILLED, Some(seat)),
            Event::Collected { seat, .. } => (NODE, Some(seat)),
            Event::Hit { seat } => (HIT, Some(seat)),
            Event::Destroyed { .. } => (LOST, None),
            _ => (CLEARED, None),
        };
        audio.play_as(
            sound,
            Voice { gain: if seat.is_none_or(is_near) { 1.0 } else { MATE_GAIN }, ..Voice::PLAIN },
        );
    }
    let is_thrusting =
        scene.view.flying().any(|ship| scene.roster.is_own(ship.seat) && ship.controls.has(THRUST));
    if is_thrusting && scene.time % SECONDS_BETWEEN_RUMBLES < dt {
        audio.play(ENGINE);
    }
}
