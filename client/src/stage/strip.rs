//! Draws ships and shots in the moving picture of a lesson.

use macroquad::prelude::{Color, Rect, Vec2};
use seedcade_shared::Seat;

use super::ships;
use crate::gfx::{Canvas, Paint, Tint, palette};

/// A picture's strip. Places in it go from -1 to 1 along each side.
pub(crate) struct Strip<'a> {
    pub(crate) canvas: &'a mut Canvas,
    rect: Rect,
    /// The radius of a ship.
    pub(crate) size: f32,
}

impl<'a> Strip<'a> {
    pub(crate) fn new(canvas: &'a mut Canvas, rect: Rect) -> Self {
        Self { canvas, rect, size: (rect.h * 0.25).clamp(8.0, 13.0) }
    }

    pub(crate) fn at(&self, place: Vec2) -> Vec2 {
        self.rect.center() + place * self.rect.size() / 2.0
    }

    pub(crate) fn ship(&mut self, seat: u8, place: Vec2, heading: Vec2, opacity: f32) {
        let color = palette::seat(Seat(seat)).faded(opacity);
        ships::ship(self.canvas, Seat(seat), self.at(place), heading * self.size, color);
    }

    /// Draws a shot that is on its way while `progress` is between 0 and 1.
    pub(crate) fn shot(&mut self, seat: u8, from: Vec2, to: Vec2, progress: f32) {
        if (0.0..1.0).contains(&progress) {
            let (from, to) = (self.at(from), self.at(to));
            let tail = (from - to).normalize_or_zero() * 14.0;
            ships::bullet(self.canvas, from.lerp(to, progress), tail, 2.5, palette::seat(Seat(seat)));
        }
    }

    /// Draws a ring that spreads and fades while `progress` is between 0 and 1.
    pub(crate) fn burst(&mut self, place: Vec2, color: Color, progress: f32) {
        if (0.0..1.0).contains(&progress) {
            let paint = Paint::additive(color.faded(1.0 - progress), 6.0);
            self.canvas.ring(self.at(place), self.size * (1.0 + progress), 2.0, paint);
        }
    }
}
