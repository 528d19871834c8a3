//! What each event sounds like, and the tune.

use seedcade_shared::games::whirligig::Event;

use super::scene::WhirligigScene;
use crate::{
    audio::{
        AudioQueue, Tone, Track,
        Wave::*,
        music::{BELL, PAD, PLUCK},
        sounds,
    },
    platform::Voice,
    stage::px,
};

sounds! {
    YOUR_TURN = [Tone::new(Triangle, 659.3, 0.15, 0.24), Tone::new(Triangle, 987.8, 0.35, 0.24).after(0.1)];
    FIRE = [Tone::new(Sine, 200.0, 0.3, 0.42).with_glide(0.3), Tone::new(Noise, 2400.0, 0.25, 0.26).with_glide(0.3)];
    SPLIT = [Tone::new(Square, 1318.5, 0.1, 0.13).with_glide(1.5), Tone::new(Noise, 5000.0, 0.08, 0.16)];
    BOUNCE = [Tone::new(Sine, 220.0, 0.2, 0.36).with_glide(2.6)];
    BLAST = [Tone::new(Noise, 1700.0, 0.8, 0.42).with_glide(0.12), Tone::new(Sine, 130.0, 0.5, 0.36).with_glide(0.3)];
    FIZZLE = [Tone::new(Triangle, 700.0, 0.4, 0.16).with_glide(0.3)];
    HURT = [Tone::new(Saw, 196.0, 0.25, 0.26).with_glide(0.5)];
    WRECK = [Tone::new(Noise, 2800.0, 1.5, 0.38).with_glide(0.05), Tone::new(Saw, 440.0, 0.9, 0.14).with_glide(0.1)];
    ROUND = [Tone::new(Triangle, 329.6, 0.3, 0.24), Tone::new(Triangle, 493.9, 0.3, 0.24).after(0.15), Tone::new(Triangle, 659.3, 0.9, 0.24).after(0.3)];
    PURCHASE = [Tone::new(Square, 987.8, 0.07, 0.13), Tone::new(Square, 1318.5, 0.3, 0.13).after(0.07)];
}

pub(super) const ORRERY: Track = Track {
    name: "music-orrery",
    beats_per_minute: 132.0,
    beats: 48,
    parts: &[
        (PAD, 0.5, "E3+B3+G4 . . C3+B3+E4 . . A2+C4+E4 . . B2+A3+D#4 . ."),
        (
            Tone::new(Sine, 0.0, 0.9, 0.17),
            1.0,
            "E2 . . B1 . .   C2 . . G1 . .   A1 . . E2 . .   B1 . . F#2 . .",
        ),
        (PLUCK, 1.0, ". G4 B4 . G4 B4   . E4 G4 . E4 B4   . E4 A4 . E4 C5   . D#4 A4 . F#4 B4"),
        (
            BELL,
            1.0,
            "B5 . . G5 . E5   G5 . . E5 . .   A5 . . C6 B5 A5   F#5 . . . . .
             E5 G5 B5 E6 . .   D6 . B5 G5 . .   C6 . A5 E5 . A5   B5 . . D#5 . .",
        ),
    ],
};

pub(super) fn play(scene: &WhirligigScene, events: &[Event], audio: &mut AudioQueue) {
    audio.music = Some(&ORRERY);
    let from = |pos| Voice::at(scene.viewport.to_screen(px(pos)).x, scene.viewport.rect);
    for &event in events {
        let (sound, voice) = match event {
            Event::TurnBegan { seat } if scene.roster.is_own(seat) => (YOUR_TURN, Voice::PLAIN),
            Event::Fired { seat } => (FIRE, from(scene.view.tanks[seat.index()].pos)),
            Event::Split { pos, .. } => (SPLIT, from(pos)),
            Event::Bounced { pos, .. } => (BOUNCE, from(pos)),
            Event::Exploded { pos, projectile, .. } => {
                (BLAST, Voice { speed: (50.0 / projectile.blast().0.to_px()).sqrt(), ..from(pos) })
            }
            Event::Expired { .. } | Event::TimedOut { .. } => (FIZZLE, Voice::PLAIN),
            Event::Hurt { .. } | Event::Burnt { health: 1.., .. } | Event::SuddenDeath => {
                (HURT, Voice::PLAIN)
            }
            Event::Destroyed { .. } | Event::Burnt { .. } => (WRECK, Voice::PLAIN),
            Event::Shielded { .. } => (BOUNCE, Voice::PLAIN),
            Event::RoundOver { .. } | Event::RoundBegan { .. } => (ROUND, Voice::PLAIN),
            Event::Bought { seat, .. } if scene.roster.is_own(seat) => (PURCHASE, Voice::PLAIN),
            _ => continue,
        };
        audio.play_as(sound, voice);
    }
}
