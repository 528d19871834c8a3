//! Sound effects and music, all synthesised. Screens ask through [`Cues`], and the [`Mixer`] plays.

pub(crate) mod chimes;
pub(crate) mod music;
mod synth;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use macroquad::prelude::Rect;

pub(crate) use self::{
    music::Track,
    synth::{RATE, Sound, Tone, Wave},
};
use crate::{platform::Speaker, settings::Settings};

/// Twenty rocks that break at once are one sound, not one twenty times as loud.
const SECONDS_BETWEEN_REPEATS: f32 = 0.045;
/// Leaves room for effects to overlap before the speaker's limiter has to act.
const HEADROOM: f32 = 0.7;

/// Defines a constant for each sound, and lists them all for the tests.
macro_rules! sounds {
    ($($name:ident = $tones:expr;)*) => {
        $(pub(crate) const $name: &$crate::audio::Sound = &$crate::audio::Sound {
            name: concat!(module_path!(), "::", stringify!($name)),
            tones: &$tones,
        };)*
        #[cfg(test)]
        pub(crate) const ALL: &[&$crate::audio::Sound] = &[$($name),*];
    };
}
pub(crate) use sounds;

/// How one sound is played.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub(crate) struct Voice {
    pub(crate) gain: f32,
    /// From -1 on the left to 1 on the right.
    pub(crate) pan: f32,
    /// Changes the pitch too.
    pub(crate) speed: f32,
}

impl Voice {
    pub(crate) const PLAIN: Self = Self { gain: 1.0, pan: 0.0, speed: 1.0 };

    /// From this far across a picture. Hard left or right would be tiring in headphones.
    pub(crate) fn at(x: f32, picture: Rect) -> Self {
        const WIDEST_PAN: f32 = 0.8;
        Self {
            pan: (2.0 * (x - picture.center().x) / picture.w.max(1.0)).clamp(-1.0, 1.0) * WIDEST_PAN,
            ..Self::PLAIN
        }
    }
}

/// What this frame asks to be heard.
pub(crate) struct Cues {
    sounds: Vec<(&'static Sound, Voice)>,
    pub(crate) music: Option<&'static Track>,
    /// Music that will soon be wanted.
    pub(crate) upcoming: &'static [&'static Track],
}

impl Default for Cues {
    fn default() -> Self {
        Self { sounds: Vec::new(), music: Some(&music::MENU), upcoming: &[] }
    }
}

impl Cues {
    pub(crate) fn play(&mut self, sound: &'static Sound) {
        self.play_as(sound, Voice::PLAIN);
    }

    pub(crate) fn play_as(&mut self, sound: &'static Sound, voice: Voice) {
        self.sounds.push((sound, voice));
    }

    /// Slows down all that has been asked for so far.
    pub(crate) fn slow_down(&mut self, speed: f32) {
        self.sounds.iter_mut().for_each(|(_, voice)| voice.speed *= speed);
    }
}

#[derive(Default)]
pub(crate) struct Mixer {
    /// The speaker's number for each sound and track that it has been given.
    loaded: HashMap<&'static str, usize>,
    last_played: HashMap<&'static str, f32>,
    music: Option<(usize, f32)>,
}

impl Mixer {
    /// `time` is in seconds.
    pub(crate) fn play(&mut self, mut cues: Cues, settings: &Settings, time: f32, speaker: &mut Speaker) {
        if !speaker.set_wanted(!settings.is_muted) {
            return;
        }
        let [effects, music] = [settings.effects_volume, settings.music_volume].map(|percent| {
            if settings.is_muted { 0.0 } else { (f32::from(percent) / 100.0).powf(1.5) * HEADROOM }
        });
        // Tracks are made before they are needed, one a frame, so that none holds up a match.
        if let Some(track) = cues
            .music
            .iter()
            .chain(cues.upcoming)
            .find(|track| music > 0.0 && !self.loaded.contains_key(track.name))
        {
            self.loaded.insert(track.name, speaker.load(&track.render()));
        }
        let track =
            cues.music.filter(|_| music > 0.0).and_then(|track| Some((*self.loaded.get(track.name)?, music)));
        if std::mem::replace(&mut self.music, track) != track {
            speaker.set_music(track);
        }
        cues.sounds.sort_by(|(_, one), (_, other)| other.gain.total_cmp(&one.gain));
        for (sound, voice) in cues.sounds.into_iter().filter(|_| effects > 0.0) {
            if self.last_played.get(sound.name).is_none_or(|last| time - last >= SECONDS_BETWEEN_REPEATS) {
                self.last_played.insert(sound.name, time);
                let number = *self.loaded.entry(sound.name).or_insert_with(|| speaker.load(&sound.render()));
                speaker.play(number, Voice { gain: voice.gain * effects, ..voice });
            }
        }
    }
}
