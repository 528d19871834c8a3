//! Fits a game's world to a part of the screen.

use macroquad::prelude::{Rect, Vec2, vec2};

/// Maps points in a game's world to points on the screen.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Viewport {
    /// Where the world is on the screen.
    pub(crate) rect: Rect,
    /// The number of layout units in a world unit.
    pub(crate) scale: f32,
    world: Vec2,
    /// Where the world's x axis points on the screen.
    axis: Vec2,
    wraps: bool,
    /// The size of a world that repeats. A camera shows the nearest copy of each thing.
    period: Option<Vec2>,
}

impl Viewport {
    /// Makes the largest undistorted picture of `world` in `area`, turned on its side if that makes it larger.
    pub(crate) fn fit(world: Vec2, area: Rect) -> Self {
        let scale_of = |size: Vec2| (area.size() / size).min_element();
        let sideways = vec2(world.y, world.x);
        let (size, axis) =
            if scale_of(sideways) > scale_of(world) { (sideways, Vec2::Y) } else { (world, Vec2::X) };
        let scale = scale_of(size);
        let corner = area.center() - size * scale / 2.0;
        Self {
            rect: Rect::new(corner.x, corner.y, size.x * scale, size.y * scale),
            scale,
            world,
            axis,
            wraps: true,
            period: None,
        }
    }

    /// Makes a viewport whose world is the screen itself.
    pub(crate) fn whole(screen: Rect) -> Self {
        Self::fit(screen.size(), screen)
    }

    /// Makes a view of a world with no edges, with `focus` in the middle of `rect`.
    pub(crate) fn camera(rect: Rect, focus: Vec2, scale: f32, axis: Vec2) -> Self {
        Self { rect, scale, world: 2.0 * focus, axis, wraps: false, period: None }
    }

    pub(crate) fn repeating(self, period: Vec2) -> Self {
        Self { period: Some(period), ..self }
    }

    /// Makes the smallest picture of the world that covers all of `area`.
    pub(crate) fn cover(world: Vec2, area: Rect) -> Self {
        let fit = Self::fit(world, area);
        fit.magnified((area.size() / fit.rect.size()).max_element(), world / 2.0)
    }

    /// Zooms in by `factor`. `focus` goes as near the middle as it can without showing what is beyond the
    /// world's edge.
    pub(crate) fn magnified(self, factor: f32, focus: Vec2) -> Self {
        let (size, slack) = (self.rect.size() * factor, self.rect.size() * (factor - 1.0).max(0.0) / 2.0);
        let shift = ((self.rect.center() - self.to_screen(focus)) * factor).clamp(-slack, slack);
        let corner = self.rect.center() + shift - size / 2.0;
        Self { rect: Rect::new(corner.x, corner.y, size.x, size.y), scale: self.scale * factor, ..self }
    }

    pub(crate) fn shifted(self, by: Vec2) -> Self {
        Self { rect: self.rect.offset(by), ..self }
    }

    pub(crate) fn to_screen(self, point: Vec2) -> Vec2 {
        let offset = point - self.world / 2.0;
        let offset = self.period.map_or(offset, |period| across_wrap(offset, period));
        self.rect.center() + self.direction_to_screen(offset) * self.scale
    }

    pub(crate) fn direction_to_screen(self, direction: Vec2) -> Vec2 {
        self.axis.rotate(direction)
    }

    pub(crate) fn direction_to_world(self, direction: Vec2) -> Vec2 {
        (self.axis * vec2(1.0, -1.0)).rotate(direction)
    }

    /// Lists each place on the screen where a thing of `radius` at `point` shows. At the edge of a world that
    /// wraps, there are several.
    pub(crate) fn wrapped(self, point: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
        let copies = move |at: f32, span: f32| {
            let at = if self.wraps { at.rem_euclid(span) } else { at };
            let all = [at, at - span, at + span].into_iter().take(if self.wraps { 3 } else { 1 });
            all.filter(move |&at| !self.wraps || (at > -radius && at < span + radius))
        };
        copies(point.x, self.world.x)
            .flat_map(move |x| copies(point.y, self.world.y).map(move |y| self.to_screen(vec2(x, y))))
    }
}

/// The shortest offset that leads to the same place in a world that wraps.
pub(crate) fn across_wrap(offset: Vec2, world: Vec2) -> Vec2 {
    offset - (offset / world).round() * world
}

/// Returns the rectangle of this size whose middle is `centre`.
pub(crate) fn around(centre: Vec2, width: f32, height: f32) -> Rect {
    Rect::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORLD: Vec2 = vec2(1600.0, 900.0);

    #[test]
    fn an_offset_over_the_edge_is_a_short_one() {
        assert_eq!(across_wrap(vec2(1595.0, -20.0), WORLD), vec2(-5.0, -20.0));
    }

    #[test]
    fn a_wide_screen_centres_the_world_between_bars() {
        let viewport = Viewport::fit(WORLD, Rect::new(0.0, 10.0, 1000.0, 450.0));
        assert_eq!(viewport.rect, Rect::new(100.0, 10.0, 800.0, 450.0));
        assert_eq!(viewport.to_screen(WORLD), vec2(900.0, 460.0));
    }

    #[test]
    fn a_tall_screen_turns_the_world_and_its_directions() {
        let viewport = Viewport::fit(WORLD, Rect::new(0.0, 0.0, 450.0, 800.0));
        assert_eq!(viewport.scale, 0.5);
        assert_eq!(viewport.to_screen(Vec2::ZERO), vec2(450.0, 0.0));
        assert_eq!(viewport.direction_to_screen(Vec2::X), Vec2::Y);
    }

    #[test]
    fn magnifying_centres_the_focus_but_never_shows_what_is_beyond_an_edge() {
        let viewport = Viewport::fit(WORLD, Rect::new(0.0, 0.0, 1600.0, 900.0));
        assert_eq!(viewport.magnified(2.0, vec2(600.0, 500.0)).to_screen(vec2(600.0, 500.0)), WORLD / 2.0);
        assert_eq!(viewport.magnified(2.0, Vec2::ZERO).rect, Rect::new(0.0, 0.0, 3200.0, 1800.0));
    }

    #[test]
    fn a_thing_on_an_edge_shows_twice_and_in_a_corner_four_times() {
        let viewport = Viewport::fit(WORLD, Rect::new(0.0, 0.0, 1600.0, 900.0));
        let copies = |x, y| viewport.wrapped(vec2(x, y), 20.0).count();
        assert_eq!([copies(800.0, 450.0), copies(1590.0, 450.0), copies(-5.0, 5.0)], [1, 2, 4]);
    }
}
