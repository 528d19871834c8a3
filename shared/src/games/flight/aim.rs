//! Aiming at a moving target, which ships, enemies and bots all do. Released rules depend on its results.

use crate::math::Vec2;

/// Where to aim so that a shot of `speed` meets a target. The target is `offset` away, and moves by `vel`
/// relative to the gun.
pub(super) fn intercept(offset: Vec2, vel: Vec2, speed: i32) -> Vec2 {
    const FURTHEST_TICKS: i32 = 150;
    (0..3).fold(offset, |guess, _| offset + vel * (guess.length() / speed).min(FURTHEST_TICKS))
}
