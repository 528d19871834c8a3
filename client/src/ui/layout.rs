//! Layout by cutting strips off rectangles.

use macroquad::prelude::{Rect, Vec2, vec2};

use crate::gfx::around;

/// The side of the smallest thing that a finger must hit.
pub(crate) const TARGET: f32 = 44.0;
pub(crate) const GAP: f32 = 8.0;
/// A smaller window shows a part of this one, so that no layout has to cope with a negative size.
pub(super) const SMALLEST_WINDOW: Vec2 = Vec2::splat(64.0);

/// Returns the number of CSS pixels in a layout unit. It is 1 on a phone, more on a large screen, and less
/// only on a tiny one.
pub(super) fn zoom(window: Vec2) -> f32 {
    let (least, roomy) = if window.x > window.y {
        (vec2(660.0, 330.0), vec2(960.0, 540.0))
    } else {
        (vec2(350.0, 620.0), vec2(540.0, 900.0))
    };
    let shrunk = (window / least).min_element();
    if shrunk < 1.0 { shrunk } else { (window / roomy).min_element().max(1.0) }
}

/// The `cut_*` methods take a strip, and the gap after it, off a rectangle.
pub(crate) trait Layout: Sized {
    fn cut_top(&mut self, height: f32) -> Self;
    fn cut_bottom(&mut self, height: f32) -> Self;
    fn cut_left(&mut self, width: f32) -> Self;
    fn cut_right(&mut self, width: f32) -> Self;
    fn inset(self, x: f32, y: f32) -> Self;
    /// The middle of this rectangle, no larger than the given size.
    fn middle(self, width: f32, height: f32) -> Self;
    /// One of `columns` by `rows` equal cells, counted along the rows.
    fn cell(self, columns: usize, rows: usize, index: usize) -> Self;

    /// Where a line of text goes, and a smaller one under it.
    fn two_lines(self) -> [Self; 2];
    /// How many rows that a finger can hit fit in this rectangle; at least one.
    fn rows_of_targets(self) -> usize;

    fn columns<const N: usize>(self) -> [Self; N]
    where
        Self: Copy,
    {
        std::array::from_fn(|index| self.cell(N, 1, index))
    }
}

impl Layout for Rect {
    fn cut_top(&mut self, height: f32) -> Self {
        let strip = Self { h: height, ..*self };
        self.y += height + GAP;
        self.h -= height + GAP;
        strip
    }

    fn cut_bottom(&mut self, height: f32) -> Self {
        let strip = Self { y: self.bottom() - height, h: height, ..*self };
        self.h -= height + GAP;
        strip
    }

    fn cut_left(&mut self, width: f32) -> Self {
        let strip = Self { w: width, ..*self };
        self.x += width + GAP;
        self.w -= width + GAP;
        strip
    }

    fn cut_right(&mut self, width: f32) -> Self {
        let strip = Self { x: self.right() - width, w: width, ..*self };
        self.w -= width + GAP;
        strip
    }

    fn inset(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y, self.w - 2.0 * x, self.h - 2.0 * y)
    }

    fn middle(self, width: f32, height: f32) -> Self {
        around(self.center(), self.w.min(width), self.h.min(height))
    }

    fn cell(self, columns: usize, rows: usize, index: usize) -> Self {
        let pitch = (self.size() + GAP) / vec2(columns as f32, rows as f32);
        let corner = self.point() + pitch * vec2((index % columns) as f32, (index / columns) as f32);
        Self::new(corner.x, corner.y, pitch.x - GAP, pitch.y - GAP)
    }

    fn two_lines(self) -> [Self; 2] {
        [-9.0, 10.0].map(|offset| Self { y: self.center().y + offset, h: 0.0, ..self })
    }

    fn rows_of_targets(self) -> usize {
        (((self.h + GAP) / (TARGET + GAP)) as usize).max(1)
    }
}

/// The radius of the corners of cards and buttons.
pub(super) const ROUNDING: f32 = 10.0;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phones_are_laid_out_in_css_pixels_and_large_screens_are_zoomed() {
        for phone in [vec2(390.0, 844.0), vec2(844.0, 390.0), vec2(360.0, 640.0), vec2(667.0, 331.0)] {
            assert_eq!(zoom(phone), 1.0);
        }
        assert_eq!(zoom(vec2(1920.0, 1080.0)), 2.0);
        assert_eq!(zoom(vec2(330.0, 200.0)), 0.5);
    }

    #[test]
    fn columns_fill_their_rectangle_with_gaps_between() {
        let [left, right] = Rect::new(10.0, 0.0, 208.0, 50.0).columns();
        assert_eq!((left, right), (Rect::new(10.0, 0.0, 100.0, 50.0), Rect::new(118.0, 0.0, 100.0, 50.0)));
    }
}
