//! One player's input, in the terms of a game's world.

use macroquad::prelude::Vec2;
use seedcade_shared::game::Controls;

use crate::{
    gfx::Viewport,
    input::{self, Action, AimInput},
};

/// A thumb that rests on the glass wanders by about this share of a full push.
const LEAST_PUSH: f32 = 0.2;
/// The sine of a sixteenth of a turn, where a straight direction gives way to a diagonal.
const DIAGONAL_LEAN: f32 = 0.383;

/// What one player wants to do in a real-time game, whether they play with keys, a mouse, a gamepad or two thumbs.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// The way that they push, with a length from 0 to 1. `x` is to the right, and `y` is down.
    pub movement: Vec2,
    /// Whether they hold the fire key, the mouse button or the second thumb, or lean the right stick.
    pub fire: bool,
    /// A point is in the world, and not on the screen.
    aim: Option<AimInput>,
}

impl Intent {
    pub(super) fn new(raw: input::Intent, viewport: Viewport) -> Self {
        let in_world = |aim| match aim {
            AimInput::At(point) => {
                AimInput::At(viewport.focus + (point - viewport.rect.center()) / viewport.scale)
            }
            along @ AimInput::Along(_) => along,
        };
        Self {
            movement: if raw.stick.length() > LEAST_PUSH {
                raw.stick
            } else {
                raw.arrows().normalize_or_zero()
            },
            fire: raw.holds(Action::Fire) || raw.aim.is_some(),
            aim: raw.aim.map(in_world),
        }
    }

    /// The movement as the buttons that a seat would hold for it: the nearest of eight directions, or none.
    ///
    /// ```
    /// use seedcade_client::kit::Intent;
    /// use seedcade_shared::game::Controls;
    ///
    /// // These are the bits of a game whose controls are named `&["left", "right", "up", "down", "grab"]`.
    /// const ARROWS: [Controls; 4] = [Controls(1), Controls(2), Controls(4), Controls(8)];
    /// const GRAB: Controls = Controls(16);
    ///
    /// fn controls(intent: &Intent) -> Controls {
    ///     intent.arrows(ARROWS).with(GRAB, intent.fire)
    /// }
    /// ```
    pub fn arrows(&self, [left, right, up, down]: [Controls; 4]) -> Controls {
        let way = self.movement.normalize_or_zero();
        let leans = [(left, -way.x), (right, way.x), (up, -way.y), (down, way.y)];
        leans
            .into_iter()
            .filter(|(_, lean)| *lean > DIAGONAL_LEAN)
            .fold(Controls::NONE, |all, (it, _)| all.with(it, true))
    }

    /// The way that they aim a gun which stands at `point`, with a length of 1.
    ///
    /// They aim with the mouse while its button is down, with the right stick, or by dragging the second thumb.
    /// Someone who only has keys cannot aim, so choose a direction for them when this is `None`.
    pub fn aim_from(&self, point: Vec2) -> Option<Vec2> {
        match self.aim? {
            AimInput::At(target) => (target - point).try_normalize(),
            AimInput::Along(direction) => direction.try_normalize(),
        }
    }
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::{Rect, vec2};

    use super::*;

    fn aiming(aim: AimInput) -> Intent {
        let mut raw = input::Intent::default();
        raw.aim = Some(aim);
        // A world of 100 by 100 is shown at twice its size, 50 from the screen's left edge.
        Intent::new(raw, Viewport::camera(Rect::new(50.0, 0.0, 200.0, 200.0), vec2(50.0, 50.0), 2.0, Vec2::X))
    }

    #[test]
    fn a_push_holds_the_arrows_of_the_nearest_of_eight_directions() {
        let held = |(x, y)| {
            Intent { movement: vec2(x, y), ..Intent::default() }.arrows([1, 2, 4, 8].map(Controls)).0
        };
        assert_eq!([(0.0, 0.0), (-0.3, 0.1), (0.5, -0.3), (0.2, 0.9)].map(held), [0, 1, 6, 8]);
    }

    #[test]
    fn the_mouse_aims_at_its_place_in_the_world_and_a_stick_along_its_lean() {
        let mouse = aiming(AimInput::At(vec2(70.0, 20.0)));
        assert_eq!(
            [vec2(10.0, 90.0), vec2(10.0, 10.0)].map(|gun| mouse.aim_from(gun)),
            [Some(Vec2::NEG_Y), None]
        );
        let stick = aiming(AimInput::Along(vec2(0.5, 0.0)));
        assert_eq!((stick.aim_from(vec2(99.0, 3.0)), stick.fire), (Some(Vec2::X), true));
    }
}
