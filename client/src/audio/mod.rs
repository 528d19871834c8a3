//! Sound effects and music, all synthesised. Screens fill an [`AudioQueue`], and the [`Mixer`] plays it.

mod mixer;
pub(crate) mod music;
mod queue;
mod synth;
#[cfg(test)]
mod tests;
pub(crate) mod ui_sounds;

pub use self::synth::{Tone, Wave};
pub(crate) use self::{
    mixer::{Mixer, Volume},
    music::Track,
    queue::AudioQueue,
    synth::{Sound, sounds},
};
