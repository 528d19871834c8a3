//! Replays: checking a file, and then winding through it.

mod check;
mod reel;

pub(crate) use self::{check::Check, reel::Reel};

#[cfg(test)]
const GOLDEN: &[u8] = include_bytes!("../../../shared/golden/five-point-five-r1-2.seedcade");
