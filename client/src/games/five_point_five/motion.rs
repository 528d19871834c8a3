//! Works out where to draw things between two ticks, and smooths over the server's corrections.

use macroquad::prelude::Vec2;
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::five_point_five::{Phase, Ship, View},
    math::{self, Angle},
};

use crate::{
    fx::span,
    gfx::across_wrap,
    stage::{Corrections, direction, px},
};

/// A rival's late dash is a correction of up to this length, which slides so that it looks like a dash. A
/// trip through a portal is longer, and jumps.
const LARGEST_SLIDE: f32 = 280.0;
/// How long the picture holds still at a kill.
pub(super) const HIT_STOP_SECONDS: f32 = 0.12;
/// How long it then takes to catch up.
const CATCH_UP_SECONDS: f32 = 0.3;

pub(super) struct Motion {
    corrections: Corrections,
    /// How far the picture is behind the view, in ticks.
    lag: f32,
    /// The seconds since the last hit-stop began.
    since_stop: f32,
    /// The seats of this device. A hit-stop never holds their ships back.
    own: Vec<Seat>,
    frozen: bool,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            corrections: Corrections::sliding_up_to(LARGEST_SLIDE),
            lag: 0.0,
            since_stop: f32::INFINITY,
            own: Vec::new(),
            frozen: false,
        }
    }
}

impl Motion {
    /// Holds the picture still for a moment, unless one of the `own` seats is still in the fight and needs to
    /// see things where they are.
    pub(super) fn hit_stop(&mut self, view: &View, own: &[Seat]) {
        let is_fighting =
            |ship: &Ship| own.contains(&ship.seat) && (ship.status.is_in_play() || ship.at_edge);
        if matches!(view.phase, Phase::RoundOver { .. }) || !view.ships.iter().any(is_fighting) {
            (self.since_stop, self.own) = (0.0, own.to_vec());
        }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.since_stop < HIT_STOP_SECONDS
    }

    /// How far the picture is behind the view, in ticks, counting a hit-stop.
    pub(super) fn lag(&self) -> f32 {
        let caught_up = span(self.since_stop, HIT_STOP_SECONDS, HIT_STOP_SECONDS + CATCH_UP_SECONDS);
        let held = self.since_stop.min(HIT_STOP_SECONDS) * (1.0 - caught_up) * TICKS_PER_SECOND as f32;
        if self.frozen { 0.0 } else { self.lag + held }
    }

    /// Follows the view. `mispredicted` is the earlier prediction for this same tick, if that proved wrong.
    pub(super) fn update(&mut self, view: &View, mispredicted: Option<&View>, blend: f32, dt: f32) {
        self.lag = 1.0 - blend;
        self.since_stop += dt;
        self.frozen = view.phase == Phase::Countdown;
        let guesses = mispredicted.into_iter().flat_map(|guess| &guess.ships);
        let error = |(ship, guess): (&Ship, &Ship)| {
            let turn = direction(ship.heading).angle_between(direction(guess.heading));
            (across_wrap(px(guess.pos) - px(ship.pos), px(view.arena)), turn)
        };
        self.corrections.update(view.ships.iter().zip(guesses).map(error), dt);
    }

    pub(super) fn place(&self, pos: math::Vec2, vel: math::Vec2) -> Vec2 {
        px(pos) - px(vel) * self.lag()
    }

    pub(super) fn spin(&self, angle: Angle, spin: Angle) -> Vec2 {
        Vec2::from_angle(angle.to_radians() - spin.to_radians() * self.lag())
    }

    /// A ship's place and the direction of its nose.
    pub(super) fn pose(&self, ship: &Ship) -> (Vec2, Vec2) {
        let (offset, turn) = self.corrections.of(ship.seat);
        let heading = ship.heading.to_radians() - ship.turn.to_radians() * self.lag;
        let lag = if self.own.contains(&ship.seat) && !self.frozen { self.lag } else { self.lag() };
        (px(ship.pos) - px(ship.vel) * lag + offset, Vec2::from_angle(heading + turn))
    }
}

#[cfg(test)]
mod tests {
    use super::{super::fixtures, *};

    #[test]
    fn a_late_dash_slides_and_a_late_trip_through_a_portal_jumps() {
        let guess = fixtures::in_play(2);
        let drift = guess.rocks[0].vel;
        let drawn_behind = |distance: f32| {
            let (mut view, mut motion) = (guess.clone(), Motion::default());
            view.ships[1].pos += drift * (distance / px(drift).length()) as i32;
            motion.update(&view, Some(&guess), 1.0, 0.0);
            px(view.ships[1].pos).distance(motion.pose(&view.ships[1]).0)
        };
        assert!((195.0..=200.0).contains(&drawn_behind(200.0)));
        assert_eq!(drawn_behind(440.0), 0.0);
    }

    #[test]
    fn a_hit_stop_holds_the_picture_for_a_spectator_and_then_catches_up() {
        let (view, mut motion) = (fixtures::in_play(3), Motion::default());
        motion.hit_stop(&view, &[]);
        motion.update(&view, None, 1.0, 0.1);
        assert!(motion.is_stopped() && (motion.lag() - 6.0).abs() < 0.01);
        motion.update(&view, None, 1.0, 0.5);
        assert_eq!(motion.lag(), 0.0);
    }

    #[test]
    fn a_hit_stop_never_holds_back_a_player_who_is_in_play() {
        let (mut view, mut motion) = (fixtures::in_play(3), Motion::default());
        view.ships.iter_mut().for_each(|ship| ship.vel = view.rocks[0].vel);
        motion.hit_stop(&view, &[Seat(0)]);
        assert!(!motion.is_stopped());

        view.phase = fixtures::round_over().phase;
        motion.hit_stop(&view, &[Seat(0)]);
        motion.update(&view, None, 1.0, 0.1);
        let is_held = |ship: &Ship| motion.pose(ship).0 != px(ship.pos);
        assert_eq!(view.ships.iter().map(is_held).collect::<Vec<_>>(), [false, true, true]);
    }
}
