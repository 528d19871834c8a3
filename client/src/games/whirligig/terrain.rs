//! Draws planets with craters, as strips of colour and an outline. A new crater changes only what it
//! overlaps.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::games::whirligig::{CORE, Circle, Sky};

use crate::{
    gfx::{Canvas, Paint, Tint, Viewport, palette},
    stage::px,
};

/// The height of a strip. The outline is wide enough to hide the steps between strips.
const STRIP: f32 = 3.0;
/// The length of one straight piece of an outline.
const PIECE: f32 = 9.0;
const COLORS: [Color; 5] = [
    palette::INDIGO,
    Color::from_hex(0x1fb5a8),
    Color::from_hex(0xd9603b),
    palette::VIOLET,
    Color::from_hex(0x3f9be0),
];

#[derive(Clone, Copy)]
struct Disc {
    centre: Vec2,
    radius: f32,
}

impl Disc {
    fn of(circle: &Circle) -> Self {
        Self { centre: px(circle.pos), radius: circle.radius.to_px() }
    }

    fn holds(self, point: Vec2) -> bool {
        self.centre.distance_squared(point) < self.radius * self.radius
    }

    /// Returns the left and right ends of the disc at height `y`.
    fn across(self, y: f32) -> Option<[f32; 2]> {
        let squared = self.radius.powi(2) - (y - self.centre.y).powi(2);
        (squared > 0.0).then(|| [-1.0, 1.0].map(|side| self.centre.x + side * squared.sqrt()))
    }

    fn outline(self) -> impl Iterator<Item = [Vec2; 2]> {
        let pieces = (TAU * self.radius / PIECE).ceil();
        (0..pieces as u32).map(move |nth| {
            [nth, nth + 1].map(|nth| self.centre + Vec2::from_angle(TAU * nth as f32 / pieces) * self.radius)
        })
    }
}

struct Planet {
    disc: Disc,
    /// The solid stretches of each strip, starting with the top strip.
    strips: Vec<Vec<[f32; 2]>>,
    outline: Vec<[Vec2; 2]>,
    craters: Vec<Disc>,
}

impl Planet {
    fn new(disc: Disc) -> Self {
        let mut planet =
            Self { disc, strips: Vec::new(), outline: disc.outline().collect(), craters: Vec::new() };
        let rows = 0..(2.0 * disc.radius / STRIP).ceil() as usize;
        planet.strips = rows.map(|row| disc.across(planet.height_of(row)).into_iter().collect()).collect();
        planet
    }

    fn height_of(&self, row: usize) -> f32 {
        self.disc.centre.y - self.disc.radius + (row as f32 + 0.5) * STRIP
    }

    fn carve(&mut self, crater: Disc) {
        for row in 0..self.strips.len() {
            let Some([from, to]) = crater.across(self.height_of(row)) else { continue };
            let parts = self.strips[row]
                .iter()
                .flat_map(|&[left, right]| [[left, right.min(from)], [left.max(to), right]]);
            self.strips[row] = parts.filter(|[left, right]| left < right).collect();
        }
        let is_solid = |point| self.disc.holds(point) && !self.craters.iter().any(|old| old.holds(point));
        let wall: Vec<_> = crater.outline().filter_map(|piece| clip(piece, is_solid)).collect();
        self.outline = self
            .outline
            .iter()
            .filter_map(|&piece| clip(piece, |point| !crater.holds(point)))
            .chain(wall)
            .collect();
        self.craters.push(crater);
    }

    fn draw(&self, canvas: &mut Canvas, viewport: Viewport, color: Color) {
        let Disc { centre, radius } = self.disc;
        // The planet is banded, and lit from the upper left.
        let shade = |at: Vec2| {
            let offset = (at - centre) / radius;
            let band = (offset.y * 9.0 + centre.x).sin() * 0.05 + (offset.y * 23.0).sin() * 0.025;
            (
                viewport.to_screen(at),
                palette::NIGHT.mixed(color, 0.42 + band - 0.26 * offset.dot(vec2(0.8, 0.6))),
            )
        };
        for (row, strip) in self.strips.iter().enumerate() {
            let [top, bottom] = [-0.5, 0.5].map(|side| self.height_of(row) + side * STRIP);
            for &[left, right] in strip {
                canvas.gradient(
                    [vec2(left, top), vec2(right, top), vec2(right, bottom), vec2(left, bottom)].map(shade),
                );
            }
        }
        let (bright, core) = (color.mixed(palette::WHITE, 0.35), CORE.to_px() * viewport.scale);
        for &[from, to] in &self.outline {
            canvas.stroke(
                viewport.to_screen(from),
                viewport.to_screen(to),
                (STRIP * viewport.scale).max(1.3),
                Paint::neon(bright, 7.0),
            );
        }
        canvas.disc(viewport.to_screen(centre), core, Paint::neon(color.mixed(palette::GOLD, 0.45), core));
        canvas.disc(
            viewport.to_screen(centre),
            core * 0.55,
            Paint::neon(palette::CREAM.faded(0.8), core * 0.5),
        );
    }
}

