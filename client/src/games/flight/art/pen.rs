//! Draws the pieces of a craft in its own frame: x runs to the nose, and 100 is the craft's radius.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2, vec2};

use super::mood::Mood;
use crate::gfx::{Canvas, Paint, Tint, palette};

/// Where light comes from on the screen. Facets glint as a craft turns through it.
pub(super) const LIGHT: Vec2 = vec2(-0.6, -0.8);
/// At the least detail, a craft of under this radius on the screen has outlines only on its bright plates.
const SMALL_CRAFT: f32 = 16.0;
const FLAME: Color = Color::from_hex(0xffa14d);

pub(super) type Point = (i16, i16);

/// How much of its craft's colour a plate has.
pub(super) const DARK: f32 = 0.4;
pub(super) const MID: f32 = 0.72;
pub(super) const BRIGHT: f32 = 1.15;

pub(super) struct Pen<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) centre: Vec2,
    pub(super) nose: Vec2,
    pub(super) color: Color,
    pub(super) mood: Mood,
}

impl Pen<'_> {
    pub(super) fn at(&self, (x, y): Point) -> Vec2 {
        self.centre + self.nose.rotate(vec2(x.into(), y.into()) / 100.0)
    }

    /// Converts a length in the craft's frame to one on the screen.
    pub(super) fn length(&self, length: f32) -> f32 {
        self.nose.length() * length / 100.0
    }

    /// A wave between -1 and 1, at `rate` radians a second.
    pub(super) fn wave(&self, rate: f32) -> f32 {
        (self.mood.time * rate).sin()
    }

    /// Makes a pen for a piece that is turned by `angle`, and then pushed out by `reach`.
    pub(super) fn turned(&mut self, angle: f32, reach: f32) -> Pen<'_> {
        let nose = Vec2::from_angle(angle).rotate(self.nose);
        let centre = self.centre + nose * reach / 100.0;
        Pen { canvas: self.canvas, centre, nose, color: self.color, mood: self.mood }
    }

    /// Draws `count` copies of a piece round the centre, the first at the angle `first`.
    pub(super) fn around(&mut self, count: u8, first: f32, draw: impl Fn(&mut Pen)) {
        for nth in 0..count {
            draw(&mut self.turned(first + TAU * f32::from(nth) / f32::from(count), 0.0));
        }
    }

    /// Draws a plate that lies across the axis. `side` is half of its outline, from front to back.
    pub(super) fn body(&mut self, side: &[Point], tone: f32) {
        let other_side = side.iter().rev().filter(|point| point.1 != 0).map(|&(x, y)| (x, -y));
        self.plate(side.iter().copied().chain(other_side), tone);
    }

    /// Draws a plate and its mirror image.
    pub(super) fn pair(&mut self, outline: &[Point], tone: f32) {
        for side in [1, -1] {
            self.plate(outline.iter().map(|&(x, y)| (x, y * side)), tone);
        }
    }

    /// Draws a regular polygon round the centre.
    pub(super) fn polygon(&mut self, corners: u8, radius: f32, tone: f32) {
        let (centre, first) = (self.centre, self.nose * radius / 100.0);
        let corner = |nth| Vec2::from_angle(TAU * (f32::from(nth) + 0.5) / f32::from(corners)).rotate(first);
        self.facets(centre, (0..corners).map(|nth| centre + corner(nth)), tone);
    }

    /// Draws a thin line and its mirror image.
    pub(super) fn seams(&mut self, from: Point, to: Point) {
        let paint = Paint::additive(self.edge().faded(0.6), 0.0);
        for side in [1, -1] {
            let (from, to) = (self.at((from.0, from.1 * side)), self.at((to.0, to.1 * side)));
            self.canvas.line(from, to, self.line_width() * 0.7, paint);
        }
    }

    /// Draws a gun's barrel, whose muzzle glows as the gun charges.
    pub(super) fn barrel(&mut self, from: Point, to: Point, width: f32) {
        let (from, to, width) = (self.at(from), self.at(to), self.length(width));
        self.canvas.line(from, to, width + self.line_width(), self.edge());
        self.canvas.line(from, to, width - self.line_width() * 0.6, palette::NIGHT.mixed(self.color, 0.4));
        self.flare(to, width);
    }

    /// Draws the glow of a gun that is about to fire.
    pub(super) fn flare(&mut self, at: Vec2, radius: f32) {
        let charge = self.mood.charge;
        if charge > 0.0 {
            self.canvas.disc(at, radius * charge * 0.9, Paint::additive(self.color, radius * 5.0 * charge));
            self.canvas.disc(at, radius * charge * 0.6, Paint::additive(palette::WHITE, radius * 2.0));
        }
    }

    pub(super) fn lamp(&mut self, at: Point, radius: f32) {
        let (at, radius) = (self.at(at), self.length(radius));
        self.canvas.disc(at, radius, Paint::neon(self.color.mixed(palette::WHITE, 0.7), radius * 2.5));
    }

    /// Draws a pulsing light in a dark socket. It is a diamond, because a round one would look like a shot.
    pub(super) fn core(&mut self, at: Point, radius: f32) {
        let (at, along) = (self.at(at), self.nose * radius / 100.0);
        let swell = 0.85 + 0.1 * self.wave(5.0) + 0.3 * self.mood.charge;
        let (light, long, short) =
            (self.color.mixed(palette::CREAM, 0.75), along * swell, along.perp() * swell * 0.62);
        self.canvas.line(
            at - along * 0.3,
            at + along * 0.3,
            self.length(radius) * 2.0,
            palette::NIGHT.faded(0.85),
        );
        self.canvas.gradient([
            (at + long, light),
            (at + short, light),
            (at - long, light),
            (at - short, light),
        ]);
        // An outline smooths the edge, which shows only on a large core.
        if self.length(radius) > 4.0 {
            self.canvas.polygon_outline([at + long, at + short, at - long, at - short], 0.8, light.into());
        }
        self.canvas.disc(
            at,
            0.0,
            Paint::additive(self.color.mixed(light, 0.3), self.length(radius) * 4.5 * swell),
        );
    }

    /// Draws part of a ring round the centre, which reaches `half_sweep` either side of the nose.
    pub(super) fn arc(&mut self, radius: f32, half_sweep: f32, width: f32) {
        let (radius, width) = (self.length(radius), self.length(width).max(0.8));
        let (start, paint) = (self.nose.to_angle() - half_sweep, Paint::neon(self.edge(), width * 2.0));
        self.canvas.arc(self.centre, radius, start, half_sweep * 2.0, width, paint);
    }

    /// Draws a flame that points backwards.
    pub(super) fn engine(&mut self, at: Point, width: f32) {
        let flicker = 1.0 + 0.2 * (self.mood.time * 47.0 + f32::from(at.1)).sin();
        let (root, color) = (self.at(at), self.color.mixed(FLAME, 0.45));
        let (side, tail) =
            (self.nose.perp() * width / 100.0, self.nose * width * -0.055 * self.mood.thrust * flicker);
        self.canvas.disc(root + tail * 0.15, 0.0, Paint::additive(color, self.length(width * 5.0)));
        for (share, color) in [(1.0, color), (0.55, palette::WHITE)] {
            let (side, tip) = (side * share, (root + tail * share, color.faded(0.1)));
            self.canvas.gradient([(root + side, color), (root - side, color), tip, tip]);
        }
    }

    pub(super) fn line_width(&self) -> f32 {
        (0.6 + self.length(3.2)).min(1.9)
    }

    pub(super) fn edge(&self) -> Color {
        self.color.mixed(palette::WHITE, 0.18 + self.mood.flash)
    }

    fn plate(&mut self, outline: impl Iterator<Item = Point> + Clone, tone: f32) {
        let (centre, unit) = (self.centre, self.nose / 100.0);
        let corners = outline.map(move |(x, y)| centre + unit.rotate(vec2(x.into(), y.into())));
        let hub = corners.clone().sum::<Vec2>() / corners.clone().count() as f32;
        self.facets(hub, corners, tone);
    }

    /// Fills a polygon as a low pyramid whose top is at `hub`, and outlines it.
    fn facets(&mut self, hub: Vec2, corners: impl Iterator<Item = Vec2> + Clone, tone: f32) {
        let dark = palette::NIGHT.mixed(palette::WHITE, self.mood.flash);
        let bright = self.color.mixed(palette::WHITE, self.mood.flash);
        for (from, to) in corners.clone().zip(corners.clone().cycle().skip(1)) {
            let lit = 0.5 + 0.5 * (from.midpoint(to) - hub).normalize_or_zero().dot(LIGHT);
            let top = dark.mixed(bright, (0.3 + 0.62 * lit) * tone);
            let foot = dark.mixed(bright, (0.14 + 0.5 * lit) * tone);
            self.canvas.gradient([(hub, top), (from, foot), (to, foot), (to, foot)]);
        }
        if tone < BRIGHT && self.length(100.0) < SMALL_CRAFT && self.canvas.has_least_detail() {
            return;
        }
        let (width, edge) = (self.line_width(), palette::NIGHT.mixed(self.edge(), 0.45 + 0.65 * tone));
        self.canvas.polygon_outline(corners, width, Paint::neon(edge, width * 3.5 * tone));
    }
}
