//! Draws the enemies, with their shields and their damage.

mod warnings;

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::games::flight::{Breed, Enemy, Tactic};

use super::Camera;
use crate::{
    fx::{EffectQuality, ease_out},
    games::flight::{
        art::{self, Mood},
        effects::FlightEffects,
        scene::FlightScene,
    },
    gfx::{Canvas, Paint, Tint, palette},
    stage::{direction, px},
};

// These mirror the rules.
const ARRIVAL_TICKS: f32 = 45.0;
const LONGEST_WIND_UP: f32 = 50.0;
const WARDEN_HALF_COVER: f32 = 65.0 * TAU / 360.0;

/// Draws the stations and motherships, which go under their nodes and parts.
pub(super) fn draw_hosts(canvas: &mut Canvas, scene: &FlightScene, camera: Camera, effects: &FlightEffects) {
    for enemy in scene.view.enemies.iter().filter(|enemy| is_host(enemy)) {
        DrawnEnemy::new(scene, camera, enemy).draw(canvas, effects.flash(enemy.id) * 0.4);
    }
}

pub(super) fn draw_others(
    canvas: &mut Canvas,
    scene: &FlightScene,
    camera: Camera,
    effects: &FlightEffects,
    quality: EffectQuality,
) {
    for enemy in scene.view.enemies.iter().filter(|enemy| !is_host(enemy)) {
        let drawn = DrawnEnemy::new(scene, camera, enemy);
        let blink = if quality.flashes { 0.5 + 0.5 * (scene.time * 32.0).sin() } else { 0.6 };
        let is_blinking =
            enemy.tactic == Tactic::WindUp && matches!(enemy.breed, Breed::Dart | Breed::Mite | Breed::Mine);
        match enemy.tactic {
            Tactic::WindUp => drawn.warn(canvas),
            Tactic::Attack => drawn.attack(canvas),
            _ => {}
        }
        drawn.draw(canvas, effects.flash(enemy.id).max(if is_blinking { blink * 0.6 } else { 0.0 }));
    }
}

fn is_host(enemy: &Enemy) -> bool {
    matches!(enemy.breed, Breed::Station | Breed::Mothership)
}

struct DrawnEnemy<'a> {
    enemy: &'a Enemy,
    camera: Camera,
    centre: Vec2,
    /// Where it faces on the screen, as a unit vector.
    way: Vec2,
    radius: f32,
    color: Color,
    time: f32,
}

impl<'a> DrawnEnemy<'a> {
    fn new(scene: &FlightScene, camera: Camera, enemy: &'a Enemy) -> Self {
        let way = enemy.heading.map_or_else(|| px(enemy.vel).try_normalize().unwrap_or(Vec2::X), direction);
        Self {
            enemy,
            camera,
            centre: camera.at(scene.place(enemy.pos, enemy.vel)),
            way: camera.viewport.direction_to_screen(way),
            radius: camera.length(art::size(enemy.breed)),
            color: art::color(enemy.breed),
            time: scene.time + f32::from(enemy.id) * 0.37,
        }
    }

    /// How near its attack is, from 0 to 1.
    fn charge(&self) -> f32 {
        (1.0 - f32::from(self.enemy.timer) / LONGEST_WIND_UP).max(0.3)
    }

    fn draw(&self, canvas: &mut Canvas, flash: f32) {
        let Self { enemy, centre, way, radius, time, .. } = *self;
        if !self.camera.contains(centre, radius * 2.4) {
            return;
        }
        let (charge, thrust) = match enemy.tactic {
            Tactic::Arrive => return self.arrive(canvas),
            Tactic::Patrol => (0.0, 0.35),
            Tactic::WindUp => (self.charge(), 0.3),
            Tactic::Attack => (1.0, 2.2),
            Tactic::BreakOff | Tactic::Retreat => (0.0, 1.6),
            _ => (0.0, 1.0),
        };
        let mark = canvas.mark();
        if enemy.is_cloaked {
            let shimmer = way.perp() * (time * 9.0).sin() * radius * 0.08;
            art::enemy(
                canvas,
                enemy.breed,
                centre + shimmer,
                way * radius,
                Mood { time, flash, ..Mood::default() },
            );
            return canvas.fade_since(mark, 0.13 + 0.06 * (time * 4.0).sin() + flash * 0.6);
        }
        art::enemy(canvas, enemy.breed, centre, way * radius, Mood { time, flash, charge, thrust });
        // A mine is as dangerous asleep as awake, and a station is a landmark, so neither is dimmed.
        if enemy.tactic == Tactic::Patrol && !is_host(enemy) && enemy.breed != Breed::Mine {
            canvas.tint_since(mark, Color::new(0.7, 0.7, 0.76, 1.0));
        }
        if enemy.is_shielded {
            self.shield(canvas);
        }
        if enemy.full_health > 4 && enemy.health < enemy.full_health {
            self.health(canvas);
        }
    }

    fn shield(&self, canvas: &mut Canvas) {
        let Self { centre, way, radius, time, .. } = *self;
        if self.enemy.breed != Breed::Warden {
            return art::bubble(canvas, centre, radius * 1.2, art::SHIELD, time);
        }
        let (start, sweep) = (way.to_angle() - WARDEN_HALF_COVER, 2.0 * WARDEN_HALF_COVER);
        let (reach, width) = (radius * 1.16, radius * 0.08);
        canvas.arc(
            centre,
            reach - width * 1.5,
            start,
            sweep,
            width * 4.0,
            Paint::additive(art::SHIELD.faded(0.25), 0.0),
        );
        canvas.arc(
            centre,
            reach,
            start,
            sweep,
            width,
            Paint::neon(art::SHIELD.mixed(palette::WHITE, 0.6), width * 5.0),
        );
    }

    fn health(&self, canvas: &mut Canvas) {
        let share = f32::from(self.enemy.health) / f32::from(self.enemy.full_health);
        let (width, height) = (self.radius * 1.3, 2.0 + self.radius * 0.025);
        let left = self.centre - Vec2::new(width / 2.0, self.radius * 1.2 + 3.0);
        canvas.line(left, left + Vec2::X * width, height + 2.0, palette::NIGHT.mixed(self.color, 0.25));
        canvas.line(left, left + Vec2::X * width * share, height, self.color.mixed(palette::WHITE, 0.45));
    }

    /// Draws a mark that closes on the spot, while the enemy takes shape in it.
    fn arrive(&self, canvas: &mut Canvas) {
        let Self { enemy, centre, way, radius, color, time, .. } = *self;
        let progress = (1.0 - f32::from(enemy.timer) / ARRIVAL_TICKS).max(0.0);
        let reach = radius * 1.1 + self.camera.length(70.0) * (1.0 - ease_out(progress));
        let paint = Paint::additive(color.faded(0.3 + progress), 6.0);
        for third in 0..3 {
            canvas.arc(centre, reach, third as f32 * TAU / 3.0 + progress * 4.0, 1.3, 1.8, paint);
        }
        canvas.disc(centre, 0.0, Paint::additive(color.faded(progress), radius * 3.0));
        let (mark, mood) = (canvas.mark(), Mood { time, flash: 0.25 * progress, ..Mood::default() });
        art::enemy(canvas, enemy.breed, centre, way * radius * (0.3 + 0.7 * progress), mood);
        canvas.fade_since(mark, progress * 0.7);
    }
}
