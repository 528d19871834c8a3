//! The part of a course that is near the runners. It is laid ahead of them, and dropped behind.

use std::marker::PhantomData;

use super::{HARDEST_AFTER_SECONDS, Sport, Thing};
use crate::{Seed, TICKS_PER_SECOND, math::px, rng::Rng};

const AHEAD: i32 = px(1800);
const BEHIND: i32 = px(600);
/// More than a stretch has things.
const IDS_PER_STRETCH: u32 = 32;

#[derive(Clone)]
pub(crate) struct Course<S> {
    seed: Seed,
    ticks: u32,
    /// The only length that grows. Things are measured from the runners.
    travelled: i64,
    next_stretch: u32,
    things: Vec<Thing>,
    sport: PhantomData<S>,
}

impl<S: Sport> Course<S> {
    /// As it is so many ticks after the start.
    pub(super) fn after(seed: Seed, ticks: u32) -> Self {
        let travelled: i64 = (0..ticks).map(|tick| i64::from(speed_at::<S>(tick))).sum();
        let next_stretch = ((travelled - i64::from(BEHIND)).max(0) / i64::from(S::STRETCH)) as u32;
        let mut course =
            Self { seed, ticks, travelled, next_stretch, things: Vec::new(), sport: PhantomData };
        course.lay_and_drop();
        course
    }

    pub(super) fn advance(&mut self) {
        let speed = self.speed();
        (self.ticks, self.travelled) = (self.ticks + 1, self.travelled + i64::from(speed));
        self.things.iter_mut().for_each(|thing| thing.pos.x -= speed);
        self.lay_and_drop();
    }

    pub(super) fn ticks(&self) -> u32 {
        self.ticks
    }

    /// In the coming tick.
    pub(super) fn speed(&self) -> i32 {
        speed_at::<S>(self.ticks)
    }

    /// In the tick that has just passed.
    pub(super) fn last_speed(&self) -> i32 {
        speed_at::<S>(self.ticks.saturating_sub(1))
    }

    /// In whole pixels.
    pub(super) fn distance(&self) -> u32 {
        (self.travelled / i64::from(px(1))) as u32
    }

    pub(super) fn things(&self) -> &[Thing] {
        &self.things
    }

    fn lay_and_drop(&mut self) {
        loop {
            let nth = self.next_stretch;
            let start = (i64::from(nth) * i64::from(S::STRETCH) - self.travelled) as i32;
            if start >= AHEAD {
                break;
            }
            for (id, mut thing) in
                (nth * IDS_PER_STRETCH..).zip(S::lay(nth, &mut Rng::new(self.seed, &[nth.into()])))
            {
                (thing.id, thing.pos.x) = (id, thing.pos.x + start);
                self.things.push(thing);
            }
            self.next_stretch += 1;
        }
        self.things.retain(|thing| thing.end().x > -BEHIND);
    }
}

/// It rises once a second.
fn speed_at<S: Sport>(tick: u32) -> i32 {
    ramp(S::SPEEDS, tick / TICKS_PER_SECOND, HARDEST_AFTER_SECONDS)
}

/// Goes from `first` to `last` over so many `steps`, and stays there.
pub(super) fn ramp([first, last]: [i32; 2], step: u32, steps: u32) -> i32 {
    first + (last - first) * step.min(steps) as i32 / steps as i32
}
