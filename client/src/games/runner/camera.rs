//! Places the course on the screen.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::games::runner::FLOOR;

use crate::art::Placement;

/// The least width of each course that must show. At top speed, it is at least 1.4 s to the edge of an upright phone.
pub(super) const MARKET_WIDTH: f32 = 840.0;
pub(super) const MARSH_WIDTH: f32 = 640.0;
/// The least height that must show, which includes some ground.
const HEIGHT: f32 = 710.0;

/// Where the course is on the screen.
#[derive(Clone, Copy)]
pub(super) struct CourseCamera {
    /// The point on the screen where the ceiling is, straight above the runners.
    pub(super) origin: Vec2,
    pub(super) scale: f32,
}

impl CourseCamera {
    pub(super) fn new(area: Rect, least_width: f32) -> Self {
        let scale = (area.size() / vec2(least_width, HEIGHT)).min_element();
        let behind = area.w * if area.h > area.w { 0.13 } else { 0.2 };
        Self { origin: area.point() + vec2(behind, (area.h - HEIGHT * scale) * 0.42), scale }
    }

    /// Shows the course behind a menu or a poster. A small picture shows only what is near the floor.
    pub(super) fn of_landscape(rect: Rect) -> Self {
        let scale = rect.h / (rect.h * 2.4).clamp(380.0, 700.0);
        Self { origin: vec2(rect.x, rect.y + rect.h * 0.85 - FLOOR.to_px() * scale), scale }
    }

    pub(super) fn at(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    pub(super) fn place(self, point: Vec2) -> Placement {
        Placement::new(self.at(point), self.scale)
    }

    /// The part of `screen` between two heights of the course.
    pub(super) fn band(self, screen: Rect, top: f32, bottom: f32) -> Rect {
        let [top, bottom] = [top, bottom].map(|y| self.at(vec2(0.0, y)).y.clamp(screen.y, screen.bottom()));
        Rect { y: top, h: bottom - top, ..screen }
    }

    /// Lists the visible items of an endless row that has scrolled by `scroll`, each as its number and its
    /// `x`.
    pub(super) fn row(self, screen: Rect, scroll: f32, spacing: f32) -> impl Iterator<Item = (u32, f32)> {
        let [first, last] = [screen.x, screen.right()]
            .map(|x| (((x - self.origin.x) / self.scale + scroll) / spacing).floor() as i32);
        (first - 1..=last + 2).map(move |nth| (nth.cast_unsigned(), nth as f32 * spacing - scroll))
    }
}
