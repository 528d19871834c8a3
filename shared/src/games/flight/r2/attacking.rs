//! How enemies attack. Every attack but the quietest has a wind-up, which warns the player.

use super::{
    breeds::Attack,
    enemy::EnemyState,
    steering::{aim, holds_its_line},
    world::{BulletState, World},
};
use crate::{
    games::flight::{Breed, Event, Tactic, constants::SPACE},
    math::{Angle, Vec2, px, px_per_s},
};

const LUNGE_TICKS: u16 = 38;
const BEAM_TICKS: u16 = 100;
/// A pack of mites has a chance to dive once in this many ticks.
const PACK_TICKS: u32 = 170;
/// Enemies reload sooner in each level, and twice as soon after this many.
const QUICKENING: u32 = 24;
/// How far an enemy's shot flies.
const SHOT_REACH: i32 = px(620);
const MENDING_REACH: i32 = px(220);
/// An enemy that has retreated regains one health in this many ticks.
const TICKS_PER_HEALTH: u16 = 60;
/// No attack launches more while there are this many of its breed.
const MOST_LAUNCHED: usize = 14;

impl World {
    /// Runs each enemy's timers, and starts or makes the attacks that are due.
    pub(super) fn attack(&mut self, events: &mut Vec<Event>) {
        for index in 0..self.enemies.len() {
            let mut enemy = self.enemies[index];
            enemy.timer = enemy.timer.saturating_sub(1);
            match enemy.tactic {
                Tactic::Patrol => {}
                Tactic::Hunt if enemy.reload > 0 => enemy.reload -= 1,
                Tactic::Hunt => self.wind_up(&mut enemy),
                Tactic::WindUp if enemy.timer == 0 => self.strike(&mut enemy, events),
                _ if enemy.timer == 0 => enemy.tactic = Tactic::Hunt,
                Tactic::Retreat if enemy.timer.is_multiple_of(TICKS_PER_HEALTH) => enemy.mend(),
                _ => {}
            }
            self.enemies[index] = enemy;
        }
    }

    /// Begins the wind-up, if the enemy has a ship in range and can bring its weapon to bear.
    fn wind_up(&self, enemy: &mut EnemyState) {
        let weapon = enemy.traits().weapon;
        let Some((ship, offset)) = self.nearest_ship(enemy.pos) else { return };
        let host = enemy.mount.and_then(|mount| self.enemies.iter().find(|host| host.id == mount.host));
        let is_behind_host = host.is_some_and(|host| SPACE.offset(host.pos, enemy.pos).dot(offset) < 0);
        let is_pack_waiting = enemy.breed == Breed::Mite
            && !(self.ticks + 61 * u32::from(enemy.squad)).is_multiple_of(PACK_TICKS);
        if !offset.is_shorter_than(px(weapon.range))
            || (is_behind_host && weapon.attack != Attack::Beam)
            || is_pack_waiting
        {
            return;
        }
        enemy.switch_to(Tactic::WindUp, weapon.wind_up);
        if holds_its_line(enemy) {
            (enemy.heading, enemy.vel) = (aim(enemy, ship, offset), enemy.vel.scaled(1, 4));
        }
        if weapon.attack == Attack::Detonate {
            enemy.hit_by = ship.seat;
        }
    }

    fn strike(&mut self, enemy: &mut EnemyState, events: &mut Vec<Event>) {
        let weapon = enemy.traits().weapon;
        // A mothership that has lost its parts fires far more often.
        let is_enraged = enemy.breed == Breed::Mothership && enemy.parts == 0;
        let reload = u32::from(weapon.reload) * QUICKENING / (QUICKENING + u32::from(self.level) - 1);
        enemy.reload = (reload >> (2 * u8::from(is_enraged))) as u8;
        enemy.tactic = Tactic::Hunt;
        match weapon.attack {
            Attack::None => return,
            Attack::Detonate => return enemy.health = 0,
            Attack::Mend => return self.mend_near(enemy, events),
            Attack::Shots { count, speed, apart } => {
                for nth in 0..count {
                    self.fire_from(enemy, Angle::turns((2 * nth + 1 - count) * apart, 720), speed);
                }
            }
            Attack::Snipe(speed) => self.fire_from(enemy, Angle::ZERO, speed),
            Attack::Lunge(speed) => {
                enemy.vel = enemy.heading.vector(px_per_s(speed));
                enemy.switch_to(Tactic::Attack, LUNGE_TICKS);
            }
            Attack::Beam => enemy.switch_to(Tactic::Attack, BEAM_TICKS),
            Attack::Launch(breed, count) => {
                if self.enemies.iter().filter(|other| other.breed == breed).count() < MOST_LAUNCHED {
                    self.launch(enemy, breed, count);
                }
            }
            // The raid answers a scout's event. The scout then keeps away for a while.
            Attack::RaiseAlarm => enemy.switch_to(Tactic::BreakOff, 120),
        }
        events.push(Event::EnemyFired { enemy: enemy.id });
    }

    fn fire_from(&mut self, enemy: &EnemyState, off_heading: Angle, speed: i32) {
        let (way, speed) = (enemy.heading + off_heading, px_per_s(speed));
        let muzzle = enemy.pos + way.vector(enemy.radius());
        self.fire(BulletState::new(None, muzzle, way.vector(speed), (SHOT_REACH / speed) as u8));
    }

    /// Sends out `count` enemies, in a fan ahead of `parent`. A mine is left where the parent is.
    pub(super) fn launch(&mut self, parent: &EnemyState, breed: Breed, count: u8) {
        for nth in 0..count.into() {
            let heading = parent.heading + Angle::turns(nth, count.into());
            let out = if breed == Breed::Mine { Vec2::ZERO } else { heading.vector(parent.radius()) };
            let is_reinforcement = parent.breed == Breed::Carrier;
            let child = EnemyState { is_reinforcement, ..EnemyState::new(breed, parent.pos + out) };
            self.spawn(EnemyState {
                heading,
                vel: out.with_length(px_per_s(260)),
                squad: parent.id,
                ..child
            });
        }
    }

    fn mend_near(&mut self, mender: &EnemyState, events: &mut Vec<Event>) {
        let needs_it = |other: &&mut EnemyState| {
            other.breed != Breed::Mender
                && (1..other.full_health).contains(&other.health)
                && other.is_within(MENDING_REACH, mender.pos)
        };
        for patient in self.enemies.iter_mut().filter(needs_it) {
            patient.mend();
            events.push(Event::Mended { enemy: patient.id, by: mender.id });
        }
    }
}
