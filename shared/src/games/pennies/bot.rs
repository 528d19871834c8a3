//! A bot that tosses a coin. It needs only the view, so it plays every revision.

use super::view::{Side, View};
use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, BotPlan, Game},
};

pub(crate) struct PenniesBot(Rng);

impl<G: Game<View = View>> Bot<G> for PenniesBot {
    type Choice = Option<Side>;

    fn new(_: Seat, _: BotLevel, rng: Rng) -> Self {
        Self(rng)
    }

    fn think(&mut self, _: &View) -> BotPlan<Option<Side>> {
        BotPlan::new(Some(Side::random(&mut self.0)), 30)
    }
}
