//! Directions, and the trigonometry on them.

use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};

use super::Vec2;
use crate::rng::Rng;

const FULL_TURN: i32 = 1 << 16;
const QUARTER_TURN: u16 = 1 << 14;
/// The table's value for a sine of 1.
const ONE: i32 = 1 << 16;
const TABLE_STEPS: usize = 256;
const TABLE_STEP: u16 = QUARTER_TURN / TABLE_STEPS as u16;

/// Sines over a quarter turn, and one step more to interpolate towards.
static SINES: [i32; TABLE_STEPS + 2] = {
    let mut sines = [0; TABLE_STEPS + 2];
    let mut step = 0;
    while step < sines.len() {
        sines[step] = taylor_sine(step as i64);
        step += 1;
    }
    sines
};

const fn taylor_sine(step: i64) -> i32 {
    const FRACTION_BITS: u32 = 30;
    const HALF_PI: i64 = 1_686_629_713;
    let x = HALF_PI * step / TABLE_STEPS as i64;
    let (mut sum, mut term, mut power) = (0, x, 1);
    while term != 0 {
        sum += term;
        term = -((((term * x) >> FRACTION_BITS) * x) >> FRACTION_BITS) / ((power + 1) * (power + 2));
        power += 2;
    }
    ((sum * ONE as i64 + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS) as i32
}

/// A direction or a turn. It counts 65,536ths of a turn. Zero points right, and angles grow clockwise on the screen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Angle(pub u16);

impl Angle {
    /// Pointing right.
    pub const ZERO: Self = Self(0);
    /// A quarter turn, which points down.
    pub const QUARTER: Self = Self(QUARTER_TURN);
    /// Half a turn, which points left.
    pub const HALF: Self = Self(2 * QUARTER_TURN);

    /// The fraction `parts / whole` of a full turn.
    pub const fn turns(parts: i32, whole: i32) -> Self {
        Self((FULL_TURN as i64 * parts as i64 / whole as i64) as u16)
    }

    /// A whole number of degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self::turns(degrees, 360)
    }

    /// Any direction.
    pub fn random(rng: &mut Rng) -> Self {
        Self(rng.bits() as u16)
    }

    /// The direction of `vector`, to within a third of a degree.
    pub fn of(vector: Vec2) -> Self {
        let (across, down) = (i64::from(vector.x).abs(), i64::from(vector.y).abs());
        let one = i64::from(ONE);
        let slope = across.min(down) * one / across.max(down).max(1);
        // In radians, atan(s) is close to s * (pi / 4 + 0.273 * (1 - s)).
        let in_octant = Self((slope * (8192 + 2847 * (one - slope) / one) / one) as u16);
        let in_quadrant = if down > across { Self::QUARTER - in_octant } else { in_octant };
        let in_half = if vector.x < 0 { Self::HALF - in_quadrant } else { in_quadrant };
        if vector.y < 0 { -in_half } else { in_half }
    }

    /// The angle from minus half a turn to half a turn, in 65,536ths of a turn. Negative is anticlockwise.
    pub const fn signed(self) -> i32 {
        self.0 as i16 as i32
    }

    /// This turn, made `factor` times.
    pub fn times(self, factor: i32) -> Self {
        Self(self.0.wrapping_mul(factor as u16))
    }

    /// The vector of this `length` that points this way.
    pub fn vector(self, length: i32) -> Vec2 {
        Vec2::new((self + Self::QUARTER).sine(), self.sine()).scaled(length, ONE)
    }

    /// `vector`, turned by this angle.
    pub fn rotate(self, vector: Vec2) -> Vec2 {
        let axis = self.vector(ONE);
        vector.scaled(axis.x, ONE) + vector.perpendicular().scaled(axis.y, ONE)
    }

    fn sine(self) -> i32 {
        let in_half = self.0 % Self::HALF.0;
        let in_quarter = in_half.min(Self::HALF.0 - in_half);
        let (step, rest) = (usize::from(in_quarter / TABLE_STEP), i32::from(in_quarter % TABLE_STEP));
        let sine = SINES[step] + (SINES[step + 1] - SINES[step]) * rest / i32::from(TABLE_STEP);
        if self.0 < Self::HALF.0 { sine } else { -sine }
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn well_known_angles_have_their_well_known_vectors() {
        assert_eq!(Angle::ZERO.vector(1000), Vec2::new(1000, 0));
        assert_eq!(Angle::QUARTER.vector(1000), Vec2::new(0, 1000));
        assert_eq!(Angle::degrees(45).vector(10_000), Vec2::new(7071, 7071));
        assert_eq!(Angle::degrees(-150).vector(100).x, -86);
    }

    #[test]
    fn every_vector_keeps_its_length_and_gives_back_its_angle() {
        for angle in (0..=u16::MAX).map(Angle) {
            let vector = angle.vector(ONE);
            assert!(vector.length().abs_diff(ONE) <= 3, "{angle:?}");
            assert!(
                (Angle::of(vector) - angle).signed().abs() <= Angle::turns(1, 1080).signed(),
                "{angle:?}"
            );
        }
    }
}
