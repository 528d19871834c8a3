//! How enemies notice ships, and where they fly and face.

use super::{
    breeds::{self, Attack, Movement},
    enemy::EnemyState,
    mission::Style,
    ship::ShipState,
    world::{BulletState, World},
};
use crate::{
    games::flight::{Breed, Tactic, aim::intercept, constants::SPACE},
    math::{Angle, Vec2, px, px_per_s},
};

/// A patrol sees a ship that is nearer than this.
const SIGHT: i32 = px(380);
/// It sees a ship in a nebula only when it is nearer than this.
const SIGHT_IN_NEBULA: i32 = px(190);
/// Where ships can escape, an enemy gives up on one that is this many times as far away as it could see it.
const GIVES_UP_AT: i32 = 2;
/// Where they cannot, an enemy that is further away than this flies faster, so that the screen is never empty.
const CATCH_UP_FROM: i32 = px(380);
/// A patrol that is further than this from every ship stands still, which saves most of a sector's work.
const ASLEEP_FROM: i32 = px(1100);
const PATROL_RADIUS: i32 = px(130);
const RETREAT_DISTANCE: i32 = px(400);
/// Enemies whose edges are nearer than this push each other apart.
const SPACING: i32 = px(34);
/// In each tick, an enemy's velocity changes by one part in this many of the change that it wants.
const INERTIA: i32 = 20;
/// Enemies get faster with each level, up to this one.
const FASTEST_LEVEL: u16 = 25;
const HOST_SPIN: Angle = Angle::turns(1, 600);

impl World {
    /// Steers and moves every enemy for one tick. Each one goes for the nearest ship.
    pub(super) fn steer_enemies(&mut self, style: Style) {
        for index in 0..self.enemies.len() {
            let mut enemy = self.enemies[index];
            let Some((ship, offset)) = self.nearest_ship(enemy.pos) else { return };
            if style.can_escape {
                self.look_for(&mut enemy, ship, offset);
            }
            let host = enemy.mount.and_then(|mount| Some((self.enemy(mount.host)?, mount)));
            if let Some((host, mount)) = host {
                enemy.follow(host, mount);
                let outwards = host.heading + mount.angle;
                enemy.heading = if enemy.breed == Breed::Emitter || enemy.tactic == Tactic::Patrol {
                    outwards
                } else {
                    facing(&enemy, ship, offset)
                };
            } else if enemy.tactic == Tactic::Patrol && !offset.is_shorter_than(ASLEEP_FROM) {
                enemy.vel = Vec2::ZERO;
            } else if enemy.tactic != Tactic::Arrive {
                enemy.vel +=
                    (self.wanted_velocity(&enemy, ship, offset, style) - enemy.vel).scaled(1, INERTIA);
                enemy.pos = SPACE.wrap(enemy.pos + enemy.vel);
                enemy.heading = facing(&enemy, ship, offset);
            }
            self.enemies[index] = enemy;
        }
    }

    /// Moves the enemies and the shots in straight lines, once there is no ship left to hunt.
    pub(super) fn drift(&mut self) {
        for enemy in &mut self.enemies {
            let is_loose = enemy.mount.is_none() && !breeds::is_host(enemy.breed);
            enemy.vel = if is_loose { enemy.vel.scaled(INERTIA - 1, INERTIA) } else { Vec2::ZERO };
            enemy.pos = SPACE.wrap(enemy.pos + enemy.vel);
        }
        self.bullets.retain_mut(BulletState::advance);
    }

    fn enemy(&self, id: u8) -> Option<&EnemyState> {
        self.enemies.iter().find(|enemy| enemy.id == id)
    }

    /// Starts the hunt when an enemy sees the ship, and ends it when the ship has got away.
    fn look_for(&self, enemy: &mut EnemyState, ship: &ShipState, offset: Vec2) {
        let sight = if self.is_in_nebula(ship.pos) { SIGHT_IN_NEBULA } else { SIGHT };
        if offset.is_shorter_than(sight) {
            enemy.alert();
        } else if enemy.tactic == Tactic::Hunt
            && enemy.breed != Breed::Missile
            && !offset.is_shorter_than(GIVES_UP_AT * sight)
        {
            (enemy.tactic, enemy.post) = (Tactic::Patrol, enemy.pos);
        }
    }

    fn wanted_velocity(&self, enemy: &EnemyState, ship: &ShipState, offset: Vec2, style: Style) -> Vec2 {
        let traits = enemy.traits();
        let percent = 100 + 2 * i32::from(self.level.min(FASTEST_LEVEL)) + 40 * i32::from(self.is_overtime());
        let mut speed = px_per_s(traits.speed * percent / 100);
        if traits.movement == Movement::Fixed || (enemy.tactic == Tactic::WindUp && holds_its_line(enemy)) {
            return Vec2::ZERO;
        }
        if !style.can_escape && !enemy.breed.is_ordnance() {
            speed += ((offset.length() - CATCH_UP_FROM) / 20).clamp(0, px_per_s(500));
        }
        // A goal that is measured from the ship moves with it, so the enemy matches the ship's velocity too.
        let beside_ship = |goal: Vec2| goal.scaled(1, 16) + ship.vel;
        let wanted = match enemy.tactic {
            Tactic::Attack => return enemy.vel,
            Tactic::Patrol => {
                let turned = Angle::turns((self.ticks + 97 * u32::from(enemy.id)) as i32 % 540, 540);
                let goal = SPACE.offset(enemy.pos, enemy.post) + turned.vector(PATROL_RADIUS);
                goal.scaled(1, 16).capped(speed / 2)
            }
            Tactic::BreakOff => (offset.perpendicular() - offset * 2).with_length(speed),
            Tactic::Retreat => beside_ship(circling(enemy, offset, RETREAT_DISTANCE)),
            _ if traits.movement == Movement::Chase => intercept(offset, ship.vel, speed).with_length(speed),
            _ => beside_ship(self.goal(enemy, ship, offset)),
        };
        (wanted.capped(speed) + self.separation(enemy, speed)).capped(speed)
    }

