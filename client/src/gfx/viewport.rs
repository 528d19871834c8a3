//! Fits a game's world to a part of the screen.

use macroquad::prelude::{Rect, Vec2, vec2};

/// Maps points in a game's world to points on the screen.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Viewport {
    /// Where the world is on the screen.
    pub(crate) rect: Rect,
    /// The number of layout units in a world unit.
    pub(crate) scale: f32,
    /// The point of the world that is in the middle of `rect`.
    pub(crate) focus: Vec2,
    /// Where the world's x axis points on the screen.
    axis: Vec2,
    /// The size of a world that wraps at its edges, where a thing may show more than once.
    wraps_at: Option<Vec2>,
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
            focus: world / 2.0,
            axis,
            wraps_at: Some(world),
            period: None,
        }
    }

    /// Makes a viewport whose world is the screen itself.
    pub(crate) fn whole(screen: Rect) -> Self {
        Self::fit(screen.size(), screen)
    }

    /// Makes a view of a world with no edges, with `focus` in the middle of `rect`.
    pub(crate) fn camera(rect: Rect, focus: Vec2, scale: f32, axis: Vec2) -> Self {
        Self { rect, scale, focus, axis, wraps_at: None, period: None }
    }

    pub(crate) fn repeating(self, period: Vec2) -> Self {
        Self { period: Some(period), ..self }
    }

    /// Makes the smallest picture of the world that covers all of `area`.
    pub(crate) fn cover(world: Vec2, area: Rect) -> Self {
        let fit = Self::fit(world, area);
        Self { rect: area, scale: fit.scale * (area.size() / fit.rect.size()).max_element(), ..fit }
    }

    /// Looks at `focus` at another scale. What is beyond an edge of a world that wraps is its other side.
    pub(crate) fn looking_at(self, focus: Vec2, scale: f32) -> Self {
        Self { focus, scale, period: self.wraps_at, ..self }
    }

    /// Half the width and height of the part of the world that shows, along the world's own axes.
    pub(crate) fn half_view(self) -> Vec2 {
        self.direction_to_world(self.rect.size() / 2.0).abs() / self.scale
    }

    pub(crate) fn shifted(self, by: Vec2) -> Self {
        Self { rect: self.rect.offset(by), ..self }
    }

    pub(crate) fn to_screen(self, point: Vec2) -> Vec2 {
        let offset = point - self.focus;
        self.offset_to_screen(self.period.map_or(offset, |period| across_wrap(offset, period)))
    }

    /// Where the point that is `offset` from the focus is on the screen, with no wrapping.
    pub(crate) fn offset_to_screen(self, offset: Vec2) -> Vec2 {
        self.rect.center() + self.direction_to_screen(offset) * self.scale
    }

    pub(crate) fn direction_to_screen(self, direction: Vec2) -> Vec2 {
        self.axis.rotate(direction)
    }

    pub(crate) fn direction_to_world(self, direction: Vec2) -> Vec2 {
        (self.axis * vec2(1.0, -1.0)).rotate(direction)
    }

    /// Lists each place on the screen where a thing of `radius` at `point` shows. At the edge of a world that
    /// wraps there are several, and outside the view there are none.
    pub(crate) fn wrapped(self, point: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
        let (offset, period) = (point - self.focus, self.wraps_at.or(self.period));
        let offset = period.map_or(offset, |period| across_wrap(offset, period));
        let (span, reach, count) = match self.wraps_at {
            Some(world) => (world, self.half_view() + radius, 3),
            None => (Vec2::ZERO, Vec2::INFINITY, 1),
        };
        let copies = move |at: f32, span: f32, reach: f32| {
            [at, at - span, at + span].into_iter().take(count).filter(move |at| at.abs() < reach)
        };
        copies(offset.x, span.x, reach.x).flat_map(move |x| {
            copies(offset.y, span.y, reach.y).map(move |y| self.offset_to_screen(vec2(x, y)))
        })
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
    fn a_close_view_sees_across_the_edge_and_leaves_out_what_is_far_away() {
        let whole = Viewport::fit(WORLD, Rect::new(0.0, 0.0, 1600.0, 900.0));
        let close = whole.looking_at(vec2(0.0, 450.0), 2.0);
        assert_eq!(close.to_screen(vec2(1590.0, 450.0)), vec2(780.0, 450.0));
        assert_eq!(close.wrapped(vec2(1590.0, 450.0), 20.0).collect::<Vec<_>>(), [vec2(780.0, 450.0)]);
        assert_eq!(close.wrapped(vec2(800.0, 450.0), 20.0).count(), 0);
    }

    #[test]
    fn a_thing_on_an_edge_shows_twice_and_in_a_corner_four_times() {
        let viewport = Viewport::fit(WORLD, Rect::new(0.0, 0.0, 1600.0, 900.0));
        let copies = |x, y| viewport.wrapped(vec2(x, y), 20.0).count();
        assert_eq!([copies(800.0, 450.0), copies(1590.0, 450.0), copies(-5.0, 5.0)], [1, 2, 4]);
    }
}
