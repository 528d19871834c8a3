//! Fireballs, and the wreckage that they throw.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2};

use crate::{
    fx::{EffectQuality, ease_out, noise, span},
    games::flight::space::Camera,
    gfx::{Canvas, Paint, Tint, palette},
};

/// The fire has burnt out after this share of a blast's life. The wreckage lasts for all of it.
const FIRE_SHARE: f32 = 0.6;

/// One explosion. Its parts all follow from its seed and its age, so nothing is stored for them.
#[derive(Clone, Copy)]
pub(super) struct Blast {
    pub(super) at: Vec2,
    /// The radius of its fireball.
    pub(super) radius: f32,
    pub(super) color: Color,
    /// Its age in seconds. It is negative while the blast waits its turn in a chain.
    pub(super) age: f32,
    pub(super) seed: u32,
}

impl Blast {
    pub(super) fn life(&self) -> f32 {
        0.8 + self.radius / 170.0
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, camera: Camera, quality: EffectQuality) {
        let progress = self.age / self.life();
        let Some(centre) = camera.show(self.at, self.radius * 3.0).filter(|_| progress >= 0.0) else {
            return;
        };
        if progress < FIRE_SHARE {
            self.draw_fire(canvas, camera, centre, progress / FIRE_SHARE, quality);
        }
        let count = (3.0 + self.radius / 12.0) * quality.share.max(0.5);
        (0..count as u32).for_each(|nth| self.draw_shard(canvas, camera, centre, nth, progress));
    }

    fn draw_fire(
        &self,
        canvas: &mut Canvas,
        camera: Camera,
        centre: Vec2,
        progress: f32,
        quality: EffectQuality,
    ) {
        let (radius, left) = (camera.length(self.radius), 1.0 - progress);
        let heat = palette::ORANGE.mixed(self.color, progress * 1.6);
        for nth in 0..if quality.is_full() { 5 } else { 2 } {
            let way = camera.vector(Vec2::from_angle(nth as f32 * 2.4 + noise(self.seed, nth) * 1.5));
            let at = centre
                + way * self.radius * 0.65 * ease_out(progress) * (0.4 + 0.6 * noise(self.seed, nth + 8));
            let size =
                radius * (0.45 + 0.3 * noise(self.seed, nth + 16)) * (0.35 + 0.65 * ease_out(progress * 2.0));
            draw_puff(
                canvas,
                at,
                size,
                [palette::CREAM.mixed(palette::GOLD, progress * 3.0).mixed(heat, progress * 1.3), heat],
                left * left,
            );
        }
        canvas.disc(centre, 0.0, Paint::additive(heat.faded(left), radius * 2.4));
        if quality.flashes && progress < 0.4 {
            let left = 1.0 - progress / 0.4;
            canvas.disc(
                centre,
                radius * 0.22 * left,
                Paint::additive(palette::WHITE.faded(left), radius * 1.2),
            );
            let flare = Vec2::X * radius * (1.2 + 4.0 * progress);
            let paint = Paint::additive(heat.mixed(palette::WHITE, 0.5).faded(left), radius * 0.16);
            canvas.line(centre - flare, centre + flare, 1.5 * left, paint);
        }
    }

    fn draw_shard(&self, canvas: &mut Canvas, camera: Camera, centre: Vec2, nth: u32, progress: f32) {
        let random = |channel| noise(self.seed.wrapping_add(nth * 977), channel);
        let flight = Vec2::from_angle(random(0) * TAU) * self.radius * (0.7 + 1.5 * random(1));
        let at = centre + camera.vector(flight) * ease_out(progress);
        let size = (0.5 + random(2)) * self.radius.sqrt() * (1.0 - 0.4 * progress);
        let axis =
            camera.vector(Vec2::from_angle(random(3) * TAU + self.age * (random(4) - 0.5) * 16.0) * size);
        let corners = [at + axis, at - axis * 0.6 + axis.perp() * 0.55, at - axis * 0.3 - axis.perp() * 0.45];
        let opacity = 1.0 - span(progress, 0.4, 1.0);
        let is_plain = canvas.has_least_detail();
        let body = palette::NIGHT.mixed(self.color, if is_plain { 0.8 } else { 0.35 }).faded(opacity);
        canvas.gradient([(corners[0], body), (corners[1], body), (corners[2], body), (corners[2], body)]);
        let edge = palette::CREAM.mixed(self.color, progress * 4.0).faded(opacity);
        if !is_plain {
            canvas.polygon_outline(corners, 1.0, Paint::additive(edge, 2.5));
        }
    }
}

/// Draws a soft ball of fire, whose colour passes from `heart` to `skin`.
fn draw_puff(canvas: &mut Canvas, centre: Vec2, radius: f32, [heart, skin]: [Color; 2], opacity: f32) {
    let spokes = if canvas.has_least_detail() { 6 } else { 9 };
    let rings = [(0.0, heart.faded(opacity)), (0.5, skin.faded(opacity * 0.6)), (1.0, skin.faded(0.0))];
    canvas.mesh(spokes, rings.len() - 1, |spoke, ring| {
        let (out, color) = rings[ring];
        (centre + Vec2::from_angle(TAU * spoke as f32 / spokes as f32) * radius * out, color)
    });
}
