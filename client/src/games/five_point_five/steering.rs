//! Keys and thumbs, turned into the game's four buttons.

use macroquad::prelude::{KeyCode, Vec2};
use seedcade_shared::{
    TICKS_PER_SECOND,
    game::Controls,
    games::five_point_five::{FIRE, LEFT, RIGHT, THRUST},
};

use super::{Scene, direction};
use crate::{gfx::Viewport, input::Thumbs, ui::Ui};

const KEYS: [(Controls, &[KeyCode]); 4] = [
    (LEFT, &[KeyCode::Left, KeyCode::A]),
    (RIGHT, &[KeyCode::Right, KeyCode::D]),
    (THRUST, &[KeyCode::Up, KeyCode::W]),
    (FIRE, &[KeyCode::Space]),
];

/// Shares of a full push at which the stick starts to aim, and to thrust.
const AIMING_PUSH: f32 = 0.2;
const THRUSTING_PUSH: f32 = 0.75;
/// Thrust waits until the nose is within this many radians of the stick.
const THRUSTING_ERROR: f32 = 0.9;

/// What the stick must know of the player's ship.
#[derive(Clone, Copy)]
struct Helm {
    heading: Vec2,
    radians_per_tick: f32,
    viewport: Viewport,
}

#[derive(Default)]
pub(super) struct Steering {
    pub(super) thumbs: Thumbs,
    helm: Option<Helm>,
}

impl Steering {
    pub(super) fn observe(&mut self, scene: &Scene) {
        let ship = scene.roster.own.and_then(|seat| scene.view.ships.get(seat.index()));
        self.helm = ship.map(|ship| Helm {
            heading: direction(ship.heading),
            radians_per_tick: scene.view.turn_rate.to_radians(),
            viewport: scene.viewport,
        });
    }

    pub(super) fn controls(&mut self, ui: &Ui) -> Controls {
        self.thumbs.update(&ui.input.pointers, ui.screen.center().x);
        let stick = self.helm.map_or(Controls::NONE, |helm| {
            let turn_per_frame = helm.radians_per_tick * (ui.dt * TICKS_PER_SECOND as f32).max(1.0);
            steer(helm.heading, helm.viewport.direction_to_world(self.thumbs.push()), turn_per_frame)
        });
        let held = KEYS.into_iter().filter(|(_, keys)| ui.input.is_held(keys));
        held.fold(stick.with(FIRE, self.thumbs.is_firing()), |controls, (button, _)| {
            controls.with(button, true)
        })
    }
}

/// The buttons that bring `heading` round to `push`, and fly that way if it is pushed far.
fn steer(heading: Vec2, push: Vec2, turn_per_frame: f32) -> Controls {
    if push.length() < AIMING_PUSH {
        return Controls::NONE;
    }
    let error = heading.angle_between(push);
    // Any closer, and one more frame of turning would overshoot by more than it mends.
    let tolerance = turn_per_frame * 0.7;
    Controls::NONE
        .with(LEFT, error < -tolerance)
        .with(RIGHT, error > tolerance)
        .with(THRUST, push.length() > THRUSTING_PUSH && error.abs() < THRUSTING_ERROR)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_light_push_only_aims_and_a_far_one_flies_once_the_nose_is_round() {
        assert_eq!(steer(Vec2::X, Vec2::Y * 0.1, 0.08), Controls::NONE);
        assert_eq!(steer(Vec2::X, Vec2::NEG_Y * 0.5, 0.08), LEFT);
        assert_eq!(steer(Vec2::X, Vec2::Y, 0.08), RIGHT);
        assert_eq!(steer(Vec2::X, Vec2::X, 0.08), THRUST);
    }

    #[test]
    fn the_ship_turns_the_short_way_and_settles_at_any_frame_rate() {
        for turn_per_frame in [0.08, 0.16, 0.4] {
            let (mut heading, push) = (3.0, Vec2::from_angle(-2.0) * 0.5);
            for _ in 0..20 {
                let controls = steer(Vec2::from_angle(heading), push, turn_per_frame);
                assert!(!controls.has(LEFT));
                heading += if controls.has(RIGHT) { turn_per_frame } else { 0.0 };
            }
            assert_eq!(steer(Vec2::from_angle(heading), push, turn_per_frame), Controls::NONE);
        }
    }
}
