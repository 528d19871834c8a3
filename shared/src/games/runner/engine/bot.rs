//! The computer player. It searches for a route by its revision's rules, and now and then makes a mistake.

use std::marker::PhantomData;

use super::{
    button::RiseButton,
    mode::RunnerMode,
    route::{self, CourseSlice, TICKS_PER_CHOICE},
};
use crate::{
    Rng, Seat, TICKS_PER_SECOND,
    game::{Bot, BotLevel, BotPlan, Controls, Game},
    games::runner::View,
};

/// The most steps that the search for a route may take in one decision.
const SEARCH_STEPS: usize = 400;
/// The shortest and longest lapse. In a lapse the bot lets go of the button, as a distracted person would.
const LAPSE_TICKS: [i32; 2] = [20, 44];

/// A computer player of Squid Run and Flappy Duck.
pub(crate) struct RunnerBot<M> {
    seat: Seat,
    /// How many choices the bot looks ahead.
    lookahead: i32,
    /// How many lapses the bot has in 10,000 choices at the start. They get more frequent as the run goes on.
    lapses: u32,
    rng: Rng,
    mode: PhantomData<M>,
}

impl<M: RunnerMode, G: Game<View = View>> Bot<G> for RunnerBot<M> {
    type Choice = Controls;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        let (lookahead, lapses) = level.pick([(6, 110), (12, 35), (20, 10)]);
        Self { seat, lookahead, lapses, rng, mode: PhantomData }
    }

    fn think(&mut self, view: &View) -> BotPlan<Controls> {
        let (runner, speed) = (&view.runners[self.seat.index()], view.speed.0);
        let tiredness = 1 + view.ticks / (30 * TICKS_PER_SECOND);
        if view.is_waiting {
            return BotPlan::new(RiseButton::held_if(!runner.body.was_held).controls(), TICKS_PER_CHOICE);
        }
        if runner.is_out() || speed == 0 || self.rng.below(10_000) < self.lapses * tiredness {
            return BotPlan::new(Controls::NONE, self.rng.between(LAPSE_TICKS[0], LAPSE_TICKS[1]) as u32);
        }
        let things: Vec<_> =
            view.things.iter().copied().filter(|thing| runner.has_left_whole(thing)).collect();
        let slice = |nth| CourseSlice { things: &things, x: nth * speed * TICKS_PER_CHOICE as i32, speed };
        let slices: Vec<_> = (0..self.lookahead).map(slice).collect();
        let button = route::find::<M>(runner.body, &slices, SEARCH_STEPS)
            .map_or_else(|| RiseButton::held_if(M::is_too_low(&runner.body, &things, 0)), |route| route[0]);
        BotPlan::new(button.controls(), TICKS_PER_CHOICE)
    }
}
