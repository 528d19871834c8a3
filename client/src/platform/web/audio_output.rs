//! Sound, through Web Audio. The other half is `web/sound.js`.

use super::{
    imports,
    messages::{PageCommand, command},
};
use crate::platform::sound::{MusicLoop, SAMPLE_RATE, Voice};

#[derive(Default)]
pub(crate) struct AudioOutput {
    is_wanted: bool,
    /// Whether the browser has let sound start, which it does after a key or a tap.
    pub(super) is_allowed: bool,
}

impl AudioOutput {
    /// Turns sound on or off, and returns whether the browser allows it to play.
    pub(crate) fn set_wanted(&mut self, is_wanted: bool) -> bool {
        if std::mem::replace(&mut self.is_wanted, is_wanted) != is_wanted {
            command(&PageCommand::WantSound(is_wanted));
        }
        self.is_allowed
    }

    /// Loads a sound, and returns the number by which to play it.
    pub(crate) fn load(&mut self, samples: &[f32]) -> usize {
        imports::load(samples, SAMPLE_RATE)
    }

    pub(crate) fn play(&mut self, sound: usize, voice: Voice) {
        command(&PageCommand::Play { sound, voice });
    }

    /// Loops a sound as the music, fading over from the previous one.
    pub(crate) fn set_music(&mut self, music: Option<MusicLoop>) {
        command(&PageCommand::SetMusic(music));
    }
}
