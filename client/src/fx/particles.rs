//! Sparks and shock rings, in pools that never grow.

use std::f32::consts::TAU;

use macroquad::{
    prelude::{Color, Vec2},
    rand::gen_range,
};

use super::{EffectQuality, ease_out};
use crate::gfx::{Canvas, Paint, Tint, Viewport, across_wrap, palette};

const SPARK_LIMIT: usize = 5000;
const RING_LIMIT: usize = 64;
/// On a device that is behind, a larger crowd of sparks than this loses half of them at once.
const CROWD: usize = 400;
/// The rate at which sparks lose their speed, per second.
const DRAG: f32 = 2.2;
/// A spark is drawn as a streak, as long as the distance that it covers in this time.
const STREAK_SECONDS: f32 = 0.06;
/// For this share of its life, a ring also lights up its middle.
const FLASH_SHARE: f32 = 0.5;
const LARGEST_FLASH: f32 = 260.0;
/// A larger ring is drawn only once in a world that wraps, because its copies would cross the whole picture.
const LARGEST_WRAP: f32 = 420.0;

/// A spray of sparks, in world units and seconds.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Burst {
    pub(crate) count: u32,
    /// The speed of the fastest spark.
    pub(crate) speed: f32,
    /// The life of the longest-lived spark.
    pub(crate) life: f32,
    pub(crate) width: f32,
    /// The direction of the middle of the cone.
    pub(crate) direction: Vec2,
    /// The angle across the cone, in radians.
    pub(crate) spread: f32,
    /// The velocity of the thing that burst, which every spark inherits.
    pub(crate) drift: Vec2,
}

impl Burst {
    /// Makes a burst that sprays in every direction.
    pub(crate) const fn round(count: u32, speed: f32, life: f32) -> Self {
        Self { count, speed, life, width: 3.0, direction: Vec2::X, spread: TAU, drift: Vec2::ZERO }
    }

    pub(crate) const fn cone(self, direction: Vec2, spread: f32) -> Self {
        Self { direction, spread, ..self }
    }

    pub(crate) const fn drifting(self, drift: Vec2) -> Self {
        Self { drift, ..self }
    }

    pub(crate) const fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }
}

#[derive(Debug, Clone, Copy)]
struct Particle {
    at: Vec2,
    velocity: Vec2,
    /// A spark's width or a ring's final radius.
    size: f32,
    /// The particle's colours at birth and at death.
    colors: [Color; 2],
    /// The share of its life that the particle has lived, from 0 to 1.
    age: f32,
    life: f32,
}

impl Particle {
    fn color(&self) -> Color {
        self.colors[0].mixed(self.colors[1], self.age * 1.4)
    }
}

/// A bounded list of particles. When it is full, each new particle replaces an old one.
struct Pool {
    live: Vec<Particle>,
    limit: usize,
    next_to_replace: usize,
}

impl Pool {
    fn new(limit: usize) -> Self {
        Self { live: Vec::with_capacity(limit), limit, next_to_replace: 0 }
    }

    fn add(&mut self, particle: Particle) {
        if self.live.len() < self.limit {
            self.live.push(particle);
        } else {
            self.live[self.next_to_replace] = particle;
            self.next_to_replace = (self.next_to_replace + 1) % self.limit;
        }
    }

    /// Drops every second particle, so that each burst keeps its shape.
    fn halve(&mut self) {
        let mut keeps = [true, false].into_iter().cycle();
        self.live.retain(|_| keeps.next() == Some(true));
    }

    fn update(&mut self, dt: f32) {
        let slowing = (-DRAG * dt).exp();
        self.live.retain_mut(|particle| {
            particle.at += particle.velocity * dt;
            particle.velocity *= slowing;
            particle.age += dt / particle.life;
            particle.age < 1.0
        });
    }
}

/// Every live spark and ring of one world.
pub(crate) struct Particles {
    sparks: Pool,
    rings: Pool,
    quality: EffectQuality,
}

impl Default for Particles {
    fn default() -> Self {
        Self { sparks: Pool::new(SPARK_LIMIT), rings: Pool::new(RING_LIMIT), quality: EffectQuality::FULL }
    }
}

impl Particles {
    /// Sparks pass from the first of `colors` to the second as they die.
    pub(crate) fn burst(&mut self, at: Vec2, burst: Burst, colors: [Color; 2]) {
        // The count is rounded at random, so that at low quality a small burst thins out rather than
        // disappears.
        for _ in 0..(burst.count as f32 * self.quality.share + gen_range(0.0, 0.99)) as u32 {
            let direction = Vec2::from_angle(gen_range(-0.5, 0.5) * burst.spread).rotate(burst.direction);
            let velocity = burst.drift + direction * burst.speed * gen_range(0.04_f32, 1.0).sqrt();
            let life = burst.life * gen_range(0.45, 1.0);
            self.sparks.add(Particle { at, velocity, size: burst.width, colors, age: 0.0, life });
        }
    }

    /// Adds a shock ring that spreads to `radius` in `life` seconds.
    pub(crate) fn ring(&mut self, at: Vec2, radius: f32, life: f32, color: Color) {
        // A ring is dozens of quads, and in a crowd of them one more is not missed.
        if !self.quality.is_full() && self.rings.live.len() as f32 >= RING_LIMIT as f32 * self.quality.share {
            return;
        }
        let colors = [color.mixed(palette::WHITE, 0.5), color];
        self.rings.add(Particle { at, velocity: Vec2::ZERO, size: radius, colors, age: 0.0, life });
    }

