//! Everything that one frame is drawn from.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::games::runner::{Runner, Thing, View, Zone};

use super::{camera::CourseCamera, variant::RunnerVariant};
use crate::{
    gfx::Canvas,
    roster::{Name, Roster},
    stage::px,
};

/// What the drawing and the sounds need to know in this frame.
pub(super) struct RunnerScene<'a> {
    pub(super) variant: RunnerVariant,
    pub(super) view: &'a View,
    pub(super) roster: &'a Roster,
    /// The runner whose score and broken wares are shown.
    pub(super) followed: &'a Runner,
    pub(super) ghost: Option<(Runner, &'a Name)>,
    pub(super) camera: CourseCamera,
    /// How far the picture is behind the view, in ticks.
    pub(super) lag: f32,
}

impl RunnerScene<'_> {
    /// How far the picture is behind the view, in pixels.
    pub(super) fn lag_distance(&self) -> f32 {
        self.view.speed.to_px() * self.lag
    }

    /// The `y` at which the picture has a runner.
    pub(super) fn level_of(&self, runner: &Runner) -> f32 {
        runner.body.y.to_px() - runner.body.fall.to_px() * self.lag
    }

    pub(super) fn scroll(&self) -> f32 {
        self.view.distance as f32 - self.lag_distance()
    }

    /// The nearby zones, each with how far ahead of the runners the picture has its start.
    pub(super) fn zones(&self) -> Vec<(Zone, f32)> {
        self.view.zones.iter().map(|start| (start.zone, start.x.to_px() + self.lag_distance())).collect()
    }

    pub(super) fn draw_things(&self, canvas: &mut Canvas, draw: impl Fn(&mut Canvas, CourseCamera, &Thing)) {
        let camera = CourseCamera { origin: self.camera.at(Vec2::X * self.lag_distance()), ..self.camera };
        let whole = self.view.things.iter().filter(|thing| self.followed.has_left_whole(thing));
        whole.for_each(|thing| draw(canvas, camera, thing));
    }
}

pub(super) fn bounds(thing: &Thing) -> Rect {
    let (corner, size) = (px(thing.pos), px(thing.size));
    Rect::new(corner.x, corner.y, size.x, size.y)
}
