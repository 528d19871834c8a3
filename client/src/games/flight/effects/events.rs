//! The effect that each event has.

use macroquad::{
    prelude::{Color, Vec2},
    rand::gen_range,
};
use seedcade_shared::{
    Seat,
    games::flight::{Breed, Enemy, Event},
};

use super::{FlightEffects, is_in_sight};
use crate::{
    fx::{Burst, any_direction},
    games::flight::{art, scene::FlightScene},
    gfx::{Tint, palette},
    stage::{direction, px},
};

impl FlightEffects {
    pub(super) fn show(&mut self, scene: &FlightScene, event: Event) {
        let view = scene.view;
        let ship = |seat: Seat| view.ships.get(seat.index()).map_or(Vec2::ZERO, |ship| px(ship.pos));
        let enemy = |id: u8| view.enemies.iter().find(|it| it.id == id && is_in_sight(scene, px(it.pos)));
        let jolt = |seat, strength| if scene.roster.is_own(seat) { strength } else { 0.0 };
        match event {
            Event::EnemyFired { enemy: id } => enemy(id).into_iter().for_each(|it| self.muzzle_flash(it)),
            Event::Struck { enemy, pos } => {
                self.struck.push((enemy, self.time));
                self.sparkle(px(pos), 7, palette::ORANGE);
            }
            Event::Blocked { pos, .. } => {
                self.sparkle(px(pos), 4, art::SHIELD);
                self.particles.ring(px(pos), 26.0, 0.22, art::SHIELD);
            }
            Event::Killed { seat, breed, pos, points, .. } if is_in_sight(scene, px(pos)) => {
                self.destroy(breed, px(pos));
                self.score(px(pos), points);
                self.shake.add_impulse(jolt(seat, (breed.radius().to_px() - 12.0) / 70.0));
            }
            Event::Blast { pos, radius, .. } if is_in_sight(scene, px(pos)) => {
                // The ring stops where the harm does. The fire stays small, because a large wreck has its own.
                self.particles.ring(px(pos), radius.to_px(), 0.5, palette::RED);
                self.explode(px(pos), (radius.to_px() * 0.48).min(80.0), palette::ORANGE, 0.0);
            }
            Event::Exposed { enemy: id } => enemy(id).into_iter().for_each(|host| {
                self.celebrate(px(host.pos), art::size(host.breed) * 3.0, art::SHIELD);
                self.popups.add(px(host.pos), "Shield down", 10.0, art::SHIELD);
            }),
            Event::Mended { enemy: patient, by } => {
                if let Some((patient, mender)) = enemy(patient).zip(enemy(by)) {
                    self.mendings.push(([px(mender.pos), px(patient.pos)], self.time));
                    self.sparkle(px(patient.pos), 6, art::color(Breed::Mender));
                }
            }
            Event::Collected { seat, points, .. } => {
                self.celebrate(ship(seat), 150.0, art::NODE);
                if points > 0 {
                    self.popups.add(ship(seat), format!("+{points}"), 10.0, art::NODE);
                }
            }
            Event::Hit { seat } => {
                self.sparkle(ship(seat), 26, palette::RED);
                self.particles.ring(ship(seat), 90.0, 0.35, palette::RED);
                self.shake.add_impulse(jolt(seat, 0.55));
                self.journeys.get_mut(seat.index()).into_iter().for_each(|journey| journey.hurt = 1.0);
            }
            Event::Destroyed { seat } => {
                self.explode(ship(seat), 150.0, palette::seat(seat), 0.0);
                self.chain(ship(seat), 90.0, palette::seat(seat), 4);
                self.shake.add_impulse(jolt(seat, 1.0));
            }
            Event::Cleared { .. } => {
                view.flying().for_each(|it| self.celebrate(px(it.pos), 520.0, palette::seat(it.seat)));
            }
            Event::AlarmRaised { .. } | Event::Overtime => {
                view.flying()
                    .for_each(|it| self.particles.ring(px(it.pos), 800.0, 1.3, palette::RED.faded(0.6)));
            }
            Event::GateOpened => {
                view.gate.into_iter().for_each(|it| self.celebrate(px(it.pos), 900.0, art::GATE));
            }
            Event::Shifted { seat, power } => {
                self.particles.ring(ship(seat), 85.0, 0.4, art::power_color(power));
            }
            Event::Upgraded { seat, upgrade } => {
                self.celebrate(ship(seat), 220.0, art::upgrade_color(upgrade));
            }
            Event::Multiplied { seat, times } => {
                self.particles.ring(ship(seat), 110.0, 0.4, art::multiplier_color(times));
            }
            _ => {}
        }
    }

    fn destroy(&mut self, breed: Breed, at: Vec2) {
        let (size, color) = (art::size(breed), art::color(breed));
        self.explode(at, (size * 2.1).min(170.0), color, 0.0);
        match breed {
            Breed::Hulk => self.chain(at, size, color, 2),
            Breed::Carrier => self.chain(at, size * 1.3, color, 5),
            Breed::Station | Breed::Mothership => {
                self.chain(at, size * 1.7, color, 8);
                self.explode(at, size * 2.8, color, 0.85);
                self.particles.ring(at, 1100.0, 1.8, palette::WHITE);
            }
            _ => {}
        }
    }

    /// Sets off smaller blasts, one after another, within `reach` of a wreck.
    fn chain(&mut self, at: Vec2, reach: f32, color: Color, count: u8) {
        for nth in 1..=count {
            let (place, color) =
                (at + any_direction() * reach, color.mixed(palette::ORANGE, gen_range(0.0, 1.0)));
            self.explode(place, gen_range(45.0, 75.0), color, f32::from(nth) * 0.09);
        }
    }

    fn muzzle_flash(&mut self, enemy: &Enemy) {
        let way = enemy.heading.map_or_else(|| px(enemy.vel).normalize_or_zero(), direction);
        let (at, sparks) = (px(enemy.pos) + way * art::size(enemy.breed), Burst::round(5, 320.0, 0.2));
        self.particles.burst(at, sparks.cone(way, 0.9).width(2.0), [palette::WHITE, art::color(enemy.breed)]);
    }

    fn sparkle(&mut self, at: Vec2, count: u32, color: Color) {
        self.particles.burst(at, Burst::round(count, 340.0, 0.35).width(2.2), [palette::WHITE, color]);
    }

    /// Throws rings and sparks, with no fire.
    fn celebrate(&mut self, at: Vec2, radius: f32, color: Color) {
        let life = 0.45 + radius / 900.0;
        self.particles.ring(at, radius, life, color);
        self.particles.ring(at, radius * 0.6, life * 1.3, color);
        let sparks = Burst::round((radius / 6.0) as u32, radius * 2.6, life * 1.3).width(2.4);
        self.particles.burst(at, sparks, [palette::WHITE, color]);
    }
}
