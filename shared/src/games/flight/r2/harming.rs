//! What a hit does to a ship or an enemy, and what a destroyed enemy leaves behind.

use super::{
    breeds::{self, Blast},
    enemy::EnemyState,
    ship::RADIUS,
    world::World,
};
use crate::{
    Seat,
    games::flight::{Breed, Event, Tactic, Upgrade, constants::SPACE},
    math::{Length, px},
};

/// For how long a ship that was hit cannot be hit again.
const SAFE_TICKS: u8 = 50;
/// For how long a ship that was hit does not recharge.
const DRAINED_TICKS: u8 = 120;
const RETREAT_TICKS: u16 = 200;
const MITES_IN_A_SPLITTER: u8 = 3;
/// The energy that a close kill gives, for each rank of the siphon.
const SIPHONED_ENERGY: u16 = 9;

/// The energy that a hit takes from a ship with no protection. It keeps rising, so that every run ends.
pub(super) fn hit_cost(level: u16) -> u32 {
    let level = u32::from(level.min(100));
    100 + 4 * level + 3 * level * level / 4
}

impl EnemyState {
    /// Takes health from an enemy, unless its parts shield it. It stays in the world until the end of the tick.
    pub(super) fn harm(&mut self, damage: u8, by: Seat, events: &mut Vec<Event>) {
        if !self.is_present() || self.parts > 0 {
            return;
        }
        (self.health, self.hit_by) = (self.health.saturating_sub(damage), by);
        if self.health == 0 {
            return;
        }
        events.push(Event::Struck { enemy: self.id, pos: self.pos });
        self.alert();
        if self.traits().retreats && !self.has_retreated && self.health <= self.full_health / 2 {
            self.has_retreated = true;
            self.switch_to(Tactic::Retreat, RETREAT_TICKS);
        }
    }

    pub(super) fn mend(&mut self) {
        self.health = self.full_health.min(self.health.saturating_add(1));
    }
}

impl World {
    /// Takes energy from a ship that was hit, or destroys it if it has none.
    pub(super) fn hit_ship(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let ship = &mut self.ships[seat.index()];
        if ship.safe > 0 || !ship.is_flying {
            return;
        }
        let cost = u16::try_from(hit_cost(self.level) * ship.hit_percent() / 100).unwrap_or(u16::MAX);
        ship.is_flying = ship.energy > 0;
        (ship.energy, ship.safe, ship.drained) =
            (ship.energy.saturating_sub(cost), SAFE_TICKS, DRAINED_TICKS);
        ship.daring = ship.daring * (5 + u16::from(ship.rank(Upgrade::Daring))) / 10;
        events.push(if ship.is_flying { Event::Hit { seat } } else { Event::Destroyed { seat } });
    }

    /// Scores and removes every enemy that has no health left, including those that their blasts destroy.
    pub(super) fn remove_destroyed(&mut self, events: &mut Vec<Event>) {
        while let Some(index) = self.enemies.iter().position(|enemy| enemy.health == 0) {
            let enemy = self.enemies.remove(index);
            self.reward_kill(&enemy, events);
            if let Some(blast) = breeds::blast(enemy.breed).or_else(|| self.detonator_blast(&enemy)) {
                self.blow_up(&enemy, blast, events);
            }
            if enemy.breed == Breed::Splitter {
                self.launch(&enemy, Breed::Mite, MITES_IN_A_SPLITTER);
            }
            let host =
                enemy.mount.and_then(|mount| self.enemies.iter_mut().find(|host| host.id == mount.host));
            if let Some(host) = host {
                host.parts = host.parts.saturating_sub(1);
                events.extend((host.parts == 0).then_some(Event::Exposed { enemy: host.id }));
            }
        }
    }

    fn reward_kill(&mut self, enemy: &EnemyState, events: &mut Vec<Event>) {
        // Kills are worth nothing in overtime, so that nobody gains by staying in an easy level.
        let worth = if self.is_overtime() { 0 } else { enemy.traits().points };
        let worth = if enemy.is_reinforcement { worth / 5 } else { worth };
        let ship = &mut self.ships[enemy.hit_by.index()];
        let tenths = 10 + u32::from(ship.rank(Upgrade::Daring));
        let (seat, points) = (ship.seat, worth * u32::from(ship.multiplier()) * tenths / 10);
        if !enemy.breed.is_ordnance() {
            ship.kills = ship.kills.saturating_add(1);
            if worth > 0 && enemy.is_within(ship.close_reach(), ship.pos) {
                ship.gain_energy(SIPHONED_ENERGY * u16::from(ship.rank(Upgrade::Siphon)));
            }
        }
        self.add_score(points);
        events.push(Event::Killed { seat, enemy: enemy.id, breed: enemy.breed, pos: enemy.pos, points });
    }

    fn detonator_blast(&self, enemy: &EnemyState) -> Option<Blast> {
        let rank = self.ships[enemy.hit_by.index()].rank(Upgrade::Detonator);
        let damage = (enemy.full_health / 2).max(1);
        (rank > 0).then(|| Blast { radius: 80 + 30 * i32::from(rank), damage, hits_ships: false })
    }

    fn blow_up(&mut self, source: &EnemyState, blast: Blast, events: &mut Vec<Event>) {
        let radius = px(blast.radius);
        events.push(Event::Blast { enemy: source.id, pos: source.pos, radius: Length(radius) });
        for enemy in
            self.enemies.iter_mut().filter(|enemy| blast.damage > 0 && enemy.is_within(radius, source.pos))
        {
            enemy.harm(blast.damage, source.hit_by, events);
        }
        for seat in Seat::all().take(self.ships.len()) {
            let offset = SPACE.offset(source.pos, self.ships[seat.index()].pos);
            if blast.hits_ships && offset.is_shorter_than(radius + RADIUS / 2) {
                self.hit_ship(seat, events);
            }
        }
    }
}
