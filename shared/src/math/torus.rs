//! A space whose edges wrap, and swept collisions in it.

use super::{
    Vec2,
    sweep::{Moment, sweep},
};

/// A rectangle from the origin to `size`, with opposite edges joined.
#[derive(Debug, Clone, Copy)]
pub struct Torus {
    /// Its width and height.
    pub size: Vec2,
}

impl Torus {
    /// Its middle.
    pub const fn centre(self) -> Vec2 {
        Vec2::new(self.size.x / 2, self.size.y / 2)
    }

    /// Whether a point is inside without wrapping.
    pub fn contains(self, point: Vec2) -> bool {
        (0..self.size.x).contains(&point.x) && (0..self.size.y).contains(&point.y)
    }

    /// The point inside that `point` stands for.
    #[inline]
    pub fn wrap(self, point: Vec2) -> Vec2 {
        if self.contains(point) {
            return point;
        }
        Vec2::new(point.x.rem_euclid(self.size.x), point.y.rem_euclid(self.size.y))
    }

    /// The shortest offset from one point to another, which may cross an edge.
    #[inline]
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        let shortest = |gap: i32, size: i32| match gap {
            _ if gap > size / 2 => gap - size,
            _ if gap < -size / 2 => gap + size,
            _ => gap,
        };
        Vec2::new(shortest(to.x - from.x, self.size.x), shortest(to.y - from.y, self.size.y))
    }

    /// A cheap test of whether two points inside are within `reach` along both axes.
    #[inline]
    pub fn are_near(self, a: Vec2, b: Vec2, reach: i32) -> bool {
        let near = |gap: i32, size: i32| gap.abs().min(size - gap.abs()) <= reach;
        near(a.x - b.x, self.size.x) & near(a.y - b.y, self.size.y)
    }

    /// When a point that goes from `from` by `travel` first comes within `radius` of `centre`.
    ///
    /// The travel may be of any length, even several times round.
    pub fn sweep(self, from: Vec2, travel: Vec2, centre: Vec2, radius: i32) -> Option<Moment> {
        // On a flat plane, the wrapping becomes a grid of copies of the circle. Try each that the path could reach.
        let copies = |gap: i32, travel: i32, size: i32| {
            let (low, high) = (travel.min(0) - radius, travel.max(0) + radius);
            (low + (gap - low).rem_euclid(size)..=high).step_by(size as usize)
        };
        let gap = centre - from;
        copies(gap.x, travel.x, self.size.x)
            .flat_map(|x| copies(gap.y, travel.y, self.size.y).map(move |y| Vec2::new(x, y)))
            .filter_map(|centre| sweep(Vec2::ZERO, travel, centre, radius))
            .min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Seed, math::px, rng::Rng};

    const TORUS: Torus = Torus { size: Vec2::new(px(400), px(300)) };

    #[test]
    fn the_shortest_way_may_cross_an_edge() {
        let (left, right) = (Vec2::new(px(10), px(5)), Vec2::new(px(390), px(295)));
        assert_eq!(TORUS.offset(left, right), Vec2::new(px(-20), px(-10)));
        assert!(TORUS.are_near(left, right, px(20)));
        assert!(!TORUS.are_near(left, right, px(19)));
    }

    #[test]
    fn a_sweep_agrees_with_tiny_steps_at_any_speed_and_across_the_wrap() {
        const STEPS: i32 = 4096;
        const SLACK: i32 = px(1);
        let mut rng = Rng::new(Seed::Open(1), &[]);
        let mut hits = 0;
        for case in 0..3000 {
            let mut within = |limit: i32| Vec2::new(rng.between(-limit, limit), rng.between(-limit, limit));
            let (from, centre) = (TORUS.wrap(within(px(400))), TORUS.wrap(within(px(400))));
            let travel = within(px([0, 30, 300, 2000][case % 4]));
            let radius = rng.between(px(3), px(70));
            let is_within =
                |gone, radius| TORUS.offset(TORUS.wrap(from + gone), centre).is_shorter_than(radius);
            let deep_inside = (0..=STEPS).find(|&step| is_within(travel.scaled(step, STEPS), radius - SLACK));

            let contact = TORUS.sweep(from, travel, centre, radius);

            if let Some(step) = deep_inside {
                let stepped = Moment(Moment::END.0 / STEPS * step);
                assert!(contact.is_some_and(|moment| moment <= stepped), "case {case} passed through");
            }
            if let Some(moment) = contact {
                assert!(is_within(moment.of(travel), radius + SLACK), "case {case} hit nothing");
                hits += 1;
            }
        }
        assert!((500..2500).contains(&hits), "{hits} hits do not try both outcomes");
    }
}
