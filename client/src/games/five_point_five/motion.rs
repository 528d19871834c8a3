//! Works out where to draw things between two ticks, and smooths over the server's corrections.

use macroquad::prelude::Vec2;
use seedcade_shared::{
    games::five_point_five::{Phase, Ship, View},
    math::{self, Angle},
};

use crate::{
    gfx::across_wrap,
    stage::{Corrections, direction, px},
};

#[derive(Default)]
pub(super) struct Motion {
    corrections: Corrections,
    /// How far the picture is behind the view, in ticks.
    lag: f32,
    frozen: bool,
}

impl Motion {
    /// Follows the view. `mispredicted` is the earlier prediction for this same tick, if that proved wrong.
    pub(super) fn update(&mut self, view: &View, mispredicted: Option<&View>, blend: f32, dt: f32) {
        self.lag = 1.0 - blend;
        self.frozen = view.phase == Phase::Countdown;
        let guesses = mispredicted.into_iter().flat_map(|guess| &guess.ships);
        let error = |(ship, guess): (&Ship, &Ship)| {
            let turn = direction(ship.heading).angle_between(direction(guess.heading));
            (across_wrap(px(guess.pos) - px(ship.pos), px(view.arena)), turn)
        };
        self.corrections.update(view.ships.iter().zip(guesses).map(error), dt);
    }

    pub(super) fn place(&self, pos: math::Vec2, vel: math::Vec2) -> Vec2 {
        px(pos) - if self.frozen { Vec2::ZERO } else { px(vel) * self.lag }
    }

    pub(super) fn spin(&self, angle: Angle, spin: Angle) -> Vec2 {
        let behind = if self.frozen { 0.0 } else { spin.to_radians() * self.lag };
        Vec2::from_angle(angle.to_radians() - behind)
    }

    /// A ship's place and the direction of its nose.
    pub(super) fn pose(&self, ship: &Ship) -> (Vec2, Vec2) {
        let (offset, turn) = self.corrections.of(ship.seat);
        let heading = ship.heading.to_radians() - ship.turn.to_radians() * self.lag;
        (self.place(ship.pos, ship.vel) + offset, Vec2::from_angle(heading + turn))
    }
}
