//! Blasts, sparks, points, and everything else that outlasts the event that made it.

mod blasts;
mod events;
mod journey;

use macroquad::{
    prelude::{Color, Vec2},
    rand::{gen_range, rand},
};
use seedcade_shared::{
    Seat,
    games::flight::{Breed, Event, SPACE_SIZE, Tactic},
};

use self::blasts::Blast;
pub(super) use self::journey::Journey;
use super::{art, scene::FlightScene, space::Camera};
use crate::{
    fx::{Burst, EffectQuality, Particles, Popups, Shake},
    gfx::{Canvas, Tint, across_wrap, palette},
    stage::px,
};

const FLASH_SECONDS: f32 = 0.1;
const MENDING_SECONDS: f32 = 0.4;
const MOST_BLASTS: usize = 48;
/// Points that are scored within this time and distance of each other are shown as one number.
const TALLY_SECONDS: f32 = 0.22;
const TALLY_REACH: f32 = 220.0;
/// No screen shows anything that is further than this from every ship.
const SIGHT: f32 = 1200.0;

/// Points that wait to be shown, in case more follow.
struct Tally {
    at: Vec2,
    points: u32,
    since: f32,
}

#[derive(Default)]
pub(super) struct FlightEffects {
    /// Seconds of the run shown so far.
    pub(super) time: f32,
    /// The level that is shown, and the time at which it first was.
    level: (u16, f32),
    particles: Particles,
    blasts: Vec<Blast>,
    tallies: Vec<Tally>,
    popups: Popups,
    shake: Shake,
    /// The enemies that have just been struck, and when.
    struck: Vec<(u8, f32)>,
    /// The places of each mender and its patient, and when it gave health.
    mendings: Vec<([Vec2; 2], f32)>,
    journeys: [Journey; 4],
}

impl FlightEffects {
    pub(super) fn update(&mut self, scene: &FlightScene, events: &[Event], dt: f32, quality: EffectQuality) {
        self.time += dt;
        if self.level.0 != scene.view.level {
            self.level = (scene.view.level, self.time);
            self.journeys.iter_mut().for_each(Journey::begin_level);
        }
        for (journey, ship) in self.journeys.iter_mut().zip(&scene.view.ships) {
            journey.update(scene, ship, dt);
        }
        self.age_blasts(dt);
        events.iter().for_each(|&event| self.show(scene, event));
        self.leave_smoke(scene, dt);
        self.show_tallies();
        self.struck.retain(|&(_, at)| self.time < at + FLASH_SECONDS);
        self.mendings.retain(|&(_, at)| self.time < at + MENDING_SECONDS);
        self.particles.update(dt, quality);
        self.popups.update(dt);
        self.shake.update(dt);
    }

    pub(super) fn shake(&self) -> Vec2 {
        self.shake.offset(self.time)
    }

    /// How white an enemy is, from 0 to 1. It fades at once, so that steady fire does not hide the enemy's colour.
    pub(super) fn flash(&self, enemy: u8) -> f32 {
        let latest = self.struck.iter().rfind(|&&(id, _)| id == enemy);
        latest.map_or(0.0, |(_, at)| 0.55 * (1.0 - (self.time - at) / FLASH_SECONDS))
    }

    pub(super) fn journey(&self, seat: Seat) -> &Journey {
        &self.journeys[seat.index() % self.journeys.len()]
    }

    /// For how long this level has been shown.
    pub(super) fn level_seconds(&self) -> f32 {
        self.time - self.level.1
    }

    /// How far the shock rings push a point of the background aside.
    pub(super) fn warp(&self, point: Vec2) -> Vec2 {
        self.particles.warp(point, px(SPACE_SIZE))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, camera: Camera, quality: EffectQuality) {
        self.particles.draw(canvas, camera.viewport);
        self.blasts.iter().for_each(|blast| blast.draw(canvas, camera, quality));
        for &([from, to], since) in &self.mendings {
            let Some(start) = camera.show(from, 400.0) else { continue };
            let color = art::color(Breed::Mender).faded(1.0 - (self.time - since) / MENDING_SECONDS);
            let end = start + camera.vector(across_wrap(to - from, px(SPACE_SIZE)));
            art::lightning(canvas, [start, end], 1.8, color, (self.time * 14.0) as u32);
        }
    }

    pub(super) fn draw_popups(&self, canvas: &mut Canvas, camera: Camera) {
        self.popups.draw(canvas, camera.viewport.rect, |at| camera.at(at));
    }

    /// Sets off a blast whose fireball has this radius, after `delay` seconds.
    fn explode(&mut self, at: Vec2, radius: f32, color: Color, delay: f32) {
        if self.blasts.len() == MOST_BLASTS {
            self.blasts.remove(0);
        }
        self.blasts.push(Blast { at, radius, color, age: -delay - f32::EPSILON, seed: rand() });
    }

    /// Ages the blasts, and throws the sparks and the ring of each that begins now.
    fn age_blasts(&mut self, dt: f32) {
        self.blasts.retain_mut(|blast| {
            let Blast { at, radius, color, age, .. } = *blast;
            blast.age += dt;
            if age < 0.0 && blast.age >= 0.0 {
                let sparks = Burst::round((radius * 0.55) as u32, 160.0 + radius * 5.5, 0.5 + radius / 200.0);
                self.particles.burst(at, sparks.width(2.4), [palette::CREAM, color]);
                self.particles.ring(at, radius * 2.1, 0.25 + radius / 380.0, color);
            }
            blast.age < blast.life()
        });
    }

    /// Trails sparks behind missiles, and behind enemies that are hurt.
    fn leave_smoke(&mut self, scene: &FlightScene, dt: f32) {
        for enemy in &scene.view.enemies {
            let is_wrecked = enemy.full_health > 4 && enemy.health <= enemy.full_health / 3;
            let is_smoking = enemy.breed == Breed::Missile || enemy.tactic == Tactic::Retreat || is_wrecked;
            if is_smoking && gen_range(0.0, 1.0) < dt * 30.0 && is_in_sight(scene, px(enemy.pos)) {
                let sparks = Burst::round(1, 40.0 + enemy.breed.radius().to_px() * 3.0, 0.7).width(3.0);
                self.particles.burst(px(enemy.pos), sparks, [palette::ORANGE, palette::EDGE]);
            }
        }
    }

    fn score(&mut self, at: Vec2, points: u32) {
        match self.tallies.iter_mut().find(|tally| tally.at.distance(at) < TALLY_REACH) {
            Some(tally) => tally.points += points,
            None => self.tallies.push(Tally { at, points, since: self.time }),
        }
    }

    fn show_tallies(&mut self) {
        self.tallies.retain(|&Tally { at, points, since }| {
            let is_waiting = self.time < since + TALLY_SECONDS;
            if !is_waiting && points > 0 {
                let height = 7.0 + (points as f32 / 100.0).max(1.0).log2().min(6.0);
                self.popups.add(at, format!("+{points}"), height, palette::GOLD);
            }
            is_waiting
        });
    }
}

fn is_in_sight(scene: &FlightScene, at: Vec2) -> bool {
    scene.view.ships.iter().any(|ship| across_wrap(at - px(ship.pos), px(SPACE_SIZE)).length() < SIGHT)
}
