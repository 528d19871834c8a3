//! What happens when bullets, ships, enemies and nodes touch.

use super::{enemy::break_off, level::full_health};
use crate::{
    games::flight::{Breed, Enemy, Event, FULL_ENERGY, Ship, Tactic, View, constants::SPACE},
    math::px,
};

const SHIP_RADIUS: i32 = px(16);
/// A ship collects a node that is nearer than this.
const NODE_REACH: i32 = px(52);
/// The energy that a hit takes from a ship.
pub(super) const HIT_COST: u16 = 300;
const NODE_ENERGY: u16 = 400;
const NODE_POINTS: u32 = 50;
/// For how long a ship that was hit cannot be hit again.
const SAFE_TICKS: u8 = 30;
/// For how long a ship that was hit does not recharge.
const RECHARGE_DELAY_AFTER_HIT: u8 = 180;

/// Moves the bullets, and applies every collision of this tick.
pub(super) fn resolve(world: &mut View, events: &mut Vec<Event>) {
    let View { ships, enemies, nodes, bullets, score, level, .. } = world;
    bullets.retain_mut(|shot| {
        let hits = |pos, radius: i32| {
            SPACE.are_near(shot.pos, pos, radius + shot.vel.longer_axis())
                && SPACE.sweep(shot.pos, shot.vel, pos, radius).is_some()
        };
        if let Some(seat) = shot.seat {
            if let Some(enemy) =
                enemies.iter_mut().find(|enemy| enemy.health > 0 && hits(enemy.pos, enemy.breed.radius().0))
            {
                *score = score.saturating_add(hit_enemy(enemy, &mut ships[seat.index()], *level, events));
                return false;
            }
        } else if let Some(ship) = ships.iter_mut().find(|ship| ship.is_flying && hits(ship.pos, SHIP_RADIUS))
        {
            hit_ship(ship, events);
            return false;
        }
        (shot.pos, shot.life) = (SPACE.wrap(shot.pos + shot.vel), shot.life.saturating_sub(1));
        shot.life > 0
    });
    enemies.retain(|enemy| enemy.health > 0);

    for ship in ships.iter_mut().filter(|ship| ship.is_flying) {
        let own = ship.pos;
        let touches = |pos, reach| SPACE.offset(own, pos).is_shorter_than(reach);
        for node in nodes.extract_if(.., |node| touches(node.pos, NODE_REACH)) {
            (ship.energy, ship.nodes) =
                (FULL_ENERGY.min(ship.energy + NODE_ENERGY), ship.nodes.saturating_add(1));
            *score = score.saturating_add(NODE_POINTS);
            events.push(Event::Collected { seat: ship.seat, node: node.id, points: NODE_POINTS });
        }
        let rams = |enemy: &&mut Enemy| {
            enemy.tactic != Tactic::BreakOff && touches(enemy.pos, SHIP_RADIUS + enemy.breed.radius().0)
        };
        for enemy in enemies.iter_mut().filter(rams) {
            break_off(enemy);
            hit_ship(ship, events);
        }
    }
}

/// Applies a bullet's hit on an enemy, and returns the points that it earns.
fn hit_enemy(enemy: &mut Enemy, by: &mut Ship, level: u16, events: &mut Vec<Event>) -> u32 {
    enemy.health -= 1;
    let Enemy { id, breed, pos, .. } = *enemy;
    if enemy.health > 0 {
        if enemy.health == full_health(breed, level) / 2 {
            break_off(enemy);
        } else if enemy.tactic == Tactic::Patrol {
            enemy.timer = 0;
        }
        events.push(Event::Struck { enemy: id, pos });
        return 0;
    }
    let points = match breed {
        Breed::Dart => 100,
        Breed::Wing => 150,
        Breed::Lancer => 200,
        _ => 400,
    };
    by.kills = by.kills.saturating_add(1);
    events.push(Event::Killed { seat: by.seat, enemy: id, breed, pos, points });
    points
}

/// Takes energy from a ship that was hit, or destroys it if it has none.
fn hit_ship(ship: &mut Ship, events: &mut Vec<Event>) {
    if ship.safe > 0 || !ship.is_flying {
        return;
    }
    ship.is_flying = ship.energy > 0;
    (ship.energy, ship.safe, ship.drained) =
        (ship.energy.saturating_sub(HIT_COST), SAFE_TICKS, RECHARGE_DELAY_AFTER_HIT);
    events.push(if ship.is_flying {
        Event::Hit { seat: ship.seat }
    } else {
        Event::Destroyed { seat: ship.seat }
    });
}
