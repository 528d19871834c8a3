//! Every sound and track goes through a WAV file. Set `SEEDCADE_WAV_DIR` to keep the files and listen.

use std::{collections::HashSet, io::Cursor, path::Path};

use macroquad::prelude::Rect;

use super::{music, ui_sounds};
use crate::{
    games,
    platform::{SAMPLE_RATE, Voice},
};

pub(super) fn all_tracks() -> impl Iterator<Item = &'static music::Track> {
    games::all().iter().flat_map(|game| game.music()).copied().chain([&music::MENU])
}

/// Writes the samples as a 16-bit WAV file, and reads them back.
fn through_wav(name: &str, samples: &[f32]) -> Vec<i16> {
    let format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    for sample in samples {
        assert!(sample.is_finite(), "{name}");
        writer.write_sample((sample * 32768.0) as i16).unwrap();
    }
    writer.finalize().unwrap();
    if let Some(folder) = std::env::var_os("SEEDCADE_WAV_DIR") {
        std::fs::write(Path::new(&folder).join(name.replace("::", "-") + ".wav"), file.get_ref()).unwrap();
    }
    hound::WavReader::new(&file.get_ref()[..]).unwrap().samples().map(Result::unwrap).collect()
}

/// The peak and the mean level, in decibels below the loudest that a file can hold.
fn levels(samples: &[i16]) -> [f64; 2] {
    let powers = || samples.iter().map(|&sample| (f64::from(sample) / 32768.0).powi(2));
    [powers().fold(0.0, f64::max), powers().sum::<f64>() / samples.len() as f64]
        .map(|power| 10.0 * power.log10())
}

#[test]
fn every_effect_can_be_heard_and_none_clips_or_clicks() {
    let mut names = HashSet::new();
    for sound in ui_sounds::ALL.iter().chain(games::all().iter().flat_map(|game| game.sounds())) {
        let (name, samples) = (sound.name, through_wav(sound.name, &sound.render()));
        let [peak, mean] = levels(&samples);
        assert!((-24.0..-1.0).contains(&peak) && mean > -36.0, "{name}: peak {peak} dB, mean {mean} dB");
        assert!(samples[0] == 0 && samples[samples.len() - 1].abs() < 8, "{name} clicks");
        assert!(names.insert(name));
    }
}

#[test]
fn every_track_loops_with_no_silence_clipping_or_seam() {
    for track in all_tracks() {
        let (name, samples) = (track.name, through_wav(track.name, &track.render()));
        for (second, stretch) in samples.chunks_exact(SAMPLE_RATE as usize).enumerate() {
            let [peak, mean] = levels(stretch);
            assert!(peak < -1.0 && mean > -36.0, "{name} at {second} s: peak {peak} dB, mean {mean} dB");
        }
        let largest_step = samples.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap();
        assert!(samples[0].abs_diff(samples[samples.len() - 1]) < largest_step, "{name} has a seam");
    }
}

#[test]
fn a_sound_comes_from_its_side_of_the_screen() {
    let pans = [-50.0, 100.0, 300.0, 400.0].map(|x| Voice::at(x, Rect::new(100.0, 0.0, 400.0, 9.0)).pan);
    assert_eq!(pans, [-0.8, -0.8, 0.0, 0.4]);
}
