//! Finds where things are on the screen, and leaves out those that are off it.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::games::flight::SPACE_SIZE;

use crate::{gfx::Viewport, stage::px};

#[derive(Clone, Copy)]
pub(crate) struct Camera {
    pub(crate) viewport: Viewport,
    /// The part of the screen that the picture fills. It can be larger than the viewport's rectangle.
    pub(crate) bounds: Rect,
}

impl Camera {
    pub(crate) fn at(self, point: Vec2) -> Vec2 {
        self.viewport.to_screen(point)
    }

    /// Where `point` is on the screen, if anything within `radius` of it can be seen.
    pub(crate) fn show(self, point: Vec2, radius: f32) -> Option<Vec2> {
        Some(self.at(point)).filter(|&at| self.contains(at, self.length(radius)))
    }

    /// Whether a place on the screen is in the picture, or within `margin` of it.
    pub(crate) fn contains(self, at: Vec2, margin: f32) -> bool {
        (at - self.bounds.center()).abs().cmplt(self.bounds.size() / 2.0 + margin).all()
    }

    pub(crate) fn length(self, length: f32) -> f32 {
        length * self.viewport.scale
    }

    /// Converts an offset in the world to one on the screen.
    pub(crate) fn vector(self, offset: Vec2) -> Vec2 {
        self.viewport.direction_to_screen(offset) * self.viewport.scale
    }

    /// Half the size of a box that is square to the world's axes, and holds all that can be seen round the focus.
    pub(crate) fn half_view(self) -> Vec2 {
        let half = self.bounds.size() / 2.0 + (self.bounds.center() - self.viewport.rect.center()).abs();
        let [one, other] =
            [half, half.with_y(-half.y)].map(|corner| self.viewport.direction_to_world(corner).abs());
        // A window with no height would otherwise see without end.
        (one.max(other) / self.viewport.scale.max(0.01)).min(px(SPACE_SIZE) / 2.0)
    }

    /// How far a line can go from `from` along the unit vector `way` before it is within `margin` of the edge.
    pub(crate) fn room(self, from: Vec2, way: Vec2, margin: f32) -> f32 {
        let edge = self.bounds.center() + way.signum() * (self.bounds.size() / 2.0 - margin);
        ((edge - from).abs() / way.abs().max(Vec2::splat(0.001))).min_element()
    }
}
