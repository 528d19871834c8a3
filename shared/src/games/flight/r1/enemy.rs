//! How enemies move and fire.

use crate::{
    games::flight::{Breed, Bullet, Enemy, Event, Ship, Tactic, View, aim::intercept, constants::SPACE},
    math::{Angle, Vec2, px, px_per_s},
};

/// An enemy stops patrolling when a ship comes this near.
const SIGHT_RANGE: i32 = px(560);
/// Enemies nearer to each other than this push apart.
const SPACING: i32 = px(130);
/// How far to a ship's side a wing flies.
const FLANK_DISTANCE: i32 = px(280);
/// How far from a ship a lancer stays.
const LANCER_DISTANCE: i32 = px(400);
const BREAK_OFF_TICKS: u16 = 80;
/// In each tick, an enemy's velocity changes by one part in this many of the change that it wants.
const INERTIA: i32 = 26;
/// Enemies get faster with each level, up to this one.
const FASTEST_LEVEL: u16 = 20;

/// The weapon of a breed of enemy.
struct EnemyGun {
    range: i32,
    speed: i32,
    reload: u8,
    /// The direction of each bullet in a volley, in degrees from the aim.
    barrels: &'static [i32],
}

fn top_speed(breed: Breed, level: u16) -> i32 {
    let at_first = match breed {
        Breed::Dart => 270,
        Breed::Wing => 290,
        Breed::Lancer => 190,
        _ => 110,
    };
    px_per_s(at_first + at_first * i32::from(level.min(FASTEST_LEVEL)) / 40)
}

fn gun_of(breed: Breed) -> Option<EnemyGun> {
    let gun = |range, speed, reload, barrels| {
        Some(EnemyGun { range: px(range), speed: px_per_s(speed), reload, barrels })
    };
    match breed {
        Breed::Dart => None,
        Breed::Wing => gun(340, 330, 100, &[0]),
        Breed::Lancer => gun(480, 520, 150, &[0]),
        _ => gun(420, 250, 130, &[-16, 0, 16]),
    }
}

/// Makes an enemy flee for a while.
pub(super) fn break_off(enemy: &mut Enemy) {
    (enemy.tactic, enemy.timer) = (Tactic::BreakOff, BREAK_OFF_TICKS);
}

/// Where an enemy wants to be, measured from where it is. `offset` leads from the enemy to `ship`.
fn goal(enemy: &Enemy, ship: &Ship, offset: Vec2, speed: i32) -> Vec2 {
    let side = if enemy.id.is_multiple_of(2) { 1 } else { -1 };
    match (enemy.tactic, enemy.breed) {
        (Tactic::Patrol, _) => {
            Angle::turns(i32::from(enemy.timer % 480) + i32::from(enemy.id) * 70, 480).vector(px(20))
        }
        (Tactic::BreakOff, _) => offset.perpendicular() * side - offset * 2,
        (Tactic::Hunt, Breed::Dart) => intercept(offset, ship.vel, speed).with_length(px(1000)),
        (Tactic::Hunt, Breed::Wing) => {
            offset + ship.heading.vector(FLANK_DISTANCE).perpendicular() * side + ship.vel * 20
        }
        (Tactic::Hunt, Breed::Lancer) => {
            offset - Angle::degrees(8 * side).rotate(offset).with_length(LANCER_DISTANCE)
        }
        _ => offset,
    }
}

/// Fires at `ship` if the enemy is hunting, loaded and in range.
fn shoot(enemy: &mut Enemy, ship: &Ship, offset: Vec2, bullets: &mut Vec<Bullet>, events: &mut Vec<Event>) {
    let is_ready = enemy.tactic == Tactic::Hunt && enemy.reload == 0;
    let Some(gun) = gun_of(enemy.breed).filter(|gun| is_ready && offset.is_shorter_than(gun.range)) else {
        return;
    };
    let aim = Angle::of(intercept(offset, ship.vel, gun.speed));
    bullets.extend(gun.barrels.iter().map(|&degrees| Bullet {
        seat: None,
        pos: enemy.pos,
        vel: (aim + Angle::degrees(degrees)).vector(gun.speed),
        life: (gun.range / gun.speed * 3 / 2) as u8,
    }));
    enemy.reload = gun.reload;
    events.push(Event::EnemyFired { enemy: enemy.id });
}

/// Steers and moves every enemy for one tick. Each one goes for the nearest ship.
pub(super) fn hunt_all(world: &mut View, events: &mut Vec<Event>) {
    for index in 0..world.enemies.len() {
        let mut enemy = world.enemies[index];
        let targets = world.flying().map(|ship| (*ship, SPACE.offset(enemy.pos, ship.pos)));
        if let Some((ship, offset)) = targets.min_by_key(|(_, offset)| offset.length_squared()) {
            (enemy.timer, enemy.reload) = (enemy.timer.saturating_sub(1), enemy.reload.saturating_sub(1));
            if enemy.timer == 0 || (enemy.tactic == Tactic::Patrol && offset.is_shorter_than(SIGHT_RANGE)) {
                (enemy.tactic, enemy.timer) = (Tactic::Hunt, 0);
            }
            let speed = top_speed(enemy.breed, world.level);
            let wanted = goal(&enemy, &ship, offset, speed).scaled(1, 16).capped(speed)
                + separation(&enemy, &world.enemies, speed);
            enemy.vel += (wanted.capped(speed) - enemy.vel).scaled(1, INERTIA);
            shoot(&mut enemy, &ship, offset, &mut world.bullets, events);
        }
        enemy.pos = SPACE.wrap(enemy.pos + enemy.vel);
        world.enemies[index] = enemy;
    }
}

/// The velocity that takes an enemy away from the others that crowd it.
fn separation(enemy: &Enemy, all: &[Enemy], speed: i32) -> Vec2 {
    let near =
        all.iter().filter(|other| other.id != enemy.id && SPACE.are_near(other.pos, enemy.pos, SPACING));
    near.map(|other| SPACE.offset(other.pos, enemy.pos)).fold(Vec2::ZERO, |sum, away| {
        sum + away.with_length(2 * speed).scaled((SPACING - away.length()).max(0), SPACING)
    })
}