    /// How far the shock rings push a point of the background aside, in a `world` that wraps.
    pub(crate) fn warp(&self, point: Vec2, world: Vec2) -> Vec2 {
        let push = |ring: &Particle| {
            let (outward, thickness) = (across_wrap(point - ring.at, world), 50.0 + ring.size * 0.12);
            let nearness = 1.0 - (outward.length() - ring.size * ease_out(ring.age)).abs() / thickness;
            if nearness <= 0.0 {
                return Vec2::ZERO;
            }
            outward.normalize_or_zero() * nearness.powi(2) * ring.size.sqrt() * (1.0 - ring.age) * 2.4
        };
        self.rings.live.iter().map(push).sum()
    }

    pub(crate) fn update(&mut self, dt: f32, quality: EffectQuality) {
        self.quality = quality;
        if quality.is_behind && self.sparks.live.len() > CROWD {
            self.sparks.halve();
        }
        self.sparks.update(dt);
        self.rings.update(dt);
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, viewport: Viewport) {
        for spark in &self.sparks.live {
            let streak = viewport.direction_to_screen(spark.velocity) * STREAK_SECONDS * viewport.scale;
            let width = (spark.size * viewport.scale * (1.0 - 0.5 * spark.age)).max(1.0);
            let paint = Paint::additive(
                spark.color().faded(1.0 - spark.age * spark.age),
                width * 2.0 * self.quality.share,
            );
            viewport.wrapped(spark.at, 0.0).for_each(|at| canvas.line(at - streak, at, width, paint));
        }
        for ring in &self.rings.live {
            let (radius, left) = (ring.size * ease_out(ring.age), 1.0 - ring.age);
            let width = (0.6 + left * ring.size.sqrt() * 0.3) * viewport.scale;
            let paint = Paint::additive(ring.color().faded(left), 4.0 + width * 3.0);
            let reach = ring.size.min(LARGEST_FLASH);
            let copies = if ring.size > LARGEST_WRAP { 1 } else { usize::MAX };
            for centre in viewport.wrapped(ring.at, ring.size).take(copies) {
                canvas.ring(centre, radius * viewport.scale, width, paint);
                if ring.age < FLASH_SHARE && self.quality.flashes && self.quality.share >= 0.5 {
                    let color = ring.color().faded(1.0 - ring.age / FLASH_SHARE);
                    canvas.disc(centre, 0.0, Paint::additive(color, reach * viewport.scale));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COLORS: [Color; 2] = [palette::WHITE, palette::CYAN];

    #[test]
    fn a_full_pool_takes_new_sparks_without_growing() {
        let mut particles = Particles::default();
        let capacity = particles.sparks.live.capacity();
        particles.burst(Vec2::ZERO, Burst::round(3 * SPARK_LIMIT as u32, 100.0, 1.0), COLORS);
        particles.burst(Vec2::ONE, Burst::round(10, 100.0, 1.0), COLORS);
        let live = &particles.sparks.live;
        assert_eq!((live.len(), live.capacity()), (SPARK_LIMIT, capacity));
        assert_eq!(live.iter().filter(|spark| spark.at == Vec2::ONE).count(), 10);
    }

    #[test]
    fn five_thousand_live_sparks_are_moved_and_drawn_with_no_allocation() {
        let (mut particles, mut canvas) = (Particles::default(), Canvas::new());
        let viewport = Viewport::whole(macroquad::prelude::Rect::new(0.0, 0.0, 1600.0, 900.0));
        let mut frame = || {
            particles.update(1.0 / 60.0, EffectQuality::FULL);
            particles.burst(Vec2::splat(400.0), Burst::round(2500, 500.0, 1.0), COLORS);
            particles.ring(Vec2::splat(400.0), 200.0, 0.5, COLORS[0]);
            canvas.begin(1.0, 1.0);
            particles.draw(&mut canvas, viewport);
            particles.sparks.live.len()
        };
        // The canvas grows to its working size first.
        (0..40).for_each(|_| _ = frame());
        let allocations = allocation_counter::measure(|| assert!((0..40).all(|_| frame() == 5000)));
        assert_eq!(allocations.count_total, 0);
    }

    #[test]
    fn less_detail_makes_fewer_sparks() {
        let mut particles = Particles::default();
        particles.update(0.0, EffectQuality { share: 0.25, ..EffectQuality::FULL });
        particles.burst(Vec2::ZERO, Burst::round(400, 100.0, 1.0), COLORS);
        assert_eq!(particles.sparks.live.len(), 100);
    }

    #[test]
    fn a_device_that_is_behind_halves_a_crowd_of_sparks_and_leaves_a_few_alone() {
        let mut particles = Particles::default();
        particles.burst(Vec2::ZERO, Burst::round(1200, 100.0, 1.0), COLORS);
        let left = [false, true, true, true].map(|is_behind| {
            particles.update(0.0, EffectQuality { is_behind, ..EffectQuality::FULL });
            particles.sparks.live.len()
        });
        assert_eq!(left, [1200, 600, 300, 300]);
    }

    #[test]
    fn sparks_stay_in_their_cone_and_die_in_time() {
        let mut particles = Particles::default();
        particles.burst(Vec2::ZERO, Burst::round(200, 100.0, 1.0).cone(Vec2::Y, 1.0), COLORS);
        particles.update(0.4, EffectQuality::FULL);
        assert_eq!(particles.sparks.live.len(), 200);
        assert!(particles.sparks.live.iter().all(|spark| spark.at.angle_between(Vec2::Y).abs() <= 0.51));
        particles.update(0.61, EffectQuality::FULL);
        assert!(particles.sparks.live.is_empty());
    }
}
