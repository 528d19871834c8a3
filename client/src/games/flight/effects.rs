//! Debris, shockwaves and points.

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::{Seat, games::flight::Event};

use super::{art, scene::FlightScene};
use crate::{
    fx::{Burst, EffectQuality, Particles, Popups, Shake, ease_out},
    gfx::{Canvas, Paint, Tint, Viewport, palette},
    stage::px,
};

const SHOCKWAVE_SECONDS: f32 = 0.8;
const FLASH_SECONDS: f32 = 0.12;

/// The wide, fading part of an explosion.
struct Shockwave {
    at: Vec2,
    radius: f32,
    color: Color,
    born: f32,
}

#[derive(Default)]
pub(super) struct FlightEffects {
    /// Seconds of the run shown so far.
    pub(super) time: f32,
    particles: Particles,
    shockwaves: Vec<Shockwave>,
    popups: Popups,
    shake: Shake,
    /// The enemies that have just been struck, and when.
    struck: Vec<(u8, f32)>,
}

impl FlightEffects {
    pub(super) fn update(&mut self, scene: &FlightScene, events: &[Event], dt: f32, quality: EffectQuality) {
        self.time += dt;
        events.iter().for_each(|&event| self.show(scene, event));
        self.shockwaves.retain(|disc| self.time < disc.born + SHOCKWAVE_SECONDS);
        self.struck.retain(|&(_, at)| self.time < at + FLASH_SECONDS);
        self.particles.update(dt, quality);
        self.popups.update(dt);
        self.shake.update(dt);
    }

    pub(super) fn shake(&self) -> Vec2 {
        self.shake.offset(self.time)
    }

    /// How white an enemy is, from 0 to 1.
    pub(super) fn flash(&self, enemy: u8) -> f32 {
        if self.struck.iter().any(|&(id, _)| id == enemy) { 0.8 } else { 0.0 }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, viewport: Viewport) {
        for Shockwave { at, radius, color, born } in &self.shockwaves {
            let age = (self.time - born) / SHOCKWAVE_SECONDS;
            let paint = Paint::additive(color.faded(0.3 * (1.0 - age).powi(2)), 0.0);
            canvas.disc(viewport.to_screen(*at), radius * ease_out(age) * viewport.scale, paint);
        }
        self.particles.draw(canvas, viewport);
    }

    pub(super) fn draw_popups(&self, canvas: &mut Canvas, viewport: Viewport) {
        self.popups.draw(canvas, viewport.rect, |at| viewport.to_screen(at));
    }

    fn show(&mut self, scene: &FlightScene, event: Event) {
        let ship = |seat: Seat| scene.view.ships.get(seat.index()).map_or(Vec2::ZERO, |ship| px(ship.pos));
        let jolt = |seat, strength| if scene.roster.is_own(seat) { strength } else { 0.0 };
        match event {
            Event::Struck { enemy, pos } => {
                self.struck.push((enemy, self.time));
                self.particles.burst(px(pos), Burst::round(8, 300.0, 0.3), [palette::WHITE, palette::ORANGE]);
            }
            Event::Killed { breed, pos, points, .. } => {
                self.explode(px(pos), breed.radius().to_px() * 6.0, art::color(breed));
                self.popups.add(px(pos), format!("+{points}"), 9.0, palette::GOLD);
            }
            Event::Collected { seat, points, .. } => {
                self.particles.ring(ship(seat), 120.0, 0.5, art::NODE);
                self.popups.add(ship(seat), format!("+{points}"), 9.0, art::NODE);
            }
            Event::Hit { seat } => {
                self.particles.burst(
                    ship(seat),
                    Burst::round(24, 380.0, 0.5),
                    [palette::WHITE, palette::RED],
                );
                self.shake.add_impulse(jolt(seat, 0.55));
            }
            Event::Destroyed { seat } => {
                self.explode(ship(seat), 340.0, palette::seat(seat));
                self.shake.add_impulse(jolt(seat, 1.0));
            }
            _ => {}
        }
    }

    fn explode(&mut self, at: Vec2, radius: f32, color: Color) {
        self.particles.burst(
            at,
            Burst::round(radius as u32 / 3, radius * 3.2, 1.0).width(3.0),
            [palette::WHITE, color],
        );
        for (share, color) in [(1.0, color), (0.62, palette::ORANGE), (0.3, palette::WHITE)] {
            self.shockwaves.push(Shockwave { at, radius: radius * share, color, born: self.time });
        }
    }
}
