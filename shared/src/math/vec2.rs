//! Points, velocities and lengths.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A distance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Length(pub(crate) i32);

/// A position, an offset, or a velocity per tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vec2 {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Vec2 {
    pub(crate) const ZERO: Self = Self::new(0, 0);

    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// The length of this vector's projection onto `direction`.
    pub(crate) fn along(self, direction: Self) -> i32 {
        (self.dot(direction) / i64::from(direction.length().max(1))) as i32
    }

    pub(crate) fn length_squared(self) -> i64 {
        self.dot(self)
    }

    pub(crate) fn length(self) -> i32 {
        self.length_squared().isqrt() as i32
    }

    /// This vector turned by a quarter turn, clockwise on the screen.
    pub(crate) fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub(crate) fn longer_axis(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    pub(crate) fn is_shorter_than(self, length: i32) -> bool {
        self.length_squared() < i64::from(length).pow(2)
    }

    /// Whether neither coordinate is further than `limit` from zero. It cannot overflow, whatever the vector.
    pub(crate) fn fits(self, limit: i32) -> bool {
        (-limit..=limit).contains(&self.x) && (-limit..=limit).contains(&self.y)
    }

    /// Rounds towards zero, so that no direction is favoured.
    pub(crate) fn scaled(self, numerator: i32, denominator: i32) -> Self {
        let scale = |value| (i64::from(value) * i64::from(numerator) / i64::from(denominator)) as i32;
        Self::new(scale(self.x), scale(self.y))
    }

    /// Zero has no direction, and stays zero.
    pub(crate) fn with_length(self, length: i32) -> Self {
        self.scaled(length, self.length().max(1))
    }

    pub(crate) fn capped(self, length: i32) -> Self {
        if self.is_shorter_than(length) { self } else { self.with_length(length) }
    }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<i32> for Vec2 {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
