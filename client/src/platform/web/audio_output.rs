//! Sound, through Web Audio. The other half is `web/sound.js`.

use super::{
    imports::{self, command},
    messages::PageCommand,
};
use crate::platform::sound::{MusicLoop, SAMPLE_RATE, Voice};

#[derive(Default)]
pub(crate) struct AudioOutput {
    is_wanted: bool,
    /// Whether the browser has let sound start, which it does after a key or a tap.
    pub(super) is_allowed: bool,
}

impl AudioOutput {
    /// Says whether sound can be played.
    pub(crate) fn set_wanted(&mut self, is_wanted: bool) -> bool {
        if std::mem::replace(&mut self.is_wanted, is_wanted) != is_wanted {
            command(&PageCommand::WantSound(is_wanted));
        }
        self.is_allowed
    }

    /// Gives the sound's number.
    pub(crate) fn load(&mut self, samples: &[f32]) -> usize {
        imports::load(samples, SAMPLE_RATE)
    }

    pub(crate) fn play(&mut self, sound: usize, voice: Voice) {
        command(&PageCommand::Play { sound, voice });
    }

    /// Loops a sound at some gain, fading from whichever did before.
    pub(crate) fn set_music(&mut self, music: Option<MusicLoop>) {
        command(&PageCommand::SetMusic(music));
    }
}
