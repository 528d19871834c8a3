//! Sound, through kira. With no device, it is silent.

use std::time::Duration;

use kira::{
    AudioManager, AudioManagerSettings, Decibels, Frame, Tween,
    effect::compressor::CompressorBuilder,
    sound::static_sound::{StaticSoundData, StaticSoundHandle},
    track::MainTrackBuilder,
};

use crate::platform::sound::{MusicLoop, SAMPLE_RATE, Voice};

const CROSSFADE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(crate) struct AudioOutput {
    device: Option<AudioManager>,
    is_wanted: bool,
    sounds: Vec<StaticSoundData>,
    music: Option<(usize, StaticSoundHandle)>,
}

impl AudioOutput {
    /// Turns sound on or off, and returns whether there is a sound device. It looks for one each time that
    /// sound is turned on.
    pub(crate) fn set_wanted(&mut self, is_wanted: bool) -> bool {
        if !std::mem::replace(&mut self.is_wanted, is_wanted) && is_wanted && self.device.is_none() {
            self.device = open();
        }
        self.device.is_some()
    }

    /// Loads a sound, and returns the number by which to play it.
    pub(crate) fn load(&mut self, samples: &[f32]) -> usize {
        let frames = samples.iter().copied().map(Frame::from_mono).collect();
        self.sounds.push(StaticSoundData {
            sample_rate: SAMPLE_RATE,
            frames,
            settings: Default::default(),
            slice: None,
        });
        self.sounds.len() - 1
    }

    pub(crate) fn play(&mut self, sound: usize, Voice { gain, pan, speed }: Voice) {
        self.start(self.sounds[sound].volume(decibels(gain)).panning(pan).playback_rate(f64::from(speed)));
    }

    /// Loops a sound as the music, fading over from the previous one.
    pub(crate) fn set_music(&mut self, music: Option<MusicLoop>) {
        let fade = Tween { duration: CROSSFADE, ..Tween::default() };
        let wanted = music.map(|music| music.sound);
        if let Some((_, mut old)) = self.music.take_if(|(playing, _)| Some(*playing) != wanted) {
            old.stop(fade);
        }
        let Some(MusicLoop { sound, gain }) = music else { return };
        if let Some((_, playing)) = &mut self.music {
            playing.set_volume(decibels(gain), fade);
        } else {
            let track = self.sounds[sound].volume(decibels(gain)).loop_region(..).fade_in_tween(fade);
            self.music = self.start(track).map(|playing| (sound, playing));
        }
    }

    /// Starts a sound. That fails if too many are playing, and then one more would not be missed.
    fn start(&mut self, sound: StaticSoundData) -> Option<StaticSoundHandle> {
        self.device.as_mut()?.play(sound).ok()
    }
}

fn open() -> Option<AudioManager> {
    // Without this handler, ALSA prints a page of errors on a machine that has no sound card.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
    let limiter =
        CompressorBuilder::new().threshold(-6.0).ratio(20.0).attack_duration(Duration::from_millis(1));
    let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
    AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() }).ok()
}

fn decibels(gain: f32) -> Decibels {
    Decibels(20.0 * gain.max(1e-4).log10())
}
