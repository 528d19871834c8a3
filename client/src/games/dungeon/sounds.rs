//! Dungeon's sounds and its tune.

use seedcade_shared::games::dungeon::{Ending, Event, Tool};

use crate::audio::{
    AudioQueue, Tone, Track,
    Wave::*,
    music::{BELL, PAD},
    sounds,
};

sounds! {
    STEP = [Tone::new(Triangle, 150.0, 0.07, 0.22).with_glide(0.7)];
    HEALED = [Tone::new(Sine, 784.0, 0.15, 0.22), Tone::new(Sine, 1174.7, 0.4, 0.22).after(0.09)];
    HURT = [Tone::new(Saw, 160.0, 0.25, 0.32).with_glide(0.5), Tone::new(Noise, 2600.0, 0.1, 0.24)];
    STAIRS = [
        Tone::new(Triangle, 880.0, 0.14, 0.22),
        Tone::new(Triangle, 659.3, 0.14, 0.22).after(0.1),
        Tone::new(Triangle, 523.3, 0.14, 0.22).after(0.2),
        Tone::new(Triangle, 440.0, 0.6, 0.24).after(0.3),
    ];
    BLOW = [Tone::new(Noise, 1500.0, 0.09, 0.26).with_glide(0.4), Tone::new(Triangle, 220.0, 0.1, 0.2).with_glide(0.6)];
    KILL = [Tone::new(Square, 392.0, 0.18, 0.12).with_glide(0.4).after(0.05)];
    FIND = [Tone::new(Triangle, 1318.5, 0.08, 0.2), Tone::new(Triangle, 1760.0, 0.3, 0.2).after(0.07)];
    UNLOCK = [Tone::new(Square, 190.0, 0.06, 0.14), Tone::new(Square, 285.0, 0.12, 0.14).after(0.1)];
    BOMB = [Tone::new(Noise, 1700.0, 0.8, 0.38).with_glide(0.1), Tone::new(Sine, 110.0, 0.5, 0.3).with_glide(0.35)];
    FROST = [Tone::new(Sine, 2093.0, 0.7, 0.14).with_glide(0.6), Tone::new(Noise, 7000.0, 0.5, 0.08)];
    DOOM = [Tone::new(Saw, 220.0, 1.0, 0.22).with_glide(0.35).after(0.1)];
}

pub(super) const DEPTHS: Track = Track {
    name: "music-depths",
    beats_per_minute: 80.0,
    beats: 16,
    parts: &[
        (PAD, 0.25, "A2 F2 D3 E2"),
        (Tone::new(Triangle, 0.0, 0.7, 0.14), 1.0, "A2 E3 A2 E3   F2 C3 F2 C3   D2 A2 D2 A2   E2 B2 E2 G#2"),
        (BELL, 2.0, "E5 . . C5 . B4 . .   A4 . . . F5 . . .   D5 . . F5 . E5 . .   B4 . . . G#4 . . ."),
    ],
};

pub(super) fn play(events: &[Event], has_stepped: bool, audio: &mut AudioQueue) {
    audio.music = Some(&DEPTHS);
    let sounds = events.iter().filter_map(|event| match event {
        Event::Healed { .. } => Some(HEALED),
        Event::Hurt { .. } => Some(HURT),
        Event::Cleared { .. } => Some(STAIRS),
        Event::Struck { .. } => Some(BLOW),
        Event::Killed { .. } => Some(KILL),
        Event::Found { .. } | Event::Chose { .. } => Some(FIND),
        Event::Opened { .. } => Some(UNLOCK),
        Event::Used { tool: Tool::Bomb } => Some(BOMB),
        Event::Used { tool: Tool::Frost } => Some(FROST),
        Event::Ended { how } => (*how != Ending::Escaped).then_some(DOOM),
        _ => None,
    });
    sounds.chain(has_stepped.then_some(STEP)).for_each(|sound| audio.play(sound));
}
