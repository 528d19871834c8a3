//! Visual effects. They have their own random numbers, and never affect the rules.

mod easing;
mod particles;
mod popups;
mod quality;
mod random;
mod scenery;
mod shake;

pub(crate) use self::{
    easing::{ease_out, easing, span},
    particles::{Burst, Particles},
    popups::Popups,
    quality::{EffectQuality, FrameRateMonitor},
    random::{any_direction, noise},
    scenery::{draw_hills, draw_rock, draw_sky},
    shake::Shake,
};
