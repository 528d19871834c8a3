//! Conversions to floats, for drawing and for JSON. The rules never read a float.
//!
//! A view is kinder to JSON programs if its fields are in pixels and degrees. Mark each such field with
//! `#[serde(serialize_with = "float::plain")]`.

#![allow(clippy::float_arithmetic)]

use serde::{Serialize, Serializer};

use super::{Angle, Length, Vec2, units::UNITS_PER_PX};
use crate::TICKS_PER_SECOND;

impl Length {
    /// In pixels.
    pub fn to_px(self) -> f32 {
        self.0 as f32 / UNITS_PER_PX as f32
    }
}

impl Vec2 {
    /// In pixels, or in pixels a tick if it is a velocity.
    pub fn to_px(self) -> [f32; 2] {
        [Length(self.x).to_px(), Length(self.y).to_px()]
    }
}

impl Angle {
    /// From -π to π.
    pub fn to_radians(self) -> f32 {
        self.signed() as f32 / f32::from(Self::HALF.0) * std::f32::consts::PI
    }
}

/// Something that JSON gives in pixels or degrees.
pub trait Measure: Serialize {
    /// The value in those units, times `factor`.
    fn in_plain_units(&self, factor: f64) -> impl Serialize;
}

impl Measure for Length {
    fn in_plain_units(&self, factor: f64) -> impl Serialize {
        hundredths(f64::from(self.to_px()) * factor)
    }
}

impl Measure for Vec2 {
    fn in_plain_units(&self, factor: f64) -> impl Serialize {
        self.to_px().map(|pixels| hundredths(f64::from(pixels) * factor))
    }
}

impl Measure for Angle {
    fn in_plain_units(&self, factor: f64) -> impl Serialize {
        hundredths(f64::from(self.to_radians()).to_degrees() * factor)
    }
}

impl<M: Measure> Measure for Option<M> {
    fn in_plain_units(&self, factor: f64) -> impl Serialize {
        self.as_ref().map(|measure| measure.in_plain_units(factor))
    }
}

fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// Serialises as pixels or degrees for people and programs, and exactly for a snapshot.
pub fn plain<S: Serializer>(measure: &impl Measure, to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() { measure.in_plain_units(1.0).serialize(to) } else { measure.serialize(to) }
}

/// Serialises a change per tick as pixels or degrees a second.
pub fn per_second<S: Serializer>(measure: &impl Measure, to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() {
        measure.in_plain_units(TICKS_PER_SECOND.into()).serialize(to)
    } else {
        measure.serialize(to)
    }
}
