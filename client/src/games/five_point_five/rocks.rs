//! Draws rocks as solid bodies. Each kind has a shape and a colour of its own.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::games::five_point_five::{Rock, RockKind};

use super::art::{self, glow, spokes};
use crate::{
    fx::noise,
    gfx::{
        Canvas, Paint, Tint,
        palette::{self, NIGHT, WHITE},
    },
    stage::px,
};

/// The direction on the screen that the light comes from.
const LIGHT: Vec2 = vec2(-0.6, -0.8);
const STEEL: Color = Color::from_hex(0xb9c8dc);
const EMBER: Color = Color::from_hex(0xff5a2a);
const MOST_CORNERS: usize = 18;

pub(super) fn color(kind: RockKind, round: u8, family: u16) -> Color {
    match kind {
        RockKind::Explosive => EMBER,
        RockKind::Armoured => STEEL,
        RockKind::Rich => palette::GOLD,
        _ => palette::hue(art::rock_hue(round, family)).mixed(WHITE, 0.18),
    }
}

/// A rock as it is on the screen.
pub(super) struct DrawnRock<'a> {
    pub(super) rock: &'a Rock,
    pub(super) round: u8,
    pub(super) centre: Vec2,
    /// Turns and scales an offset on the rock to one on the screen.
    pub(super) turn: Vec2,
    /// How brightly it flashes, from 0 to 1.
    pub(super) flash: f32,
    pub(super) time: f32,
}

