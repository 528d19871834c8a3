//! A small synthesiser, which turns a few numbers into samples.

use std::f32::consts::TAU;

use crate::platform::SAMPLE_RATE;

/// The shape of a [`Tone`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Wave {
    /// Pure, like a bell or a whistle.
    Sine,
    /// Soft, like a flute.
    Triangle,
    /// Hollow, like an old console.
    Square,
    /// Bright and buzzing.
    Saw,
    /// Noise that takes a new random level in each cycle, so that it has a rough pitch.
    Noise,
}

/// One oscillator, whose volume rises and then dies away.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Tone {
    wave: Wave,
    hertz: f32,
    /// The final pitch, as a multiple of the first.
    glide: f32,
    seconds: f32,
    attack: f32,
    gain: f32,
    delay: f32,
}

impl Tone {
    /// A tone of this pitch and length. `gain` goes from 0 to 1, and about 0.2 suits an effect.
    pub const fn new(wave: Wave, hertz: f32, seconds: f32, gain: f32) -> Self {
        Self { wave, hertz, glide: 1.0, seconds, attack: 0.003, gain, delay: 0.0 }
    }

    /// Makes the pitch slide, so that it ends at `glide` times its start.
    pub const fn with_glide(self, glide: f32) -> Self {
        Self { glide, ..self }
    }

    /// Makes the volume rise for this many seconds.
    pub const fn with_attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    /// Makes it start after this many seconds.
    pub const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    pub(super) const fn at(self, hertz: f32) -> Self {
        Self { hertz, ..self }
    }

    /// The samples start and end at zero, so that the tone never clicks.
    pub(super) fn samples(self) -> impl Iterator<Item = f32> {
        let (length, attack) = (self.seconds * SAMPLE_RATE as f32, self.attack * SAMPLE_RATE as f32);
        let bend = self.glide.powf(length.recip());
        let (mut step, mut phase, mut smooth) = (self.hertz / SAMPLE_RATE as f32, 0.0, 0.0);
        let mut noise = self.hertz.to_bits();
        let tone = (0..length as u32).map(move |index| {
            (step, phase) = (step * bend, phase + step);
            if phase >= 1.0 {
                phase = f32::fract(phase);
                noise = noise.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            }
            let (raw, brightness) = match self.wave {
                Wave::Sine => ((phase * TAU).sin(), 1.0),
                Wave::Triangle => (4.0 * (phase - 0.5).abs() - 1.0, 1.0),
                Wave::Square => ((0.5 - phase).signum(), step * 24.0),
                Wave::Saw => (1.0 - 2.0 * phase, step * 30.0),
                Wave::Noise => (noise as i32 as f32 / i32::MAX as f32, step * 3.0),
            };
            // A low-pass filter that follows the pitch softens the harsher waves.
            smooth += (raw - smooth) * brightness.min(1.0);
            let left = (length - index as f32) / (length - attack);
            smooth * self.gain * (index as f32 / attack).min(left * left)
        });
        std::iter::repeat_n(0.0, (self.delay * SAMPLE_RATE as f32) as usize).chain(tone)
    }
}

/// A sound effect.
#[derive(Debug)]
pub(crate) struct Sound {
    /// The name is unique among all sounds and music, because the mixer finds them by it.
    pub(crate) name: &'static str,
    pub(crate) tones: &'static [Tone],
}

impl Sound {
    pub(super) fn render(&self) -> Vec<f32> {
        let mut mix = Vec::new();
        for tone in self.tones {
            let mut samples = tone.samples();
            mix.iter_mut().zip(&mut samples).for_each(|(sum, sample)| *sum += sample);
            mix.extend(samples);
        }
        mix
    }
}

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
