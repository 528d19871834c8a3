//! A run as bytes.
//!
//! The view's structs may gain fields for later revisions, so snapshots never encode them directly. Each
//! `Layout` struct lists the fields that this revision stores, and a new field is a compile error until it is
//! listed with `#[serde(skip)]`. Each `Saved` struct applies a layout to the items of a list.

use serde::{Deserialize, Serialize};

use super::level::{BREEDS, MOST_ENEMIES, full_health};
use crate::{
    Seat,
    codec::{self, Malformed},
    game::{Controls, LONGEST_RUN},
    games::flight::{
        Breed, Bullet, Enemy, FULL_ENERGY, Multiplier, Node, Power, Ship, Tactic, Upgrade, Upgrades, View,
        constants::SPACE, view::released_turn_rate,
    },
    math::{Angle, Vec2, px},
};

/// A run as snapshots store it.
#[derive(Serialize, Deserialize)]
struct FlightSnapshot {
    ticks: u32,
    level: u16,
    lull: u8,
    lost_for: u8,
    score: u32,
    ships: Vec<SavedShip>,
    enemies: Vec<SavedEnemy>,
    nodes: Vec<SavedNode>,
    bullets: Vec<SavedBullet>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ship")]
struct ShipLayout {
    seat: Seat,
    pos: Vec2,
    vel: Vec2,
    heading: Angle,
    controls: Controls,
    energy: u16,
    reload: u8,
    drained: u8,
    safe: u8,
    is_flying: bool,
    left_with: Option<u32>,
    kills: u16,
    nodes: u16,
    #[serde(skip, default = "released_turn_rate")]
    turn_rate: Angle,
    #[serde(skip)]
    power: Option<Power>,
    #[serde(skip)]
    multiplier: Option<Multiplier>,
    #[serde(skip)]
    upgrades: Upgrades,
    #[serde(skip)]
    offer: Option<[Upgrade; 3]>,
}

#[derive(Serialize, Deserialize)]
struct SavedShip(#[serde(with = "ShipLayout")] Ship);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Enemy")]
struct EnemyLayout {
    id: u8,
    breed: Breed,
    tactic: Tactic,
    timer: u16,
    pos: Vec2,
    vel: Vec2,
    health: u8,
    reload: u8,
    #[serde(skip)]
    full_health: u8,
    #[serde(skip)]
    heading: Option<Angle>,
    #[serde(skip)]
    host: Option<u8>,
    #[serde(skip)]
    is_shielded: bool,
    #[serde(skip)]
    is_cloaked: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedEnemy(#[serde(with = "EnemyLayout")] Enemy);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Node")]
struct NodeLayout {
    id: u8,
    pos: Vec2,
    #[serde(skip)]
    is_prize: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedNode(#[serde(with = "NodeLayout")] Node);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Bullet")]
struct BulletLayout {
    seat: Option<Seat>,
    pos: Vec2,
    vel: Vec2,
    life: u8,
}

#[derive(Serialize, Deserialize)]
struct SavedBullet(#[serde(with = "BulletLayout")] Bullet);

pub(super) fn encode(world: &View) -> Vec<u8> {
    codec::encode(&FlightSnapshot {
        ticks: world.ticks,
        level: world.level,
        lull: world.lull,
        lost_for: world.lost_for,
        score: world.score,
        ships: world.ships.iter().copied().map(SavedShip).collect(),
        enemies: world.enemies.iter().copied().map(SavedEnemy).collect(),
        nodes: world.nodes.iter().copied().map(SavedNode).collect(),
        bullets: world.bullets.iter().copied().map(SavedBullet).collect(),
    })
}

pub(super) fn decode(seats: u8, bytes: &[u8]) -> Result<View, Malformed> {
    let saved: FlightSnapshot = codec::decode(bytes)?;
    let restored = |enemy: Enemy| Enemy { full_health: full_health(enemy.breed, saved.level), ..enemy };
    let world = View {
        ticks: saved.ticks,
        level: saved.level,
        lull: saved.lull,
        lost_for: saved.lost_for,
        score: saved.score,
        ships: saved.ships.into_iter().map(|SavedShip(ship)| ship).collect(),
        enemies: saved.enemies.into_iter().map(|SavedEnemy(enemy)| restored(enemy)).collect(),
        nodes: saved.nodes.into_iter().map(|SavedNode(node)| node).collect(),
        bullets: saved.bullets.into_iter().map(|SavedBullet(bullet)| bullet).collect(),
        ..View::default()
    };
    is_valid(&world, seats).then_some(world).ok_or(Malformed::Invalid)
}

/// Whether a decoded state is safe to play on.
fn is_valid(world: &View, seats: u8) -> bool {
    let is_near = |pos, vel: Vec2| SPACE.contains(pos) && vel.fits(px(64));
    let is_valid_ship = |(seat, ship): (Seat, &Ship)| {
        ship.seat == seat && is_near(ship.pos, ship.vel) && ship.energy <= FULL_ENERGY
    };
    let is_valid_enemy = |enemy: &Enemy| {
        let is_known = BREEDS.contains(&enemy.breed)
            && matches!(enemy.tactic, Tactic::Patrol | Tactic::Hunt | Tactic::BreakOff);
        is_known && is_near(enemy.pos, enemy.vel) && enemy.health > 0
    };
    world.ticks <= LONGEST_RUN
        && (1..=1 + world.ticks / 100).contains(&world.level.into())
        && world.ships.len() == usize::from(seats)
        && world.enemies.len().max(world.nodes.len()) <= MOST_ENEMIES.into()
        && world.bullets.len() <= 256
        && Seat::all().zip(&world.ships).all(is_valid_ship)
        && world.enemies.iter().all(is_valid_enemy)
        && world.nodes.iter().all(|node| SPACE.contains(node.pos))
        && world
            .bullets
            .iter()
            .all(|shot| is_near(shot.pos, shot.vel) && shot.seat.is_none_or(|by| by.0 < seats))
}
