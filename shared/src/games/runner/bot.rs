//! The computer's runners. They look for a way ahead, and now and then their mind wanders.

use super::{
    RISE, Race, Sport, View,
    route::{self, Leg, TICKS_PER_CHOICE},
};
use crate::{
    Seat, TICKS_PER_SECOND,
    game::{Bot, BotLevel, BotPlan, Controls},
    rng::Rng,
};

const TRIES: usize = 400;
const LAPSE_TICKS: [i32; 2] = [20, 44];

pub(crate) struct Jogger {
    seat: Seat,
    /// How many choices it looks ahead.
    foresight: i32,
    /// Lapses in 10,000 choices, at first. It tires.
    lapses: u32,
    rng: Rng,
}

impl<S: Sport> Bot<Race<S>> for Jogger {
    type Choice = Controls;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        let (foresight, lapses) = match level {
            BotLevel::Easy => (6, 110),
            BotLevel::Medium => (12, 35),
            BotLevel::Hard => (20, 10),
        };
        Self { seat, foresight, lapses, rng }
    }

    fn think(&mut self, view: &View) -> BotPlan<Controls> {
        let (runner, speed) = (&view.runners[self.seat.index()], view.speed.0);
        let tiredness = 1 + view.ticks / (30 * TICKS_PER_SECOND);
        if runner.is_out() || speed == 0 || self.rng.below(10_000) < self.lapses * tiredness {
            return BotPlan::new(Controls::NONE, self.rng.between(LAPSE_TICKS[0], LAPSE_TICKS[1]) as u32);
        }
        let leg = |nth| Leg { things: &view.things, x: nth * speed * TICKS_PER_CHOICE as i32, speed };
        let legs: Vec<_> = (0..self.foresight).map(leg).collect();
        let is_held = route::find::<S>(runner.body, &legs, TRIES)
            .map_or_else(|| S::is_too_low(&runner.body, &view.things, 0), |route| route[0]);
        BotPlan { choice: Controls::NONE.with(RISE, is_held), rest_ticks: TICKS_PER_CHOICE }
    }
}
