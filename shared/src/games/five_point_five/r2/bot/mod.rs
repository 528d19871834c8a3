//! The computer player. Its tactics decide what it wants, and a [`ButtonLimiter`] presses the buttons.
//!
//! It sees only the view, and changes its buttons no faster than a person could.

mod duel;
mod rocks;
mod senses;
mod skill;

use self::{senses::Senses, skill::BotSkill};
use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, BotPlan, Controls, Game},
    games::five_point_five::{
        PICK_PERK, Perk, Phase, View,
        buttons::{BotIntent, ButtonLimiter},
    },
    math::Angle,
};

/// How long one error of aim lasts. Drawing a new error at every decision would make the bot twitch.
const AIM_ERROR_TICKS: u32 = 40;
/// A bot that is offered perks has an even chance of picking one this often, so that it seems to read them.
const PONDERING_TICKS: u32 = 25;
/// The perks that help a bot most, whatever its skill. It mostly takes one of these when it can.
const FAVOURITE_PERKS: [Perk; 3] = [Perk::Plating, Perk::Leech, Perk::Magnet];

/// A computer player of Five Point Five.
pub(crate) struct FivePointFiveBot {
    seat: Seat,
    skill: BotSkill,
    rng: Rng,
    buttons: ButtonLimiter,
    aim_error: Angle,
    aim_error_ticks_left: u32,
}

impl FivePointFiveBot {
    pub(super) fn without_dash(mut self) -> Self {
        self.skill.dash_percent = 0;
        self
    }

    fn ponder(&mut self, offer: [Perk; 3]) -> Controls {
        let favourite = offer.iter().position(|perk| FAVOURITE_PERKS.contains(perk));
        let button = favourite.filter(|_| self.rng.chance(80)).map(|nth| PICK_PERK[nth]);
        Controls::NONE.with(button.unwrap_or_else(|| self.rng.pick(&PICK_PERK)), self.rng.chance(50))
    }
}

impl<G: Game<View = View>> Bot<G> for FivePointFiveBot {
    type Choice = Controls;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        let (skill, buttons) = (BotSkill::of(level), ButtonLimiter::FULL_BUDGET);
        Self { seat, skill, rng, buttons, aim_error: Angle::ZERO, aim_error_ticks_left: 0 }
    }

    fn think(&mut self, view: &View) -> BotPlan<Controls> {
        let me = &view.ships[self.seat.index()];
        if let Some(offer) = me.offer {
            return BotPlan::new(self.ponder(offer), PONDERING_TICKS);
        }
        if self.aim_error_ticks_left == 0 {
            let error = Angle::degrees(self.skill.aim_error_degrees).signed();
            self.aim_error = Angle(self.rng.between(-error, error) as u16);
            self.aim_error_ticks_left = AIM_ERROR_TICKS;
        }
        let may_dash =
            me.dash.is_some_and(|dash| dash.charge == 100) && self.rng.chance(self.skill.dash_percent);
        let senses = Senses { view, me, skill: &self.skill, may_dash };
        let intent = match view.phase {
            Phase::Duel if me.at_edge => senses.harass(),
            _ if !me.status.is_in_play() => None,
            Phase::Countdown => {
                senses.shoot_a_rock().map(|aim| BotIntent { heading: aim.heading, ..BotIntent::default() })
            }
            Phase::Rocks => senses.play_rocks(),
            Phase::Duel => senses.play_duel(),
            Phase::RoundOver { .. } => None,
        };
        let mut intent = intent.unwrap_or_default();
        intent.heading = intent.heading.map(|heading| heading + self.aim_error);
        intent.fire &= self.rng.chance(self.skill.fire_percent);

        let (controls, rest_ticks) = self.buttons.press(&intent, me, self.skill.reaction);
        self.aim_error_ticks_left = self.aim_error_ticks_left.saturating_sub(rest_ticks);
        BotPlan::new(controls, rest_ticks)
    }
}
