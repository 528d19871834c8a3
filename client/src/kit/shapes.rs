//! Draws shapes, words and sprites in a world's own pixels.

use macroquad::{
    math::Affine2,
    prelude::{Color, Rect, Vec2},
};

use super::scene::Scene;
use crate::gfx::{Canvas, Lettering, Paint, Text, Viewport, around};

/// Larger text would crowd the rest out of the atlas of glyphs. This is in device pixels.
const LARGEST_TEXT: f32 = 200.0;
/// Wide enough that a line is never cut short.
const ANY_WIDTH: f32 = 1e5;

/// A picture for [`Scene::sprite`].
#[derive(Debug, Clone, Copy)]
pub struct Sprite(&'static [u8]);

impl Sprite {
    /// Takes a PNG file of at most 256 by 256 pixels, usually from `include_bytes!`. All the sprites of one frame must
    /// together fit in 512 by 512. A sprite looks best at up to twice the size at which it is drawn.
    pub const fn png(file: &'static [u8]) -> Self {
        Self(file)
    }
}

/// Drawing. A `paint` is a [`Color`], or a [`Paint`] that glows.
impl<G> Scene<'_, G> {
    /// Draws a filled circle.
    pub fn circle(&mut self, centre: Vec2, radius: f32, paint: impl Into<Paint>) {
        let (canvas, view) = self.canvas();
        canvas.disc(view.to_screen(centre), radius * view.scale, paint.into().scaled(view.scale));
    }

    /// Draws the outline of a circle, with a line of this `width`.
    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, paint: impl Into<Paint>) {
        let (canvas, view @ Viewport { scale, .. }) = self.canvas();
        canvas.ring(view.to_screen(centre), radius * scale, width * scale, paint.into().scaled(scale));
    }

    /// Draws part of a ring, which goes clockwise from the angle `start` through the angle `sweep`.
    pub fn arc(
        &mut self,
        centre: Vec2,
        radius: f32,
        start: f32,
        sweep: f32,
        width: f32,
        paint: impl Into<Paint>,
    ) {
        let (canvas, view @ Viewport { scale, .. }) = self.canvas();
        let (start, paint) = (start + sweep.min(0.0), paint.into().scaled(scale));
        canvas.arc(view.to_screen(centre), radius * scale, start, sweep.abs(), width * scale, paint);
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, paint: impl Into<Paint>) {
        let (canvas, view @ Viewport { scale, .. }) = self.canvas();
        canvas.line(view.to_screen(from), view.to_screen(to), width * scale, paint.into().scaled(scale));
    }

    /// Draws a filled rectangle, whose corners have the radius `rounding`.
    pub fn rect(&mut self, rect: Rect, rounding: f32, paint: impl Into<Paint>) {
        let (rect, (canvas, Viewport { scale, .. })) = (self.rect_to_screen(rect), self.canvas());
        canvas.panel(rect, rounding * scale, paint.into().scaled(scale));
    }

    /// Draws the edge of such a rectangle. It glows inwards no further than `rounding`.
    pub fn rect_outline(&mut self, rect: Rect, rounding: f32, width: f32, paint: impl Into<Paint>) {
        let (rect, (canvas, Viewport { scale, .. })) = (self.rect_to_screen(rect), self.canvas());
        canvas.border(rect, rounding.max(width) * scale, width * scale, paint.into().scaled(scale));
    }

    /// Fills a polygon. Every corner must be visible from the average of them all, as in a star or a convex shape.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) {
        let (canvas, view) = self.canvas();
        let hub = view.to_screen(corners.iter().sum::<Vec2>() / corners.len() as f32);
        canvas.fan(hub, corners.iter().map(|&corner| view.to_screen(corner)), color, color);
    }

    /// Draws lines through `corners`, and back to the first.
    pub fn polygon_outline(&mut self, corners: &[Vec2], width: f32, paint: impl Into<Paint>) {
        let (canvas, view @ Viewport { scale, .. }) = self.canvas();
        let corners = corners.iter().map(|&corner| view.to_screen(corner));
        canvas.polygon_outline(corners, width * scale, paint.into().scaled(scale));
    }

    /// Draws a sprite that is `width` wide, turned by `angle`. Its colours are multiplied by `tint`, so a white sprite
    /// takes any colour. A file that cannot be used is named on the screen.
    pub fn sprite(&mut self, sprite: Sprite, centre: Vec2, width: f32, angle: f32, tint: Color) {
        let (canvas, view) = self.canvas();
        let size = Vec2::splat(width * view.scale);
        let transform = Affine2::from_scale_angle_translation(size, angle, view.to_screen(centre));
        if let Err(why) = canvas.png(sprite.0, transform, tint) {
            self.state.captions.fault = Some(format!("A sprite cannot be drawn: {why}."));
        }
    }

    /// Draws one line of ordinary text round `centre`. Its `size` is that of a font in CSS, and is limited to 200 of the
    /// screen's pixels.
    pub fn text(&mut self, text: &str, centre: Vec2, size: f32, color: Color) {
        let (style, (canvas, view)) = (self.text_style(size, color), self.canvas());
        canvas.text(text, around(view.to_screen(centre), ANY_WIDTH, 0.0), style);
    }

    /// Draws text that wraps at spaces, in the middle of `rect`.
    pub fn paragraph(&mut self, text: &str, rect: Rect, size: f32, color: Color) {
        let (rect, style) = (self.rect_to_screen(rect), self.text_style(size, color));
        self.canvas().0.paragraph(text, rect, style);
    }

    /// Draws glowing capitals of any `height`, like the arcade's own headings.
    pub fn heading(&mut self, text: &str, centre: Vec2, height: f32, color: Color) {
        let (canvas, view) = self.canvas();
        let style = Lettering::new(height * view.scale, color).glowing();
        canvas.letter(text, around(view.to_screen(centre), view.rect.w, 0.0), style);
    }

    fn canvas(&mut self) -> (&mut Canvas, Viewport) {
        (self.showing.surface.canvas(), self.showing.viewport)
    }

    fn text_style(&mut self, size: f32, color: Color) -> Text {
        let (canvas, view) = self.canvas();
        Text::BODY.sized((size * view.scale).min(LARGEST_TEXT * canvas.pixel())).color(color).centred()
    }
}
