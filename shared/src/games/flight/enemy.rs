//! How enemies hunt.

use super::{Breed, Bullet, Enemy, Event, SPACE, Ship, Tactic, View, lead};
use crate::math::{Angle, Vec2, px, px_per_s};

/// A ship this near ends a patrol.
const SIGHT: i32 = px(560);
/// Enemies nearer to each other than this push apart.
const SPACING: i32 = px(130);
/// How far from a ship each breed takes its stand.
const FLANK: i32 = px(280);
const STAND_OFF: i32 = px(400);
const BREAK_OFF_TICKS: u16 = 80;
/// The ticks that it takes to reach full speed.
const SLUGGISHNESS: i32 = 26;
/// Speed stops rising at this level.
const FASTEST_LEVEL: u16 = 20;

struct Gun {
    range: i32,
    speed: i32,
    reload: u8,
    /// In degrees off the aim.
    barrels: &'static [i32],
}

impl Breed {
    fn speed(self, level: u16) -> i32 {
        let at_first = match self {
            Self::Dart => 270,
            Self::Wing => 290,
            Self::Lancer => 190,
            Self::Hulk => 110,
        };
        px_per_s(at_first + at_first * i32::from(level.min(FASTEST_LEVEL)) / 40)
    }

    fn gun(self) -> Option<Gun> {
        let gun = |range, speed, reload, barrels| {
            Some(Gun { range: px(range), speed: px_per_s(speed), reload, barrels })
        };
        match self {
            Self::Dart => None,
            Self::Wing => gun(340, 330, 100, &[0]),
            Self::Lancer => gun(480, 520, 150, &[0]),
            Self::Hulk => gun(420, 250, 130, &[-16, 0, 16]),
        }
    }
}

impl Enemy {
    pub(super) fn break_off(&mut self) {
        (self.tactic, self.timer) = (Tactic::BreakOff, BREAK_OFF_TICKS);
    }

    /// Where it wants to be, measured from where it is. `ship` is `offset` away.
    fn goal(&self, ship: &Ship, offset: Vec2, speed: i32) -> Vec2 {
        let side = if self.id.is_multiple_of(2) { 1 } else { -1 };
        match (self.tactic, self.breed) {
            (Tactic::Patrol, _) => {
                Angle::turns(i32::from(self.timer % 480) + i32::from(self.id) * 70, 480).vector(px(20))
            }
            (Tactic::BreakOff, _) => offset.perpendicular() * side - offset * 2,
            (Tactic::Hunt, Breed::Dart) => lead(offset, ship.vel, speed).with_length(px(1000)),
            (Tactic::Hunt, Breed::Wing) => {
                offset + ship.heading.vector(FLANK).perpendicular() * side + ship.vel * 20
            }
            (Tactic::Hunt, Breed::Lancer) => {
                offset - Angle::degrees(8 * side).rotate(offset).with_length(STAND_OFF)
            }
            (Tactic::Hunt, Breed::Hulk) => offset,
        }
    }

    fn shoot(&mut self, ship: &Ship, offset: Vec2, bullets: &mut Vec<Bullet>, events: &mut Vec<Event>) {
        let is_ready = self.tactic == Tactic::Hunt && self.reload == 0;
        let Some(gun) = self.breed.gun().filter(|gun| is_ready && offset.is_shorter_than(gun.range)) else {
            return;
        };
        let aim = Angle::of(lead(offset, ship.vel, gun.speed));
        bullets.extend(gun.barrels.iter().map(|&degrees| Bullet {
            seat: None,
            pos: self.pos,
            vel: (aim + Angle::degrees(degrees)).vector(gun.speed),
            life: (gun.range / gun.speed * 3 / 2) as u8,
        }));
        self.reload = gun.reload;
        events.push(Event::EnemyFired { enemy: self.id });
    }
}

pub(super) fn hunt_all(world: &mut View, events: &mut Vec<Event>) {
    for index in 0..world.enemies.len() {
        let mut enemy = world.enemies[index];
        let prey = world.flying().map(|ship| (*ship, SPACE.offset(enemy.pos, ship.pos)));
        if let Some((ship, offset)) = prey.min_by_key(|(_, offset)| offset.length_squared()) {
            (enemy.timer, enemy.reload) = (enemy.timer.saturating_sub(1), enemy.reload.saturating_sub(1));
            if enemy.timer == 0 || (enemy.tactic == Tactic::Patrol && offset.is_shorter_than(SIGHT)) {
                (enemy.tactic, enemy.timer) = (Tactic::Hunt, 0);
            }
            let speed = enemy.breed.speed(world.level);
            let wanted = enemy.goal(&ship, offset, speed).scaled(1, 16).capped(speed)
                + elbow(&enemy, &world.enemies, speed);
            enemy.vel += (wanted.capped(speed) - enemy.vel).scaled(1, SLUGGISHNESS);
            enemy.shoot(&ship, offset, &mut world.bullets, events);
        }
        enemy.pos = SPACE.wrap(enemy.pos + enemy.vel);
        world.enemies[index] = enemy;
    }
}

/// Away from the others that crowd it.
fn elbow(enemy: &Enemy, all: &[Enemy], speed: i32) -> Vec2 {
    let near =
        all.iter().filter(|other| other.id != enemy.id && SPACE.are_near(other.pos, enemy.pos, SPACING));
    near.map(|other| SPACE.offset(other.pos, enemy.pos)).fold(Vec2::ZERO, |sum, away| {
        sum + away.with_length(2 * speed).scaled((SPACING - away.length()).max(0), SPACING)
    })
}
