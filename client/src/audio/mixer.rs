//! Renders sounds when they are first needed, and plays them at the chosen volume.

use std::collections::HashMap;

use super::queue::AudioQueue;
use crate::platform::{AudioOutput, MusicLoop, Voice};

/// A sound is not repeated sooner than this, so that twenty rocks that break at once are not twenty times as
/// loud.
const SECONDS_BETWEEN_REPEATS: f32 = 0.045;

/// The gain at full volume. It leaves room for effects to overlap before the output's limiter has to act.
const HEADROOM: f32 = 0.7;

/// How loud the player wants effects and music, in percent.
#[derive(Clone, Copy)]
pub(crate) enum Volume {
    Muted,
    On { effects: u8, music: u8 },
}

#[derive(Default)]
pub(crate) struct Mixer {
    /// The output's number for each sound and track that it has loaded, by name.
    loaded: HashMap<&'static str, usize>,
    last_played: HashMap<&'static str, f32>,
    music: Option<MusicLoop>,
}

impl Mixer {
    /// Plays what one frame has asked for. `time` is in seconds.
    pub(crate) fn play(
        &mut self,
        mut audio: AudioQueue,
        volume: Volume,
        time: f32,
        output: &mut AudioOutput,
    ) {
        let (is_wanted, percents) = match volume {
            Volume::Muted => (false, [0, 0]),
            Volume::On { effects, music } => (true, [effects, music]),
        };
        if !output.set_wanted(is_wanted) {
            return;
        }
        let [effects, music] = percents.map(|percent| (f32::from(percent) / 100.0).powf(1.5) * HEADROOM);
        // Tracks are rendered before they are needed, one in each frame, so that none holds up a match.
        if let Some(track) = audio
            .music
            .iter()
            .chain(audio.upcoming)
            .find(|track| music > 0.0 && !self.loaded.contains_key(track.name))
        {
            self.loaded.insert(track.name, output.load(&track.render()));
        }
        let track = audio
            .music
            .filter(|_| music > 0.0)
            .and_then(|track| Some(MusicLoop { sound: *self.loaded.get(track.name)?, gain: music }));
        if std::mem::replace(&mut self.music, track) != track {
            output.set_music(track);
        }
        audio.sounds.sort_by(|(_, one), (_, other)| other.gain.total_cmp(&one.gain));
        for (sound, voice) in audio.sounds.into_iter().filter(|_| effects > 0.0) {
            if self.last_played.get(sound.name).is_none_or(|last| time - last >= SECONDS_BETWEEN_REPEATS) {
                self.last_played.insert(sound.name, time);
                let number = *self.loaded.entry(sound.name).or_insert_with(|| output.load(&sound.render()));
                output.play(number, Voice { gain: voice.gain * effects, ..voice });
            }
        }
    }
}
