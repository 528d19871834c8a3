//! Debris, discs and numbers.

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::{Seat, games::flight::Event};

use super::{Scene, art};
use crate::{
    fx::{Burst, Detail, Particles, Popups, Shake, ease_out},
    games::px,
    gfx::{Canvas, Ink, Tint, Viewport, palette},
};

const DISC_SECONDS: f32 = 0.8;
const FLASH_SECONDS: f32 = 0.12;

/// The wide, fading part of an explosion.
struct Disc {
    at: Vec2,
    radius: f32,
    color: Color,
    born: f32,
}

#[derive(Default)]
pub(super) struct Effects {
    /// Seconds of the run shown so far.
    pub(super) time: f32,
    particles: Particles,
    discs: Vec<Disc>,
    popups: Popups,
    shake: Shake,
    /// The enemies that have just been struck, and when.
    struck: Vec<(u8, f32)>,
}

impl Effects {
    pub(super) fn update(&mut self, scene: &Scene, events: &[Event], dt: f32, detail: Detail) {
        self.time += dt;
        events.iter().for_each(|&event| self.show(scene, event));
        self.discs.retain(|disc| self.time < disc.born + DISC_SECONDS);
        self.struck.retain(|&(_, at)| self.time < at + FLASH_SECONDS);
        self.particles.update(dt, detail);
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
        for Disc { at, radius, color, born } in &self.discs {
            let age = (self.time - born) / DISC_SECONDS;
            let ink = Ink::light(color.faded(0.3 * (1.0 - age).powi(2)), 0.0);
            canvas.disc(viewport.to_screen(*at), radius * ease_out(age) * viewport.scale, ink);
        }
        self.particles.draw(canvas, viewport);
    }

    pub(super) fn draw_popups(&self, canvas: &mut Canvas, viewport: Viewport) {
        self.popups.draw(canvas, viewport.rect, |at| viewport.to_screen(at));
    }

    fn show(&mut self, scene: &Scene, event: Event) {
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
                self.shake.knock(jolt(seat, 0.55));
            }
            Event::Destroyed { seat } => {
                self.explode(ship(seat), 340.0, palette::seat(seat));
                self.shake.knock(jolt(seat, 1.0));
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
            self.discs.push(Disc { at, radius: radius * share, color, born: self.time });
        }
    }
}
