//! Points, velocities and lengths.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A distance.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Length(pub i32);

/// A position, an offset, or a velocity per tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vec2 {
    /// To the right.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Vec2 {
    /// The origin, or no movement.
    pub const ZERO: Self = Self::new(0, 0);

    /// A vector in units. [`px`](super::px) turns pixels into units.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// The length of this vector's projection onto `direction`.
    pub fn along(self, direction: Self) -> i32 {
        (self.dot(direction) / i64::from(direction.length().max(1))) as i32
    }

    /// The square of its length, which is exact.
    pub fn length_squared(self) -> i64 {
        self.dot(self)
    }

    /// Its length, rounded down.
    pub fn length(self) -> i32 {
        self.length_squared().isqrt() as i32
    }

    /// This vector turned by a quarter turn, clockwise on the screen.
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The greater of its width and its height.
    pub fn longer_axis(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }

    /// Whether it is shorter than `length`. Two circles overlap if their offset is shorter than their two radii.
    pub fn is_shorter_than(self, length: i32) -> bool {
        self.length_squared() < i64::from(length).pow(2)
    }

    /// Whether neither coordinate is further than `limit` from zero. It cannot overflow, whatever the vector.
    pub fn fits(self, limit: i32) -> bool {
        (-limit..=limit).contains(&self.x) && (-limit..=limit).contains(&self.y)
    }

    /// This vector times a fraction. It rounds towards zero, so that no direction is favoured.
    pub fn scaled(self, numerator: i32, denominator: i32) -> Self {
        let scale = |value| (i64::from(value) * i64::from(numerator) / i64::from(denominator)) as i32;
        Self::new(scale(self.x), scale(self.y))
    }

    /// The vector of this `length` that points the same way. Zero has no direction, and stays zero.
    pub fn with_length(self, length: i32) -> Self {
        self.scaled(length, self.length().max(1))
    }

    /// This vector, shortened to `length` if it is longer.
    pub fn capped(self, length: i32) -> Self {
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
