//! Visual effects. They have their own random numbers, and never affect the rules.

mod easing;
mod line_icon;
mod particles;
mod popups;
mod quality;
mod random;
mod scenery;
mod shake;

pub(crate) use self::{
    easing::{ease_out, easing, span},
    line_icon::{IconLines, draw_line_icon},
    particles::{Burst, Particles},
    popups::Popups,
    quality::{EffectQuality, FrameRateMonitor},
    random::{any_direction, noise},
    scenery::{
        detail_scale, draw_clouds, draw_drifting_rocks, draw_hills, draw_rock, draw_sky, draw_stars,
        star_count,
    },
    shake::Shake,
};
