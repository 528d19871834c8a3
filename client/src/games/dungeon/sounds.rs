//! Dungeon's sounds and its tune.

use seedcade_shared::games::dungeon::{Ending, Event};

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
        Event::Ended { how } => (*how != Ending::Escaped).then_some(DOOM),
        _ => None,
    });
    sounds.chain(has_stepped.then_some(STEP)).for_each(|sound| audio.play(sound));
}
