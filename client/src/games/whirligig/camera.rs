//! Keeps the planets in view, and follows the shots that leave them.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::games::whirligig::View;

use crate::{fx::easing, gfx::Viewport, stage::px};

/// The room that is kept round a planet, for aiming.
const PLANET_MARGIN: f32 = 75.0;
/// The room that is kept round a shot, to see where it is going.
const SHOT_MARGIN: f32 = 90.0;
const LARGEST_SCALE: f32 = 1.0;

/// Holds the two corners of the part of the world that is in view.
#[derive(Default)]
pub(super) struct PlanetCamera(Option<[Vec2; 2]>);

impl PlanetCamera {
    pub(super) fn follow(&mut self, view: &View, area: Rect, dt: f32) -> Viewport {
        let planets =
            view.sky.planets.iter().map(|planet| (px(planet.pos), planet.radius.to_px() + PLANET_MARGIN));
        let shots = view.shots.iter().map(|shot| (px(shot.pos) + px(shot.velocity()) * 14.0, SHOT_MARGIN));
        let (home, wanted) = (bounds(planets.clone()), bounds(planets.chain(shots)));
        let corners = self.0.get_or_insert(wanted);
        let rate = if view.shots.is_empty() { 2.5 } else { 6.0 };
        corners
            .iter_mut()
            .zip(wanted)
            .for_each(|(corner, goal)| *corner += (goal - *corner) * easing(rate, dt));

        // On a tall screen the world is turned on its side if that makes the planets larger. Shots are left
        // out of that choice, so that the view never turns in flight.
        let fit = |size: Vec2, is_turned: bool| {
            (area.size() / if is_turned { Vec2::new(size.y, size.x) } else { size }).min_element()
        };
        let is_turned = area.h > area.w && fit(home[1] - home[0], true) > fit(home[1] - home[0], false);
        let scale = fit(corners[1] - corners[0], is_turned).min(LARGEST_SCALE);
        Viewport::camera(
            area,
            corners[0].midpoint(corners[1]),
            scale,
            if is_turned { Vec2::Y } else { Vec2::X },
        )
    }
}

fn bounds(circles: impl Iterator<Item = (Vec2, f32)>) -> [Vec2; 2] {
    circles.fold([Vec2::MAX, Vec2::MIN], |[least, most], (centre, radius)| {
        [least.min(centre - radius), most.max(centre + radius)]
    })
}