    /// Where a hunting enemy wants to be, measured from where it is. `offset` leads from the enemy to `ship`.
    fn goal(&self, enemy: &EnemyState, ship: &ShipState, offset: Vec2) -> Vec2 {
        match enemy.traits().movement {
            Movement::Fixed | Movement::Chase => offset,
            Movement::Approach(distance) => offset - offset.with_length(px(distance)),
            Movement::Circle(distance) => circling(enemy, offset, px(distance)),
            Movement::Flank(distance) => {
                let flank = ship.heading.vector(px(distance)).perpendicular() * side(enemy.id);
                round_the_ship(offset, flank)
            }
            Movement::Cross(distance) => {
                let swing = Angle::degrees(55 * side(enemy.id.wrapping_add((self.ticks / 150) as u8)));
                round_the_ship(offset, (ship.heading + swing).vector(px(distance)))
            }
            Movement::Support => {
                let others = self.hunters().filter(|other| other.breed != Breed::Mender);
                let Some(patient) = others.max_by_key(|other| other.full_health - other.health) else {
                    return circling(enemy, offset, px(280));
                };
                SPACE.offset(enemy.pos, patient.pos) + SPACE.offset(ship.pos, patient.pos).with_length(px(90))
            }
        }
    }

    /// The velocity that takes an enemy away from the others that crowd it.
    fn separation(&self, enemy: &EnemyState, speed: i32) -> Vec2 {
        let push = |other: &EnemyState| {
            let room = SPACING + enemy.radius() + other.radius();
            if other.id == enemy.id || other.mount.is_some() || !SPACE.are_near(other.pos, enemy.pos, room) {
                return Vec2::ZERO;
            }
            // The nudge parts two that are in the very same place.
            let away = SPACE.offset(other.pos, enemy.pos) + Vec2::new(i32::from(enemy.id), 0);
            away.with_length(2 * speed).scaled((room - away.length()).max(0), room)
        };
        self.enemies.iter().map(push).fold(Vec2::ZERO, |sum, push| sum + push)
    }
}

/// 1 or -1, for the numbers in turn.
fn side(number: u8) -> i32 {
    if number.is_multiple_of(2) { 1 } else { -1 }
}

/// The next point on a circle round the ship, measured from the enemy.
fn circling(enemy: &EnemyState, offset: Vec2, radius: i32) -> Vec2 {
    offset - Angle::degrees(13 * side(enemy.squad)).rotate(offset).with_length(radius)
}

/// The way to a `place` that is measured from the ship. It curves round the ship rather than cross it.
fn round_the_ship(offset: Vec2, place: Vec2) -> Vec2 {
    let (bearing, most) = (Angle::of(-offset), Angle::degrees(35).signed());
    let turn = (Angle::of(place) - bearing).signed().clamp(-most, most);
    offset + (bearing + Angle(turn as u16)).vector(place.length())
}

/// Whether its attack follows a line that it fixes as it winds up, so that a ship can dodge.
pub(super) fn holds_its_line(enemy: &EnemyState) -> bool {
    matches!(enemy.traits().weapon.attack, Attack::Snipe(_) | Attack::Lunge(_))
}

/// The direction in which an enemy's attack would meet the ship. Every other enemy allows for only half of the
/// ship's velocity, so that slowing down does not dodge a whole squad.
pub(super) fn aim(enemy: &EnemyState, ship: &ShipState, offset: Vec2) -> Angle {
    let (Attack::Shots { speed, .. } | Attack::Snipe(speed) | Attack::Lunge(speed)) =
        enemy.traits().weapon.attack
    else {
        return Angle::of(offset);
    };
    Angle::of(intercept(offset, ship.vel.scaled(1 + i32::from(enemy.id % 2), 2), px_per_s(speed)))
}

/// An enemy's heading after this tick.
fn facing(enemy: &EnemyState, ship: &ShipState, offset: Vec2) -> Angle {
    if breeds::is_host(enemy.breed) {
        return enemy.heading + HOST_SPIN;
    }
    let has_gun = matches!(enemy.traits().weapon.attack, Attack::Shots { .. } | Attack::Snipe(_));
    let wanted = match enemy.tactic {
        Tactic::WindUp | Tactic::Attack if holds_its_line(enemy) => return enemy.heading,
        Tactic::Hunt | Tactic::WindUp if has_gun || enemy.vel.fits(px_per_s(40)) => aim(enemy, ship, offset),
        _ => Angle::of(enemy.vel),
    };
    // A warden turns so slowly that a ship can get behind it.
    let most = Angle::degrees(if enemy.breed == Breed::Warden { 1 } else { 7 }).signed();
    enemy.heading + Angle((wanted - enemy.heading).signed().clamp(-most, most) as u16)
}
