//! What happens when shots, ships, enemies and rocks touch.

use super::{
    breeds::{self, Attack},
    enemy::EnemyState,
    ship::{RADIUS, is_ramming},
    world::{BulletState, World},
};
use crate::{
    Seat,
    games::flight::{BEAM_LENGTH, Event, Tactic, TerrainKind, constants::SPACE},
    math::{Vec2, px},
};

/// A ship's shot is this wide on each side, which forgives a near miss.
const SHOT_RADIUS: i32 = px(6);
const BEAM_RADIUS: i32 = px(5);
const BLADE_RADIUS: i32 = px(14);
/// Blades cut an enemy once in this many ticks.
const BLADE_TICKS: u32 = 8;
const RAM_DAMAGE: u8 = 6;
const BREAK_OFF_TICKS: u16 = 50;

impl World {
    /// Moves the shots, and applies every collision of this tick.
    pub(super) fn collide(&mut self, events: &mut Vec<Event>) {
        let mut bullets = std::mem::take(&mut self.bullets);
        bullets.retain_mut(|shot| !self.stops(shot, events) && shot.advance());
        self.bullets = bullets;
        for seat in Seat::all().take(self.ships.len()) {
            if self.ships[seat.index()].is_flying {
                self.cut_with_blades(seat, events);
                self.touch_enemies(seat, events);
            }
        }
        for rock in self.terrain.iter().filter(|terrain| terrain.kind == TerrainKind::Rock) {
            for ship in self.ships.iter_mut().filter(|ship| ship.is_flying) {
                bounce(&mut ship.pos, &mut ship.vel, rock.pos, rock.radius.0 + RADIUS);
            }
            for enemy in
                self.enemies.iter_mut().filter(|enemy| enemy.mount.is_none() && enemy.vel != Vec2::ZERO)
            {
                let reach = rock.radius.0 + enemy.radius();
                bounce(&mut enemy.pos, &mut enemy.vel, rock.pos, reach);
            }
        }
    }

    /// Applies what a shot meets in this tick, and says whether that is the end of it.
    fn stops(&mut self, shot: &mut BulletState, events: &mut Vec<Event>) -> bool {
        let meets = |pos, radius: i32| {
            let is_near = SPACE.are_near(shot.pos, pos, radius + shot.vel.longer_axis());
            is_near.then(|| SPACE.sweep(shot.pos, shot.vel, pos, radius)).flatten()
        };
        let mut rocks = self.terrain.iter().filter(|terrain| terrain.kind == TerrainKind::Rock);
        if rocks.any(|rock| meets(rock.pos, rock.radius.0).is_some()) {
            return true;
        }
        let Some(seat) = shot.seat else {
            let hit = self.flying().find(|ship| meets(ship.pos, RADIUS).is_some()).map(|ship| ship.seat);
            return hit.inspect(|&seat| self.hit_ship(seat, events)).is_some();
        };
        let targets = self.enemies.iter().enumerate();
        let met = targets
            .filter(|(_, enemy)| enemy.is_present() && shot.inside != Some(enemy.id))
            .filter_map(|(index, enemy)| Some((meets(enemy.pos, enemy.radius() + SHOT_RADIUS)?, index)));
        let Some((moment, index)) = met.min() else { return false };
        let (enemy, pos) = (self.enemies[index], SPACE.wrap(shot.pos + moment.of(shot.vel)));
        let is_piercing = shot.pierces > 0 || shot.inside.is_some();
        if enemy.blocks(pos) && (!is_piercing || enemy.parts > 0) {
            self.enemies[index].alert();
            events.push(Event::Blocked { enemy: enemy.id, pos });
            return true;
        }
        self.enemies[index].harm(shot.damage, seat, events);
        let Some(pierces) = shot.pierces.checked_sub(1) else { return true };
        (shot.pierces, shot.inside) = (pierces, Some(enemy.id));
        false
    }

    fn cut_with_blades(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let ship = self.ships[seat.index()];
        for blade in ship.upgrades.blades(self.ticks).map(|offset| SPACE.wrap(ship.pos + offset)) {
            self.bullets.retain(|shot| shot.seat.is_some() || !SPACE.are_near(shot.pos, blade, BLADE_RADIUS));
            if self.ticks.is_multiple_of(BLADE_TICKS) {
                let cut = self.enemies.iter_mut().filter(|enemy| enemy.is_within(BLADE_RADIUS, blade));
                cut.for_each(|enemy| enemy.harm(1, seat, events));
            }
        }
    }

    fn touch_enemies(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let (ship, mut is_hit) = (&mut self.ships[seat.index()], false);
        for enemy in self.enemies.iter_mut().filter(|enemy| enemy.is_present()) {
            is_hit |= is_in_beam(enemy, ship.pos);
            if !enemy.is_within(RADIUS, ship.pos) {
                continue;
            }
            if enemy.mount.is_some() || breeds::is_host(enemy.breed) {
                bounce(&mut ship.pos, &mut ship.vel, enemy.pos, enemy.radius() + RADIUS);
            } else if enemy.tactic != Tactic::BreakOff {
                let is_rammed = is_ramming(ship.power, ship.vel) && !enemy.breed.is_ordnance();
                is_hit |= !is_rammed;
                if is_rammed || enemy.breed.is_ordnance() {
                    enemy.harm(RAM_DAMAGE, seat, events);
                }
                // This comes last, because an enemy that began to retreat instead would be rammed again.
                enemy.switch_to(Tactic::BreakOff, BREAK_OFF_TICKS);
            }
        }
        if is_hit {
            self.hit_ship(seat, events);
        }
    }
}

fn is_in_beam(enemy: &EnemyState, ship: Vec2) -> bool {
    enemy.tactic == Tactic::Attack
        && enemy.traits().weapon.attack == Attack::Beam
        && SPACE.sweep(enemy.pos, enemy.heading.vector(BEAM_LENGTH.0), ship, RADIUS + BEAM_RADIUS).is_some()
}

/// Moves something that is within `reach` of `centre` back out, and turns it away at half its speed.
fn bounce(pos: &mut Vec2, vel: &mut Vec2, centre: Vec2, reach: i32) {
    let outwards = SPACE.offset(centre, *pos) + Vec2::new(0, 1);
    if outwards.is_shorter_than(reach) {
        *pos = SPACE.wrap(centre + outwards.with_length(reach));
        *vel -= outwards.with_length(vel.along(outwards).min(0) * 3 / 2);
    }
}
