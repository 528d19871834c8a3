//! A race as bytes.
//!
//! The view's structs may gain fields for later revisions, so snapshots never encode them directly. Each
//! `Layout` struct lists the fields that snapshots store, and a new field is a compile error until it is
//! listed with `#[serde(skip)]`. Each `Saved` struct applies a layout to the items of a list.

use serde::{Deserialize, Serialize};

use super::mode::RunnerMode;
use crate::{
    Seat,
    codec::{self, Malformed},
    game::LONGEST_RUN,
    games::runner::{Body, FLOOR, FULL_INK, Runner},
    math::{Length, Vec2, px},
};

/// A race as snapshots store it. The course follows from the seed and `course_ticks`.
#[derive(Serialize, Deserialize)]
pub(super) struct RunnerSnapshot {
    pub(super) ticks: u32,
    pub(super) course_ticks: u32,
    pub(super) ending_ticks: u8,
    pub(super) runners: Vec<SavedRunner>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Runner")]
struct RunnerLayout {
    seat: Seat,
    #[serde(with = "BodyLayout")]
    body: Body,
    is_holding: bool,
    hearts: u8,
    dazed: u8,
    score: u32,
    feats: u32,
    ticks: u32,
    drops: Vec<u16>,
    broken: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRunner(#[serde(with = "RunnerLayout")] pub(super) Runner);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Body")]
struct BodyLayout {
    y: Length,
    fall: Length,
    ink: u8,
    is_resting: bool,
    is_jetting: bool,
    was_held: bool,
}

/// Decodes a snapshot, and refuses one that is not safe to play on.
pub(super) fn decode<M: RunnerMode>(seats: u8, bytes: &[u8]) -> Result<RunnerSnapshot, Malformed> {
    let saved: RunnerSnapshot = codec::decode(bytes)?;
    let is_valid = saved.ticks <= LONGEST_RUN
        && saved.course_ticks <= saved.ticks
        && saved.runners.len() == usize::from(seats)
        && Seat::all()
            .zip(&saved.runners)
            .all(|(seat, SavedRunner(runner))| runner.seat == seat && is_valid_runner::<M>(runner));
    is_valid.then_some(saved).ok_or(Malformed::Invalid)
}

fn is_valid_runner<M: RunnerMode>(runner: &Runner) -> bool {
    Vec2::new(runner.body.y.0, runner.body.fall.0).fits(2 * FLOOR.0)
        && runner.body.ink <= FULL_INK
        && runner.hearts <= M::HEARTS
        && runner.score.max(runner.feats) < 1 << 30
        && runner.drops.len() + runner.broken.len() <= 64
        && runner.drops.iter().all(|&drop| px(drop.into()) <= FLOOR.0)
}
