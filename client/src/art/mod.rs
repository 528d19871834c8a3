//! Drawn figures and their clips. The build makes a module of each sheet in `art/`.

mod animation;
mod figure;

use self::{animation::Keyframe, figure::FigurePart};
pub(crate) use self::{
    animation::{Animator, Clip},
    figure::{Figure, Placement},
};

include!(concat!(env!("OUT_DIR"), "/art.rs"));

/// One QOI image that holds every part of every figure, with premultiplied alpha.
pub(crate) const ATLAS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/atlas.qoi"));