/// Cuts a short line down to the part for which `is_kept` holds. It assumes that the line crosses the
/// boundary at most once.
fn clip([from, to]: [Vec2; 2], is_kept: impl Fn(Vec2) -> bool) -> Option<[Vec2; 2]> {
    let (kept, mut outside) = match (is_kept(from), is_kept(to)) {
        (true, true) => return Some([from, to]),
        (false, false) => return None,
        (true, false) => (from, to),
        (false, true) => (to, from),
    };
    let mut inside = kept;
    for _ in 0..5 {
        let middle = inside.midpoint(outside);
        *if is_kept(middle) { &mut inside } else { &mut outside } = middle;
    }
    Some([kept, inside])
}

#[derive(Default)]
pub(super) struct Terrain {
    /// The planets and craters that `planets` has been built from so far.
    sky: Sky,
    planets: Vec<Planet>,
}

impl Terrain {
    /// No more craters than this are carved in one frame, so that joining late in a round does not freeze the
    /// picture.
    const CRATERS_PER_FRAME: usize = 24;

    pub(super) fn follow(&mut self, sky: &Sky) {
        if self.sky.planets != sky.planets || !sky.craters.starts_with(&self.sky.craters) {
            self.planets = sky.planets.iter().map(Disc::of).map(Planet::new).collect();
            (self.sky.planets, self.sky.craters) = (sky.planets.clone(), Vec::new());
        }
        for &circle in sky.craters[self.sky.craters.len()..].iter().take(Self::CRATERS_PER_FRAME) {
            let crater = Disc::of(&circle);
            let is_bitten = |planet: &&mut Planet| {
                Disc { radius: planet.disc.radius + crater.radius, ..planet.disc }.holds(crater.centre)
            };
            self.planets.iter_mut().filter(is_bitten).for_each(|planet| planet.carve(crater));
            self.sky.craters.push(circle);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, viewport: Viewport) {
        self.planets.iter().zip(COLORS).for_each(|(planet, color)| planet.draw(canvas, viewport, color));
    }
}

/// Draws a planet with no craters, for the poster and the landscape.
pub(super) fn draw_planet(canvas: &mut Canvas, viewport: Viewport, centre: Vec2, radius: f32, nth: usize) {
    Planet::new(Disc { centre, radius }).draw(canvas, viewport, COLORS[nth]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_strips_and_the_outline_agree_with_the_circles() {
        let mut planet = Planet::new(Disc { centre: Vec2::ZERO, radius: 100.0 });
        let craters = [vec2(100.0, 0.0), vec2(70.0, 20.0), vec2(-20.0, -40.0)]
            .map(|centre| Disc { centre, radius: 36.0 });
        craters.into_iter().for_each(|crater| planet.carve(crater));
        let depth = |at: Vec2| {
            craters.iter().map(|crater| crater.centre.distance(at) - 36.0).fold(100.0 - at.length(), f32::min)
        };
        for (row, x) in
            (0..planet.strips.len()).flat_map(|row| (-110..110).map(move |x| (row, x as f32 + 0.37)))
        {
            let is_drawn = planet.strips[row].iter().any(|&[left, right]| (left..right).contains(&x));
            assert_eq!(is_drawn, depth(vec2(x, planet.height_of(row))) > 0.0);
        }
        assert!(planet.outline.as_flattened().iter().all(|&end| depth(end).abs() < 0.5));
        let length: f32 = planet.outline.iter().map(|[from, to]| from.distance(*to)).sum();
        assert!(length > TAU * (100.0 + 36.0));
    }
}
