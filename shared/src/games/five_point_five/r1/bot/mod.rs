//! The computer player. [`tactics`] decides what it wants, and a [`ButtonLimiter`] presses the buttons.
//!
//! It belongs to this revision because it knows how this revision's ships and bullets handle.

mod skill;
mod tactics;

use self::{skill::BotSkill, tactics::Tactics};
use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, BotPlan, Controls, Game},
    games::five_point_five::{View, buttons::ButtonLimiter},
    math::Angle,
};

/// How long one error of aim lasts. Drawing a new error at every decision would make the bot twitch.
const AIM_ERROR_TICKS: u32 = 40;

/// A computer player of Five Point Five.
pub(crate) struct FivePointFiveBot {
    seat: Seat,
    skill: BotSkill,
    rng: Rng,
    buttons: ButtonLimiter,
    aim_error: Angle,
    aim_error_ticks_left: u32,
}

impl<G: Game<View = View>> Bot<G> for FivePointFiveBot {
    type Choice = Controls;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        let skill = BotSkill::of(level);
        Self {
            seat,
            skill,
            rng,
            buttons: ButtonLimiter::FULL_BUDGET,
            aim_error: Angle::ZERO,
            aim_error_ticks_left: 0,
        }
    }

    fn think(&mut self, view: &View) -> BotPlan<Controls> {
        if self.aim_error_ticks_left == 0 {
            let error = Angle::degrees(self.skill.aim_error_degrees).signed();
            self.aim_error = Angle(self.rng.between(-error, error) as u16);
            self.aim_error_ticks_left = AIM_ERROR_TICKS;
        }
        let me = &view.ships[self.seat.index()];
        let mut intent = Tactics { view, me, skill: &self.skill }.intent();
        intent.heading = intent.heading.map(|heading| heading + self.aim_error);

        let (controls, rest_ticks) = self.buttons.press(&intent, me, self.skill.reaction);
        self.aim_error_ticks_left = self.aim_error_ticks_left.saturating_sub(rest_ticks);
        BotPlan::new(controls, rest_ticks)
    }
}
