//! Keeps the planets in view, and follows the shots that leave them.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::games::whirligig::View;

use crate::{fx::easing, gfx::Viewport, stage::px};

/// Round a planet there is room to aim, and round a shot to see where it is going.
const PLANET_MARGIN: f32 = 75.0;
const SHOT_MARGIN: f32 = 90.0;
const LARGEST_SCALE: f32 = 1.0;

/// The corners of what is in view.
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

        // It lies on its side on a tall screen, if the planets are larger so. No shot ever turns it.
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
