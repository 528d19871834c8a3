//! The sounds and music that one frame asks for.

use super::{
    music::{self, Track},
    synth::Sound,
};
use crate::platform::Voice;

/// The sounds and music that have been asked for in this frame.
pub(crate) struct AudioQueue {
    pub(super) sounds: Vec<(&'static Sound, Voice)>,
    pub(crate) music: Option<&'static Track>,
    /// Music that will soon be wanted, so that the mixer can render it early.
    pub(crate) upcoming: &'static [&'static Track],
}

impl Default for AudioQueue {
    fn default() -> Self {
        Self { sounds: Vec::new(), music: Some(&music::MENU), upcoming: &[] }
    }
}

impl AudioQueue {
    pub(crate) fn play(&mut self, sound: &'static Sound) {
        self.play_as(sound, Voice::PLAIN);
    }

    pub(crate) fn play_as(&mut self, sound: &'static Sound, voice: Voice) {
        self.sounds.push((sound, voice));
    }

    pub(crate) fn has_sounds(&self) -> bool {
        !self.sounds.is_empty()
    }

    /// Slows down every sound that has been asked for so far.
    pub(crate) fn slow_down(&mut self, speed: f32) {
        self.sounds.iter_mut().for_each(|(_, voice)| voice.speed *= speed);
    }
}
