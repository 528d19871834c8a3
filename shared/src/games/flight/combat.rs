//! What happens when things touch.

use super::{Breed, Enemy, Event, FULL_ENERGY, SPACE, Ship, Tactic, View, level::full_health};
use crate::math::px;

const SHIP_RADIUS: i32 = px(16);
const NODE_REACH: i32 = px(52);
pub(super) const HIT_COST: u16 = 300;
const NODE_ENERGY: u16 = 400;
const NODE_POINTS: u32 = 50;
const SAFE_TICKS: u8 = 30;
const DRAINED_BY_HIT: u8 = 180;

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
                *score = score.saturating_add(strike(enemy, &mut ships[seat.index()], *level, events));
                return false;
            }
        } else if let Some(ship) = ships.iter_mut().find(|ship| ship.is_flying && hits(ship.pos, SHIP_RADIUS))
        {
            hit(ship, events);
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
            enemy.break_off();
            hit(ship, events);
        }
    }
}

/// Gives the points that it earns.
fn strike(enemy: &mut Enemy, by: &mut Ship, level: u16, events: &mut Vec<Event>) -> u32 {
    enemy.health -= 1;
    let Enemy { id, breed, pos, .. } = *enemy;
    if enemy.health > 0 {
        if enemy.health == full_health(breed, level) / 2 {
            enemy.break_off();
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
        Breed::Hulk => 400,
    };
    by.kills = by.kills.saturating_add(1);
    events.push(Event::Killed { seat: by.seat, enemy: id, breed, pos, points });
    points
}

fn hit(ship: &mut Ship, events: &mut Vec<Event>) {
    if ship.safe > 0 || !ship.is_flying {
        return;
    }
    ship.is_flying = ship.energy > 0;
    (ship.energy, ship.safe, ship.drained) =
        (ship.energy.saturating_sub(HIT_COST), SAFE_TICKS, DRAINED_BY_HIT);
    events.push(if ship.is_flying {
        Event::Hit { seat: ship.seat }
    } else {
        Event::Destroyed { seat: ship.seat }
    });
}
