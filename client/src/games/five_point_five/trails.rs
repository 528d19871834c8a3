//! The lines that ships leave behind them: a thin trail at all times, and a wide streak for a dash.

use std::collections::{BTreeMap, VecDeque};

use macroquad::prelude::Vec2;
use seedcade_shared::Seat;

use super::scene::ArenaScene;
use crate::{
    fx::span,
    gfx::{Canvas, Paint, Tint, across_wrap, palette::WHITE},
    stage::{px, ships},
};

const TRAIL_SECONDS: f32 = 1.0;
/// A streak follows its ship for the first of these times, and has faded by the second.
const STREAK_SECONDS: (f32, f32) = (0.22, 0.55);
/// A longer step in a trail is not drawn, because the ship has respawned or gone through a portal.
const LONGEST_STEP: f32 = 90.0;
const LONGEST_STREAK: f32 = 330.0;

/// A dash, drawn from where it began to wherever its ship is drawn. So a rival's dash that is learnt of late
/// still shows at its full length.
struct Streak {
    seat: Seat,
    from: Vec2,
    /// The offset from the streak's start to its end.
    length: Vec2,
    age: f32,
}

#[derive(Default)]
pub(super) struct Trails {
    /// Where each ship was, and how long ago.
    trails: BTreeMap<Seat, VecDeque<(Vec2, f32)>>,
    streaks: Vec<Streak>,
}

impl Trails {
    pub(super) fn extend(&mut self, seat: Seat, place: Vec2) {
        self.trails.entry(seat).or_default().push_back((place, 0.0));
    }

    pub(super) fn begin_streak(&mut self, seat: Seat, from: Vec2) {
        self.streaks.push(Streak { seat, from, length: Vec2::ZERO, age: 0.0 });
    }

    pub(super) fn update(&mut self, scene: &ArenaScene, dt: f32) {
        for trail in self.trails.values_mut() {
            trail.iter_mut().for_each(|(_, age)| *age += dt);
            trail.retain(|&(_, age)| age < TRAIL_SECONDS);
        }
        self.streaks.retain_mut(|streak| {
            let ship = scene.ship(streak.seat).filter(|_| streak.age < STREAK_SECONDS.0);
            let length =
                ship.map(|ship| across_wrap(scene.motion.pose(ship).0 - streak.from, px(scene.view.arena)));
            streak.length = length.filter(|length| length.length() < LONGEST_STREAK).unwrap_or(streak.length);
            streak.age += dt;
            streak.age < STREAK_SECONDS.1
        });
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, scene: &ArenaScene) {
        let viewport = scene.viewport;
        for (&seat, trail) in &self.trails {
            for (&(from, age), &(to, _)) in trail.iter().zip(trail.iter().skip(1)) {
                let (fresh, step) = (1.0 - age / TRAIL_SECONDS, across_wrap(to - from, px(scene.view.arena)));
                if (1.0..LONGEST_STEP).contains(&step.length()) {
                    let (from, width) = (viewport.to_screen(from), (1.5 + 5.0 * fresh) * viewport.scale);
                    let to = from + viewport.direction_to_screen(step) * viewport.scale;
                    canvas.line(from, to, width, scene.color_of(seat).faded(fresh * 0.5));
                }
            }
        }
        for streak in &self.streaks {
            let color = scene.color_of(streak.seat);
            let fresh = 1.0 - span(streak.age, STREAK_SECONDS.0, STREAK_SECONDS.1);
            let length = viewport.direction_to_screen(streak.length) * viewport.scale;
            let nose = length.normalize_or_zero() * 22.0 * viewport.scale;
            for from in viewport.wrapped(streak.from, LONGEST_STREAK) {
                let to = from + length;
                for (breadth, color) in [(0.9, color.faded(0.6)), (0.3, WHITE)] {
                    let (side, color) = (nose.perp() * breadth * fresh, color.faded(fresh));
                    canvas.gradient([
                        (from, color.faded(0.1)),
                        (to + side, color),
                        (to + nose * 0.5, color),
                        (to - side, color),
                    ]);
                }
                canvas.line(from, to, 1.0, Paint::additive(color.faded(fresh), nose.length() * 1.6));
                for share in [0.15, 0.42, 0.69] {
                    ships::ship(
                        canvas,
                        streak.seat,
                        from + length * share,
                        nose,
                        color.faded(fresh * share * 0.7),
                    );
                }
            }
        }
    }
}
