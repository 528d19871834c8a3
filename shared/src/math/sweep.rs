//! Collisions between things that move during a tick.

use super::Vec2;

/// How far through a sweep something happens, in 65,536ths. The earlier of two is the lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub(super) i32);

impl Moment {
    const START: Self = Self(0);
    pub(super) const END: Self = Self(1 << 16);

    /// The part of `travel` that is done by this moment.
    pub fn of(self, travel: Vec2) -> Vec2 {
        travel.scaled(self.0, Self::END.0)
    }
}

/// When a point that goes from `from` by `travel` first comes within `radius` of `centre`, if it does.
///
/// Nothing is too fast for it, so a bullet cannot pass through its target. For two moving circles, give the
/// difference of their velocities and the sum of their radii.
pub fn sweep(from: Vec2, travel: Vec2, centre: Vec2, radius: i32) -> Option<Moment> {
    // This is the first root of `|travel * t - centre| = radius` with `t` from 0 to 1.
    let centre = centre - from;
    let clearance = i128::from(centre.length_squared() - i64::from(radius).pow(2));
    if clearance <= 0 {
        return Some(Moment::START);
    }
    let (approach, travel_squared) = (i128::from(travel.dot(centre)), i128::from(travel.length_squared()));
    let discriminant = approach * approach - travel_squared * clearance;
    if approach <= 0 || discriminant < 0 {
        return None;
    }
    let root = approach - discriminant.isqrt();
    (root <= travel_squared).then(|| Moment((root * i128::from(Moment::END.0) / travel_squared) as i32))
}
