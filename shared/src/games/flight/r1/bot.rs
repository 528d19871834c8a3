//! The computer player. It belongs to this revision because it knows how fast this revision's bullets fly.

use std::marker::PhantomData;

use super::{mode::FlightMode, ship::BULLET_SPEED};
use crate::{
    Rng, Seat,
    game::{Bot, BotLevel, BotPlan, Controls, Game},
    games::flight::{
        FIRE, FULL_ENERGY, LEFT, RIGHT, THRUST, View,
        aim::intercept,
        aimed,
        constants::{NORTH, SPACE},
    },
    math::{Angle, Vec2, px},
};

/// The bot fights enemies that are nearer than this.
const RANGE: i32 = px(520);

/// A computer player of Sector 7G and Hoshi.
pub(crate) struct FlightBot<M> {
    seat: Seat,
    /// How far the bot's aim may be off, in degrees.
    aim_error: i32,
    /// The ticks between decisions.
    rest_ticks: u32,
    /// With less energy than this, the bot stops firing and flees.
    reserve: u16,
    rng: Rng,
    mode: PhantomData<M>,
}

impl<M: FlightMode, G: Game<View = View>> Bot<G> for FlightBot<M> {
    type Choice = Controls;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        let (aim_error, rest_ticks, reserve) =
            level.pick([(28, 12, 0), (12, 9, FULL_ENERGY / 10), (3, 6, FULL_ENERGY / 5)]);
        Self { seat, aim_error, rest_ticks, reserve, rng, mode: PhantomData }
    }

    fn think(&mut self, view: &View) -> BotPlan<Controls> {
        let own = &view.ships[self.seat.index()];
        let from_here = |pos| SPACE.offset(own.pos, pos);
        let enemies = view.enemies.iter().map(|enemy| (from_here(enemy.pos), enemy.vel));
        let enemy = enemies.min_by_key(|(offset, _)| offset.length_squared());
        let node =
            view.nodes.iter().map(|node| from_here(node.pos)).min_by_key(|offset| offset.length_squared());
        let (threat, is_low_on_energy) =
            (enemy.filter(|(offset, _)| offset.is_shorter_than(RANGE)), own.energy < self.reserve);

        let course = match threat {
            Some((offset, _)) if is_low_on_energy => node.unwrap_or(-offset),
            Some((offset, _)) => offset.perpendicular() - offset.scaled(1, 2),
            None => {
                node.map(|node| node - own.vel * 20).or(enemy.map(|(offset, _)| offset)).unwrap_or(Vec2::ZERO)
            }
        };
        let error = (Angle::of(course) - own.heading).signed();
        let slack = Angle::degrees(2 * self.rest_ticks as i32).signed();
        let mut controls = Controls::NONE;
        if let Some((offset, vel)) = threat.filter(|_| !is_low_on_energy) {
            let aim = Angle::of(intercept(offset, vel - own.vel, BULLET_SPEED))
                + Angle::degrees(self.rng.between(-self.aim_error, self.aim_error));
            let from_top = aim - if M::TURNS_WITH_SHIP { own.heading } else { NORTH };
            controls = aimed(((from_top + Angle::turns(1, 256)).0 >> 9) as u8).with(FIRE, true);
        }
        let controls = (controls.with(LEFT, error < -slack).with(RIGHT, error > slack))
            .with(THRUST, error.abs() < Angle::degrees(60).signed());
        let controls = if own.is_flying { controls } else { Controls::NONE };
        BotPlan::new(controls, self.rest_ticks)
    }
}
