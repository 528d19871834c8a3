//! How a shape is coloured.

use macroquad::color::Color;

/// A colour, how far it glows, and whether it hides or brightens what is behind it.
#[derive(Debug, Clone, Copy)]
pub struct Paint {
    pub(super) color: Color,
    pub(super) glow: f32,
    pub(super) blend: Blend,
}

/// Whether a shape hides what is behind it, or adds its light to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Blend {
    Cover,
    Add,
}

impl Paint {
    /// Makes a solid colour with a halo that reaches `glow` beyond the shape.
    pub const fn neon(color: Color, glow: f32) -> Self {
        Self { color, glow, blend: Blend::Cover }
    }

    /// Makes a colour that adds up like light where shapes overlap.
    pub const fn additive(color: Color, glow: f32) -> Self {
        Self { color, glow, blend: Blend::Add }
    }

    pub(crate) fn scaled(self, scale: f32) -> Self {
        Self { glow: self.glow.max(0.0) * scale, ..self }
    }

    /// With premultiplied alpha, one blend mode serves both kinds of [`Blend`]: a colour with no alpha only
    /// adds light.
    #[inline(always)]
    pub(super) fn premultiplied(self) -> [u8; 4] {
        let Color { r, g, b, a } = self.color;
        let a = 255.0 * a;
        [(r * a) as u8, (g * a) as u8, (b * a) as u8, if self.blend == Blend::Cover { a as u8 } else { 0 }]
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::neon(color, 0.0)
    }
}

/// Variations on a colour.
pub trait Tint {
    /// The colour made see-through, where an `opacity` of 0 is invisible and 1 leaves it as it is.
    #[must_use]
    fn faded(self, opacity: f32) -> Self;
    /// The colour blended with a `share` of another, from 0 to 1.
    #[must_use]
    fn mixed(self, other: Self, share: f32) -> Self;
}

impl Tint for Color {
    #[inline(always)]
    fn faded(self, opacity: f32) -> Self {
        Self { a: self.a * opacity.clamp(0.0, 1.0), ..self }
    }

    #[inline(always)]
    fn mixed(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self::new(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }
}
