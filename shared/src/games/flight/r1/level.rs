//! The levels, which Sector 7G calls sectors and Hoshi calls waves: what each holds, and what clearing one
//! brings.

use super::mode::FlightMode;
use crate::{
    Rng, Seed,
    games::flight::{Breed, Enemy, Event, FULL_ENERGY, Node, Ship, Tactic, View, constants::SPACE},
    math::{Angle, Vec2, px},
};

pub(super) const MOST_ENEMIES: u8 = 24;
const POINTS_PER_LEVEL: u32 = 250;
/// The pause between one level and the next.
pub(super) const TICKS_BETWEEN_LEVELS: u8 = 150;
/// The breeds of a level's enemies, in order. Each level uses one more entry of this list.
pub(super) const BREEDS: [Breed; 7] =
    [Breed::Dart, Breed::Wing, Breed::Lancer, Breed::Hulk, Breed::Dart, Breed::Wing, Breed::Dart];

/// An enemy's health at the start of a level. It keeps rising, so that later levels keep getting harder.
pub(super) fn full_health(breed: Breed, level: u16) -> u8 {
    let at_first = match breed {
        Breed::Dart | Breed::Lancer => 2,
        Breed::Wing => 3,
        _ => 8,
    };
    (at_first + level / 5).min(u8::MAX.into()) as u8
}

/// An enemy at rest, on patrol.
pub(super) fn new_enemy(id: u8, breed: Breed, pos: Vec2, level: u16) -> Enemy {
    let health = full_health(breed, level);
    Enemy {
        id,
        breed,
        tactic: Tactic::Patrol,
        timer: 0,
        pos,
        vel: Vec2::ZERO,
        health,
        reload: 0,
        full_health: health,
        heading: None,
        host: None,
        is_shielded: false,
        is_cloaked: false,
    }
}

/// Starts the next level, placing its nodes and enemies round the first ship that is flying.
pub(super) fn begin<M: FlightMode>(world: &mut View, seed: Seed) {
    world.level += 1;
    let (level, centre) = (world.level, world.flying().next().map_or(SPACE.centre(), |ship| ship.pos));
    let mut rng = Rng::new(seed, &[level.into()]);
    let mut spot = |nearest, furthest| {
        SPACE.wrap(centre + Angle::random(&mut rng).vector(px(rng.between(nearest, furthest))))
    };

    let nodes = if M::NEEDS_NODES { 2 + level.min(6) } else { 2 };
    world.nodes = (0..nodes as u8)
        .map(|id| Node { id, pos: spot(300, if M::NEEDS_NODES { 1400 } else { 700 }), is_prize: false })
        .collect();
    let count = (2 + level + 2 * (world.ships.len() as u16 - 1)).min(MOST_ENEMIES.into()) as u8;
    let enemy = |id: u8| {
        let breed = BREEDS[usize::from(id) % BREEDS.len().min(usize::from(level) + 1)];
        Enemy { timer: M::PATROL_TICKS, reload: 10 * id, ..new_enemy(id, breed, spot(1000, 1700), level) }
    };
    world.enemies = (0..count).map(enemy).collect();
}

/// Scores a cleared level, and brings destroyed ships back beside one that is flying.
pub(super) fn clear(world: &mut View, events: &mut Vec<Event>) {
    let Some(&survivor) = world.flying().next() else { return };
    for ship in world.ships.iter_mut().filter(|ship| !ship.is_flying && ship.left_with.is_none()) {
        let pos = SPACE.wrap(survivor.pos + Angle::turns(ship.seat.0.into(), 4).vector(px(80)));
        *ship = Ship {
            pos,
            vel: survivor.vel,
            energy: FULL_ENERGY,
            is_flying: true,
            safe: TICKS_BETWEEN_LEVELS,
            ..*ship
        };
    }
    let points = POINTS_PER_LEVEL * u32::from(world.level);
    (world.score, world.lull) = (world.score.saturating_add(points), TICKS_BETWEEN_LEVELS);
    world.bullets.retain(|shot| shot.seat.is_some());
    events.push(Event::Cleared { level: world.level, points });
}