impl DrawnRock<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let color = color(self.rock.kind, self.round, self.rock.family).mixed(WHITE, self.flash);
        match self.rock.kind {
            RockKind::Explosive => self.explosive(canvas, color),
            RockKind::Armoured => self.armoured(canvas, color),
            RockKind::Rich => self.rich(canvas, color),
            _ => {
                let radius = self.rock.radius.to_px();
                self.body(canvas, self.rock.outline().map(|corner| px(corner) / radius), 0.3, color, 0.72);
            }
        }
    }

    fn radius(&self) -> f32 {
        self.rock.radius.to_px() * self.turn.length()
    }

    fn width(&self) -> f32 {
        0.6 + 1.4 * self.turn.length()
    }

    /// Where a point of the rock, given in radii, is on the screen.
    fn at(&self, point: Vec2) -> Vec2 {
        self.centre + self.turn.rotate(point) * self.rock.radius.to_px()
    }

    fn noise(&self, nth: usize) -> f32 {
        noise(self.rock.radius.to_px().to_bits() ^ u32::from(self.rock.family), nth as u32)
    }

    /// Draws facets that rise from the `outline` to a ridge, and from there to a peak. Each is lit by how much
    /// it faces the light. `roughness` makes the ridge uneven, and `shine` is the brightest facet's share of
    /// `color`.
    fn body(
        &self,
        canvas: &mut Canvas,
        outline: impl Iterator<Item = Vec2>,
        roughness: f32,
        color: Color,
        shine: f32,
    ) {
        let (mut corners, mut count) = ([Vec2::ZERO; MOST_CORNERS], 0);
        for (slot, corner) in corners.iter_mut().zip(outline) {
            (*slot, count) = (corner, count + 1);
        }
        let rim = |nth: usize| self.at(corners[nth % count]);
        // One point of the ridge stands behind every second corner.
        let ridge = |nth: usize| {
            let nth = nth % count / 2 * 2;
            self.at(corners[nth].normalize_or_zero() * (0.52 + roughness * (self.noise(nth) - 0.5)))
        };
        let mut facet = |corners: [Vec2; 3], steepness: f32, nth: usize| {
            let outward = (corners.iter().sum::<Vec2>() / 3.0 - self.centre).normalize_or_zero();
            let lit = 0.5 + 0.5 * steepness * outward.dot(LIGHT) + 0.3 * (self.noise(nth) - 0.5);
            let shade = NIGHT.mixed(
                color,
                0.05 + shine * (0.3 * shine * shine + 0.85 * lit * lit - 0.08) + 0.5 * self.flash,
            );
            canvas.gradient([0, 1, 2, 2].map(|corner| (corners[corner], shade)));
        };
        for nth in 0..count {
            facet([rim(nth), rim(nth + 1), ridge(nth)], 1.0, nth + 20);
            if ridge(nth) != ridge(nth + 1) {
                facet([rim(nth + 1), ridge(nth + 1), ridge(nth)], 0.8, nth + 40);
                facet([ridge(nth), ridge(nth + 1), self.centre], 0.35, nth + 60);
            }
        }
        let (width, crease) = (self.width(), Paint::additive(color.faded(0.2), 0.0));
        for nth in (0..count).step_by(2).filter(|_| self.radius() > 9.0) {
            canvas.line(rim(nth), ridge(nth), width * 0.5, crease);
            canvas.line(ridge(nth), ridge(if nth + 2 < count { nth + 2 } else { 0 }), width * 0.5, crease);
        }
        canvas.polygon_outline((0..count).map(rim), width, Paint::neon(color, width * 4.0));
    }

    /// Draws a crack that runs from the centre towards `end`.
    fn crack(&self, canvas: &mut Canvas, end: Vec2, nth: usize, paint: Paint) {
        let bend = self.at(end * 0.55 + end.perp() * (self.noise(nth) - 0.5) * 0.5);
        canvas.line(self.centre, bend, self.width() * 1.2, paint);
        canvas.line(bend, self.at(end), self.width() * 0.8, paint);
    }

    /// A spiked shell with a molten core, which swells once the fuse is lit.
    fn explosive(&self, canvas: &mut Canvas, color: Color) {
        let heat =
            if self.rock.lit { 1.0 } else { 0.2 + 0.2 * (self.time * 5.0 + self.noise(0) * TAU).sin() };
        let (radius, hot) = (self.radius(), palette::GOLD.mixed(WHITE, heat));
        glow(canvas, self.centre, radius * (2.3 + 2.0 * heat), color);
        let spikes = spokes(16, 0.0).zip([0.8, 1.2].into_iter().cycle()).map(|(spoke, reach)| spoke * reach);
        self.body(canvas, spikes, 0.1, color.mixed(WHITE, heat - 0.4), 0.4 + 0.5 * heat);
        for (nth, spoke) in spokes(4, 0.4).enumerate() {
            self.crack(canvas, spoke * 0.85, nth, Paint::additive(palette::ORANGE, self.width() * 2.0));
        }
        canvas.disc(self.centre, radius * (0.2 + 0.25 * heat), Paint::additive(hot, radius * 0.8));
    }

    /// A hexagon of riveted plates. It loses plates, and cracks, as it is hit.
    fn armoured(&self, canvas: &mut Canvas, color: Color) {
        let plates = (6 * usize::from(self.rock.hits_left)).div_ceil(self.rock.hits.max(1).into());
        self.body(canvas, spokes(6, 0.0).map(|spoke| spoke * 0.92), 0.0, color.mixed(NIGHT, 0.35), 0.3);
        for (nth, from) in spokes(6, 0.0).enumerate() {
            let (to, middle) =
                (Vec2::from_angle(TAU / 6.0).rotate(from), Vec2::from_angle(TAU / 12.0).rotate(from));
            // The plates fall off in a scattered order.
            if [0, 4, 2, 5, 1, 3][nth] >= plates {
                self.crack(canvas, middle * 0.8, nth, Paint::additive(palette::ORANGE, self.width() * 2.0));
                continue;
            }
            let (left, right) = (from.lerp(to, 0.05), from.lerp(to, 0.95));
            let corners =
                [left * 1.12, right * 1.12, right * 0.62, left * 0.62].map(|corner| self.at(corner));
            let lit = 0.5 + 0.5 * self.turn.rotate(middle).normalize_or_zero().dot(LIGHT);
            let shade = |share: f32| NIGHT.mixed(color, share + 0.45 * lit + self.flash);
            canvas.gradient([0, 1, 2, 3].map(|nth| (corners[nth], shade(if nth < 2 { 0.2 } else { 0.36 }))));
            canvas.line(corners[0], corners[1], self.width() * 1.2, Paint::neon(color, self.width() * 3.0));
            canvas.disc(self.at(middle * 0.76), self.radius() * 0.06, NIGHT.faded(0.8));
        }
    }

    /// A cut gem that glitters, with a light round it for each hit that is left.
    fn rich(&self, canvas: &mut Canvas, color: Color) {
        let radius = self.radius();
        glow(canvas, self.centre, radius * 3.4, color);
        let cut = [
            (1.25, 0.0),
            (0.55, 0.62),
            (0.0, 0.98),
            (-0.55, 0.62),
            (-1.25, 0.0),
            (-0.55, -0.62),
            (0.0, -0.98),
            (0.55, -0.62),
        ];
        self.body(canvas, cut.into_iter().map(Vec2::from), 0.0, color.mixed(WHITE, 0.15), 1.05);
        for spoke in spokes(self.rock.hits.into(), self.time * 0.7).take(self.rock.hits_left.into()) {
            let paint = Paint::additive(color, self.width() * 4.0);
            canvas.disc(self.centre + spoke * radius * 1.45, self.width() * 1.2, paint);
        }
        for (nth, spoke) in spokes(3, 0.0).enumerate() {
            let size = radius * 0.5 * (self.time * 2.6 + nth as f32 * 2.1).sin().max(0.0).powi(3);
            art::star(canvas, self.at(spoke * 0.55), Vec2::X * size, WHITE);
        }
    }
}
