//! Music, from patterns of notes.

use std::collections::HashMap;

use super::synth::{Tone, Wave::*};
use crate::platform::SAMPLE_RATE;

/// A piece of music that plays in a loop.
#[derive(Debug)]
pub(crate) struct Track {
    pub(crate) name: &'static str,
    pub(crate) beats_per_minute: f32,
    pub(crate) beats: usize,
    pub(crate) parts: &'static [TrackPart],
}

/// One instrument's line: its tone, its number of steps in a beat, and its steps, which repeat. A step is a
/// rest (`.`), a note, or notes joined by `+`.
type TrackPart = (Tone, f32, &'static str);

pub(crate) const PAD: Tone = Tone::new(Triangle, 0.0, 4.2, 0.06).with_attack(0.9);
pub(crate) const BELL: Tone = Tone::new(Sine, 0.0, 0.9, 0.09);
pub(crate) const PLUCK: Tone = Tone::new(Square, 0.0, 0.2, 0.04);
pub(crate) const LEAD: Tone = Tone::new(Saw, 0.0, 0.55, 0.085).with_attack(0.015);
pub(crate) const BASS: Tone = Tone::new(Saw, 0.0, 0.26, 0.2);
pub(crate) const KICK: Tone = Tone::new(Sine, 0.0, 0.2, 0.3).with_glide(0.28);
pub(crate) const SNARE: Tone = Tone::new(Noise, 0.0, 0.15, 0.13).with_glide(0.6);
pub(crate) const HAT: Tone = Tone::new(Noise, 0.0, 0.04, 0.04);

pub(crate) const MENU: Track = Track {
    name: "music-menu",
    beats_per_minute: 84.0,
    beats: 32,
    parts: &[
        (PAD, 0.25, "D3+A3+F4 A#2+A3+F4 F3+A3+E4 C3+G3+E4 D3+A3+F4 G2+A#3+F4 A#2+A3+D4 A2+G3+E4"),
        (Tone::new(Sine, 0.0, 2.6, 0.15).with_attack(0.04), 0.25, "D2 A#1 F2 C2 D2 G1 A#1 A1"),
        (
            BELL,
            2.0,
            "D5 . A4 . F5 . E5 D5   . . F5 . D5 . A4 .   C5 . A4 . E5 . F5 E5   . . C5 . G4 . . .
             D5 . A4 . F5 . G5 A5   . . G5 . D5 . A#4 .  F5 . D5 . A4 . D5 F5   E5 . . . C#5 . . .",
        ),
    ],
};

pub(crate) const ACTION: Track = Track {
    name: "music-action",
    beats_per_minute: 116.0,
    beats: 64,
    parts: &[
        (KICK, 1.0, "D3"),
        (HAT, 2.0, ". A9"),
        (SNARE, 1.0, ". A7"),
        (
            BASS,
            2.0,
            "D2 D2 . D2 . D2 F2 D2   D2 D2 . D2 . D2 C2 A1   A#1 A#1 . A#1 . A#1 D2 A#1   C2 C2 . C2 . C2 E2 C2",
        ),
        (
            PLUCK,
            2.0,
            "D4 A4 F4 A4 D5 A4 F4 A4   D4 A4 F4 A4 E5 A4 F4 A4   D4 A#4 F4 A#4 D5 A#4 F4 A#4   E4 C5 G4 C5 E5 C5 G4 E4",
        ),
        (
            LEAD,
            1.0,
            ". . . .   . . . .   . . . .   . . . .   A4 . D5 E5   F5 . E5 D5   F5 . D5 .   E5 . C5 .
             . . . .   . . . .   . . . .   . . . .   A5 . G5 F5   E5 . F5 A5   A#5 . F5 D5   G5 . E5 .",
        ),
    ],
};

pub(crate) const CLIMAX: Track = Track {
    name: "music-climax",
    beats_per_minute: 148.0,
    beats: 32,
    parts: &[
        (KICK, 2.0, "D3 . D3 . D3 . D3 . D3 . D3 . D3 . D3 D3"),
        (HAT, 4.0, ". A9 A9 A9"),
        (SNARE, 1.0, ". A7"),
        (BASS, 2.0, "D2 D2 D3 D2 D2 D3 D2 D2   D#2 D#2 D#3 D#2 D#2 D#3 C2 C#2"),
        (
            PLUCK,
            4.0,
            "D5 A4 D4 A4 D5 A4 F5 A4 D5 A4 D4 A4 D5 A4 F5 A4   D#5 A#4 G4 A#4 D#5 A#4 G5 A#4 D#5 A#4 G4 A#4 C5 G4 C#5 A4",
        ),
        (
            LEAD,
            1.0,
            ". . . .   . . . .   . . . .   . . . .   A5 . A5 F5   G5 . D#5 .   A5 . D6 A5   A#5 G5 D#5 C#5",
        ),
    ],
};

impl Track {
    /// Notes that ring past the end come round to the start, so that the loop has no seam.
    pub(super) fn render(&self) -> Vec<f32> {
        let beat = SAMPLE_RATE as f32 * 60.0 / self.beats_per_minute;
        let mut mix = vec![0.0; (beat * self.beats as f32) as usize];
        for &(instrument, steps_per_beat, steps) in self.parts {
            let mut rendered: HashMap<&str, Vec<f32>> = HashMap::new();
            let steps = steps.split_whitespace().cycle().take((self.beats as f32 * steps_per_beat) as usize);
            for (index, step) in steps.enumerate() {
                for (note, hertz) in step.split('+').filter_map(|note| Some((note, hertz(note)?))) {
                    let samples =
                        rendered.entry(note).or_insert_with(|| instrument.at(hertz).samples().collect());
                    let (start, rest) = mix.split_at_mut((index as f32 * beat / steps_per_beat) as usize);
                    rest.iter_mut().chain(start).zip(samples).for_each(|(sum, sample)| *sum += *sample);
                }
            }
        }
        mix
    }
}

/// The pitch of a note such as `C#4`.
fn hertz(note: &str) -> Option<f32> {
    const NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    let (name, octave) = note.split_at(note.len() - 1);
    let semitones =
        NAMES.iter().position(|&known| known == name)? as f32 + 12.0 * octave.parse::<f32>().ok()?;
    Some(440.0 * ((semitones - 57.0) / 12.0).exp2())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::tests::all_tracks;

    #[test]
    fn every_pattern_is_notes_and_rests_and_fits_its_loop() {
        assert_eq!([hertz("A4"), hertz("A5"), hertz("H4")], [Some(440.0), Some(880.0), None]);
        for Track { name, beats, parts, .. } in all_tracks() {
            for (_, steps_per_beat, steps) in *parts {
                let steps: Vec<_> = steps.split_whitespace().collect();
                assert_eq!((*beats as f32 * steps_per_beat) as usize % steps.len(), 0, "{name}: {steps:?}");
                let mut notes = steps.iter().flat_map(|step| step.split('+'));
                assert!(notes.all(|note| note == "." || hertz(note).is_some()), "{name}: {steps:?}");
            }
        }
    }
}
