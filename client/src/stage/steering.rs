//! Turns keys, sticks and touches into the four buttons that every ship has.

use macroquad::prelude::Vec2;
use seedcade_shared::{Seat, TICKS_PER_SECOND, game::Controls, math::Angle};

use crate::input::{Action, Intent};

/// The buttons with which a game flies a ship.
#[derive(Clone, Copy)]
pub(crate) struct ShipButtons {
    pub(crate) left: Controls,
    pub(crate) right: Controls,
    pub(crate) thrust: Controls,
    pub(crate) fire: Controls,
}

/// The share of a full push at which the stick starts to turn the ship.
const AIMING_PUSH: f32 = 0.2;
/// The share at which it starts to thrust too.
const THRUSTING_PUSH: f32 = 0.75;
/// Thrust waits until the nose is within this many radians of the stick.
const THRUSTING_ERROR: f32 = 0.9;

/// Steers ships by a stick. It remembers their headings from the last frame, to know which way to turn them.
#[derive(Default)]
pub(crate) struct Steering {
    /// Where each nose points on the screen.
    headings: Vec<Vec2>,
    radians_per_tick: f32,
}

impl Steering {
    pub(crate) fn observe(&mut self, headings: impl Iterator<Item = Vec2>, turn_per_tick: Angle) {
        self.headings.clear();
        self.headings.extend(headings);
        self.radians_per_tick = turn_per_tick.to_radians();
    }

    pub(crate) fn controls(&self, buttons: ShipButtons, seat: Seat, intent: Intent, dt: f32) -> Controls {
        let turn_per_frame = self.radians_per_tick * (dt * TICKS_PER_SECOND as f32).max(1.0);
        let heading = self.headings.get(seat.index());
        let stick =
            heading.map_or(Controls::NONE, |&heading| steer(buttons, heading, intent.stick, turn_per_frame));
        let ShipButtons { left, right, thrust, fire } = buttons;
        let held = [(Action::Left, left), (Action::Right, right), (Action::Up, thrust), (Action::Fire, fire)]
            .into_iter()
            .filter(|&(action, _)| intent.holds(action));
        held.fold(stick, |controls, (_, button)| controls.with(button, true))
    }
}

/// Returns the buttons that turn `heading` towards `push`, with thrust if the stick is pushed far.
fn steer(buttons: ShipButtons, heading: Vec2, push: Vec2, turn_per_frame: f32) -> Controls {
    if push.length() < AIMING_PUSH {
        return Controls::NONE;
    }
    let error = heading.angle_between(push);
    // Within this angle, one more frame of turning would overshoot by more than it corrects.
    let tolerance = turn_per_frame * 0.7;
    Controls::NONE
        .with(buttons.left, error < -tolerance)
        .with(buttons.right, error > tolerance)
        .with(buttons.thrust, push.length() > THRUSTING_PUSH && error.abs() < THRUSTING_ERROR)
}

#[cfg(test)]
mod tests {
    use seedcade_shared::games::five_point_five::{FIRE, LEFT, RIGHT, THRUST};

    use super::*;

    const BUTTONS: ShipButtons = ShipButtons { left: LEFT, right: RIGHT, thrust: THRUST, fire: FIRE };

    #[test]
    fn a_light_push_only_aims_and_a_far_one_flies_once_the_nose_is_round() {
        assert_eq!(steer(BUTTONS, Vec2::X, Vec2::Y * 0.1, 0.08), Controls::NONE);
        assert_eq!(steer(BUTTONS, Vec2::X, Vec2::NEG_Y * 0.5, 0.08), LEFT);
        assert_eq!(steer(BUTTONS, Vec2::X, Vec2::Y, 0.08), RIGHT);
        assert_eq!(steer(BUTTONS, Vec2::X, Vec2::X, 0.08), THRUST);
    }

    #[test]
    fn the_ship_turns_the_short_way_and_settles_at_any_frame_rate() {
        for turn_per_frame in [0.08, 0.16, 0.4] {
            let (mut heading, push) = (3.0, Vec2::from_angle(-2.0) * 0.5);
            for _ in 0..20 {
                let controls = steer(BUTTONS, Vec2::from_angle(heading), push, turn_per_frame);
                assert!(!controls.has(LEFT));
                heading += if controls.has(RIGHT) { turn_per_frame } else { 0.0 };
            }
            assert_eq!(steer(BUTTONS, Vec2::from_angle(heading), push, turn_per_frame), Controls::NONE);
        }
    }
}
