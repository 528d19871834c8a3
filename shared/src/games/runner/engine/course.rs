//! An endless course. It is generated ahead of the runners in pieces of equal length, called *stretches*, and
//! dropped behind them.

use std::marker::PhantomData;

use crate::{
    Rng, Seed, TICKS_PER_SECOND,
    games::runner::{Thing, Zone, ZoneStart, view::IDS_PER_STRETCH},
    math::{Length, px},
};

/// How far ahead of the runners the course is generated.
const AHEAD: i32 = px(1800);
/// How far behind the runners things are dropped.
const BEHIND: i32 = px(600);
/// The course stops getting faster after this long.
const FASTEST_AFTER_SECONDS: u32 = 150;

/// How one game's courses are made.
pub(crate) trait CourseGenerator {
    /// The speed per tick at the start, and at the fastest.
    const SPEEDS: [i32; 2];
    /// The length of a stretch.
    const STRETCH_LENGTH: i32;

    /// Generates the things of the `nth` stretch, measured from its start. `rng` is that stretch's own stream.
    fn generate_stretch(seed: Seed, nth: u32, rng: &mut Rng) -> Vec<Thing>;

    /// The zone of the `nth` stretch, if the course has zones.
    fn zone(_nth: u32) -> Option<Zone> {
        None
    }
}

/// The part of a course that is near the runners.
#[derive(Clone)]
pub(crate) struct Course<G> {
    seed: Seed,
    /// The ticks since the start.
    ticks: u32,
    /// How far the runners have come. No other length grows without limit, because things are measured from
    /// the runners.
    travelled: i64,
    /// The number of the first stretch that has not been generated.
    next_stretch: u32,
    things: Vec<Thing>,
    generator: PhantomData<G>,
}

impl<G: CourseGenerator> Course<G> {
    /// The course as it is `ticks` ticks after the start.
    pub(super) fn after(seed: Seed, ticks: u32) -> Self {
        let travelled: i64 = (0..ticks).map(|tick| i64::from(speed_at::<G>(tick))).sum();
        let next_stretch = first_near::<G>(travelled);
        let mut course =
            Self { seed, ticks, travelled, next_stretch, things: Vec::new(), generator: PhantomData };
        course.refresh_things();
        course
    }

    pub(super) fn advance(&mut self) {
        let speed = self.speed();
        (self.ticks, self.travelled) = (self.ticks + 1, self.travelled + i64::from(speed));
        self.things.iter_mut().for_each(|thing| *thing = thing.after(speed));
        self.refresh_things();
    }

    pub(crate) fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The speed in the coming tick.
    pub(super) fn speed(&self) -> i32 {
        speed_at::<G>(self.ticks)
    }

    /// The speed in the tick that has just passed.
    pub(crate) fn last_speed(&self) -> i32 {
        speed_at::<G>(self.ticks.saturating_sub(1))
    }

    /// How far the runners have come, in whole pixels.
    pub(crate) fn distance(&self) -> u32 {
        (self.travelled / i64::from(px(1))) as u32
    }

    /// How far they had come before the tick that has just passed.
    pub(crate) fn last_distance(&self) -> u32 {
        ((self.travelled - i64::from(self.last_speed())) / i64::from(px(1))) as u32
    }

    pub(crate) fn things(&self) -> &[Thing] {
        &self.things
    }

    #[cfg(test)]
    pub(super) fn set_things(&mut self, things: Vec<Thing>) {
        self.things = things;
    }

    pub(super) fn zones(&self) -> Vec<ZoneStart> {
        let start = |nth| Some(ZoneStart { zone: G::zone(nth)?, x: Length(self.start_of(nth)) });
        let mut zones: Vec<_> =
            (first_near::<G>(self.travelled)..self.next_stretch).filter_map(start).collect();
        zones.dedup_by_key(|start| start.zone);
        zones
    }

    /// How far ahead of the runners a stretch begins.
    fn start_of(&self, nth: u32) -> i32 {
        (i64::from(nth) * i64::from(G::STRETCH_LENGTH) - self.travelled) as i32
    }

    /// Generates the stretches that have come into range, and drops the things that are far behind.
    fn refresh_things(&mut self) {
        loop {
            let nth = self.next_stretch;
            let start = self.start_of(nth);
            if start >= AHEAD {
                break;
            }
            for (id, mut thing) in (nth * IDS_PER_STRETCH..).zip(G::generate_stretch(
                self.seed,
                nth,
                &mut Rng::new(self.seed, &[nth.into()]),
            )) {
                (thing.id, thing.pos.x) = (id, thing.pos.x + start);
                thing.pos.y += thing.swing_at(thing.pos.x);
                self.things.push(thing);
            }
            self.next_stretch += 1;
        }
        self.things.retain(|thing| thing.end().x > -BEHIND);
    }
}

/// The first stretch that is not far behind the runners.
fn first_near<G: CourseGenerator>(travelled: i64) -> u32 {
    ((travelled - i64::from(BEHIND)).max(0) / i64::from(G::STRETCH_LENGTH)) as u32
}

/// The speed of the course, which rises once a second.
fn speed_at<G: CourseGenerator>(tick: u32) -> i32 {
    ramp(G::SPEEDS, tick / TICKS_PER_SECOND, FASTEST_AFTER_SECONDS)
}

/// A value that goes evenly from `first` to `last` over `steps` steps, and then stays at `last`.
pub(crate) fn ramp([first, last]: [i32; 2], step: u32, steps: u32) -> i32 {
    first + (last - first) * step.min(steps) as i32 / steps as i32
}
