//! How a shape is coloured.

use macroquad::color::Color;

/// A colour, how far it glows, and whether it hides or brightens what is behind it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Paint {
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
    pub(crate) const fn neon(color: Color, glow: f32) -> Self {
        Self { color, glow, blend: Blend::Cover }
    }

    /// Makes a colour that adds up like light where shapes overlap.
    pub(crate) const fn additive(color: Color, glow: f32) -> Self {
        Self { color, glow, blend: Blend::Add }
    }

    /// With premultiplied alpha, one blend mode serves both kinds of [`Blend`]: a colour with no alpha only
    /// adds light.
    pub(super) fn premultiplied(self) -> [u8; 4] {
        let Color { r, g, b, a } = self.color;
        Color::new(r * a, g * a, b * a, if self.blend == Blend::Cover { a } else { 0.0 }).into()
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::neon(color, 0.0)
    }
}

/// Variations on a colour.
pub(crate) trait Tint {
    fn faded(self, opacity: f32) -> Self;
    fn mixed(self, other: Self, share: f32) -> Self;
}

impl Tint for Color {
    fn faded(self, opacity: f32) -> Self {
        Self { a: self.a * opacity.clamp(0.0, 1.0), ..self }
    }

    fn mixed(self, other: Self, share: f32) -> Self {
        Self::from_vec(self.to_vec().lerp(other.to_vec(), share.clamp(0.0, 1.0)))
    }
}
