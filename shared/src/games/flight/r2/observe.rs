//! The world as a view.

use super::{enemy::EnemyState, mission::Style, ship::ShipState, world::World};
use crate::games::flight::{Bullet, Enemy, Node, Ship, View};

impl World {
    /// All that both games show. The mission adds the rest.
    pub(super) fn view(&self, style: Style) -> View {
        let nodes =
            self.nodes.iter().map(|node| Node { id: node.id, pos: node.pos, is_prize: node.is_prize });
        let bullets = (self.bullets.iter()).map(|shot| Bullet {
            seat: shot.seat,
            pos: shot.pos,
            vel: shot.vel,
            life: shot.life,
        });
        View {
            ticks: self.ticks,
            level: self.level,
            lull: self.lull,
            lost_for: self.lost_for,
            score: self.score,
            ships: self.ships.iter().map(|state| ship(state, style)).collect(),
            enemies: self.enemies.iter().map(enemy).collect(),
            nodes: nodes.collect(),
            bullets: bullets.collect(),
            ticks_left: Some(self.ticks_left),
            terrain: self.terrain.clone(),
            ..View::default()
        }
    }
}

fn ship(ship: &ShipState, style: Style) -> Ship {
    Ship {
        seat: ship.seat,
        pos: ship.pos,
        vel: ship.vel,
        heading: ship.heading,
        controls: ship.controls,
        energy: ship.energy,
        reload: ship.reload,
        drained: ship.drained,
        safe: ship.safe,
        is_flying: ship.is_flying,
        left_with: ship.left_with,
        kills: ship.kills,
        nodes: ship.nodes,
        turn_rate: ship.turn_rate(style.turn_rate),
        power: ship.power,
        multiplier: None,
        upgrades: ship.upgrades,
        offer: ship.offer,
    }
}

fn enemy(enemy: &EnemyState) -> Enemy {
    Enemy {
        id: enemy.id,
        breed: enemy.breed,
        tactic: enemy.tactic,
        timer: enemy.timer,
        pos: enemy.pos,
        vel: enemy.vel,
        health: enemy.health,
        reload: enemy.reload,
        full_health: enemy.full_health,
        heading: Some(enemy.heading),
        host: enemy.mount.map(|mount| mount.host),
        is_shielded: enemy.is_shielded(),
        is_cloaked: enemy.is_cloaked(),
    }
}
