//! What the picture remembers of one ship's flight.

use std::collections::VecDeque;

use macroquad::prelude::Vec2;
use seedcade_shared::games::flight::{SPACE_SIZE, Ship};

use crate::{fx::easing, games::flight::scene::FlightScene, gfx::across_wrap, stage::px};

const WAKE_SECONDS: f32 = 1.0;
const SECONDS_BETWEEN_MARKS: f32 = 0.03;
/// A longer step than this is a jump to a new place, which must leave no trail and not move the sky.
const LONGEST_STEP: f32 = 250.0;
const HURT_SECONDS: f32 = 0.45;

/// Where a ship was, and where its nose pointed, `age` seconds ago.
#[derive(Clone, Copy, Default)]
pub(crate) struct WakeMark {
    pub(crate) travel: Vec2,
    pub(crate) nose: Vec2,
    pub(crate) age: f32,
}

#[derive(Default)]
pub(crate) struct Journey {
    /// How far the ship has flown. Unlike its place this never wraps, so the sky can move at any share of it.
    pub(crate) travel: Vec2,
    /// How clearly its guide lines show, from 0 in a nebula to 1 outside.
    pub(crate) clearness: f32,
    /// This is 1 when the ship is hit, and then falls to 0.
    pub(crate) hurt: f32,
    pos: Vec2,
    nose: Vec2,
    level_start: Vec2,
    /// The newest mark is first.
    marks: VecDeque<WakeMark>,
}

impl Journey {
    pub(super) fn update(&mut self, scene: &FlightScene, ship: &Ship, dt: f32) {
        let (pos, nose) = scene.pose(ship);
        let step = across_wrap(pos - self.pos, px(SPACE_SIZE));
        (self.pos, self.nose) = (pos, nose);
        if step.length() < LONGEST_STEP {
            self.travel += step;
        } else {
            self.marks.clear();
        }
        self.marks.retain_mut(|mark| {
            mark.age += dt;
            mark.age < WAKE_SECONDS
        });
        if self.marks.front().is_none_or(|mark| mark.age > SECONDS_BETWEEN_MARKS) {
            self.marks.push_front(WakeMark { travel: self.travel, nose, age: 0.0 });
        }
        let is_clear = !scene.view.is_in_nebula(ship.pos);
        self.clearness += (f32::from(is_clear) - self.clearness) * easing(8.0, dt);
        self.hurt = (self.hurt - dt / HURT_SECONDS).max(0.0);
    }

    pub(super) fn begin_level(&mut self) {
        self.level_start = self.travel;
    }

    pub(crate) fn travel_in_level(&self) -> Vec2 {
        self.travel - self.level_start
    }

    /// Where the ship is, and then where it has been.
    pub(crate) fn wake(&self) -> impl Iterator<Item = WakeMark> {
        let now = WakeMark { travel: self.travel, nose: self.nose, age: 0.0 };
        std::iter::once(now).chain(self.marks.iter().copied().filter(|mark| mark.age > 0.0))
    }
}
