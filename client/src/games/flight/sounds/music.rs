//! The flight games' tunes, and when each plays.

use seedcade_shared::games::flight::{Breed, View};

use crate::{
    audio::{
        Track,
        music::{BASS, BELL, HAT, KICK, LEAD, PAD, PLUCK, SNARE},
    },
    games::flight::FlightVariant,
};

/// From this level of alarm, a raid's music is no longer calm.
const LOUD_ALARM: u8 = 2;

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

const ALARM: Track = Track {
    name: "music-alarm",
    beats_per_minute: 126.0,
    beats: 32,
    parts: &[
        (PAD, 0.125, "E3+B3 C3+G3 A2+E3 B2+F#3"),
        (KICK, 2.0, "D3 . . D3 D3 . . ."),
        (HAT, 4.0, ". . A9 A9"),
        (SNARE, 1.0, ". A7"),
        (
            BASS,
            2.0,
            "E2 E2 . E2 E2 . G2 E2   E2 E2 . E2 E2 . D2 E2   C2 C2 . C2 C2 . E2 C2   C2 C2 . C2 C2 . B1 C2
             A1 A1 . A1 A1 . C2 A1   A1 A1 . A1 A1 . E2 A1   B1 B1 . B1 B1 . D#2 B1  B1 B1 . B1 F#2 . D#2 B1",
        ),
        (BELL, 2.0, "B4 . E5 . G5 . F#5 .   . E5 . B4 . E5 F#5 ."),
    ],
};

const ESCAPE: Track = Track {
    name: "music-escape",
    beats_per_minute: 156.0,
    beats: 32,
    parts: &[
        (KICK, 1.0, "D3"),
        (HAT, 4.0, ". A9 A9 A9"),
        (SNARE, 2.0, ". . A7 .   . . A7 .   . . A7 .   . A7 A7 A7"),
        (
            BASS,
            2.0,
            "E2 E3 E2 E3 E2 E3 E2 E3   C2 C3 C2 C3 C2 C3 C2 C3   D2 D3 D2 D3 D2 D3 D2 D3   B1 B2 B1 B2 B1 B2 D#2 D#3",
        ),
        (
            PLUCK,
            2.0,
            "E5 B4 G5 B4 E5 B4 G5 B4   E5 C5 G5 C5 E5 C5 G5 C5   F#5 D5 A5 D5 F#5 D5 A5 D5   F#5 B4 B5 B4 F#5 B4 A5 B4",
        ),
        (
            LEAD,
            1.0,
            "B4 . E5 G5   . G5 E5 C5   D5 . F#5 A5   B5 . F#5 D#5   B5 . G5 E5   C6 . G5 E5   D6 C6 B5 A5   B5 . . .",
        ),
    ],
};

const BOSS: Track = Track {
    name: "music-boss",
    beats_per_minute: 152.0,
    beats: 32,
    parts: &[
        (PAD, 0.125, "E2+B2 F2+C3 E2+B2 A#2+F3"),
        (KICK, 2.0, "D3 . . D3 . . D3 ."),
        (HAT, 4.0, "A9 . A9 A9"),
        (SNARE, 2.0, ". . A7 .   . . A7 .   . . A7 .   A7 . A7 A7"),
        (BASS, 2.0, "E2 E2 E2 F2 E2 E2 A#2 A2   E2 E2 E2 F2 E2 E2 G2 F2"),
        (PLUCK, 4.0, "E5 B4 F5 B4 E5 B4 A#5 B4"),
        (
            LEAD,
            1.0,
            "E4 . . F4   E4 . B4 .   C5 . . B4   A4 . F4 .   E5 . . F5   E5 . B5 .   A#5 . A5 G5   F5 . D5 F5",
        ),
    ],
};

pub(crate) fn tracks(variant: FlightVariant) -> &'static [&'static Track] {
    variant.pick(&[&DRIFT, &ALARM, &ESCAPE], &[&HUNT, &BOSS])
}

pub(super) fn track(variant: FlightVariant, view: &View) -> &'static Track {
    let is_time_to_run = view.ticks_left == Some(0) || view.gate.is_some_and(|gate| gate.nodes_needed == 0);
    match variant {
        FlightVariant::Sector7G if is_time_to_run => &ESCAPE,
        FlightVariant::Sector7G if view.alarm >= LOUD_ALARM => &ALARM,
        FlightVariant::Sector7G => &DRIFT,
        FlightVariant::Hoshi if view.enemies.iter().any(|enemy| enemy.breed == Breed::Mothership) => &BOSS,
        FlightVariant::Hoshi => &HUNT,
    }
}
