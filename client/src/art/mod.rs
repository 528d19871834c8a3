//! Drawn figures and their clips. The build makes a module of each sheet in `art/`.

mod actor;
mod figure;

use self::{actor::Frame, figure::Part};
pub(crate) use self::{
    actor::{Actor, Clip},
    figure::{Figure, Placement},
};

include!(concat!(env!("OUT_DIR"), "/art.rs"));

/// Every part of every figure, with premultiplied alpha.
pub(crate) const ATLAS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/atlas.qoi"));
