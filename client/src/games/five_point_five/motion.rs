//! Where things are drawn: between ticks, and with the server's corrections smoothed over.

use macroquad::prelude::Vec2;
use seedcade_shared::{
    games::five_point_five::{Phase, Ship, View},
    math::{self, Angle},
};

use super::{direction, px};

/// The rate at which a correction fades, per second.
const SETTLING: f32 = 12.0;
/// Anything further is a respawn or a new round, and should jump.
const LARGEST_SLIDE: f32 = 150.0;

/// How far from its true place a ship is drawn.
#[derive(Default, Clone, Copy)]
struct Correction {
    offset: Vec2,
    turn: f32,
}

#[derive(Default)]
pub(super) struct Motion {
    corrections: Vec<Correction>,
    /// How far the picture is behind the view, in ticks.
    lag: f32,
    frozen: bool,
}

impl Motion {
    /// `mispredicted` is what had been guessed for this same tick, if that proved wrong.
    pub(super) fn update(&mut self, view: &View, mispredicted: Option<&View>, blend: f32, dt: f32) {
        self.lag = 1.0 - blend;
        self.frozen = view.phase == Phase::Countdown;
        self.corrections.resize(view.ships.len(), Correction::default());
        let guesses = mispredicted.into_iter().flat_map(|guess| &guess.ships);
        for ((correction, ship), guess) in self.corrections.iter_mut().zip(&view.ships).zip(guesses) {
            correction.offset += across_wrap(px(guess.pos) - px(ship.pos), px(view.arena));
            correction.turn += direction(ship.heading).angle_between(direction(guess.heading));
            if correction.offset.length() > LARGEST_SLIDE {
                *correction = Correction::default();
            }
        }
        let left = (-SETTLING * dt).exp();
        for correction in &mut self.corrections {
            correction.offset *= left;
            correction.turn *= left;
        }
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
        let Correction { offset, turn } =
            self.corrections.get(ship.seat.index()).copied().unwrap_or_default();
        let heading = ship.heading.to_radians() - ship.turn.to_radians() * self.lag;
        (self.place(ship.pos, ship.vel) + offset, Vec2::from_angle(heading + turn))
    }
}

/// The shortest offset that leads to the same place in an arena that wraps.
fn across_wrap(offset: Vec2, arena: Vec2) -> Vec2 {
    offset - (offset / arena).round() * arena
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::vec2;

    use super::*;

    #[test]
    fn a_correction_over_the_edge_is_a_short_one() {
        assert_eq!(across_wrap(vec2(1595.0, -20.0), vec2(1600.0, 900.0)), vec2(-5.0, -20.0));
    }
}
