//! The patterns in which enemies come. They follow from the seed alone, so a daily run is the same for everyone.

use seedcade_shared::{
    Rng, Seed,
    math::{Angle, Vec2, px},
};

use crate::{CENTRE, Enemy, Kind, SIDE, WARP_TICKS};

pub const WAVES: u32 = 10;
/// A wave begins with a rest, and then its groups come one after another.
const REST_TICKS: u32 = 120;
const TICKS_BETWEEN_GROUPS: u32 = 150;
/// Each wave can use one more of these, until it has them all.
const PATTERNS: [fn(&mut Rng, i32) -> Vec<Enemy>; 6] = [corners, wall, nests, ring, turrets, spiral];

/// The tick of a wave at which its last group comes.
pub(crate) fn last_arrival(wave: u32) -> u32 {
    REST_TICKS + TICKS_BETWEEN_GROUPS * (2 + wave / 2)
}

/// The enemies that come at this tick of a wave.
pub(crate) fn arrivals(seed: Seed, wave: u32, tick: u32, ships: usize) -> Vec<Enemy> {
    if !(REST_TICKS..=last_arrival(wave)).contains(&tick)
        || !(tick - REST_TICKS).is_multiple_of(TICKS_BETWEEN_GROUPS)
    {
        return Vec::new();
    }
    let mut rng = Rng::new(seed, &[wave.into(), tick.into()]);
    let known = &PATTERNS[..PATTERNS.len().min(wave as usize + 1)];
    // A wave opens with its new pattern, so that players meet it alone.
    let pattern = if tick == REST_TICKS { PATTERNS.get(wave as usize).copied() } else { None };
    let size = (4 + wave as i32 * 3 / 2) * (ships as i32 + 1) / 2;
    pattern.unwrap_or_else(|| rng.pick(known))(&mut rng, size + 2)
}

fn corners(rng: &mut Rng, size: i32) -> Vec<Enemy> {
    let first = rng.between(0, 3);
    let drone = |nth: i32| {
        let outward = Angle::turns(2 * (first + 2 * nth) + 1, 8);
        let at = CENTRE + outward.vector(px(430)) + Angle::random(rng).vector(px(45));
        Enemy::new(Kind::Drone, at, outward + Angle::degrees(180), WARP_TICKS + 4 * nth as u32)
    };
    (0..size + 2).map(drone).collect()
}

/// A row of darts sweeps the arena from one side.
fn wall(rng: &mut Rng, size: i32) -> Vec<Enemy> {
    let heading = Angle::turns(rng.between(0, 3), 4);
    let place = |nth| Vec2::new(px(-SIDE / 2), px(SIDE) * (2 * nth + 1) / (2 * size) - px(SIDE / 2));
    (0..size)
        .map(|nth| Enemy::new(Kind::Dart, CENTRE + heading.rotate(place(nth)), heading, WARP_TICKS))
        .collect()
}

fn nests(rng: &mut Rng, size: i32) -> Vec<Enemy> {
    circle(rng, Kind::Nest, size / 4, px(320), 0)
}

fn ring(rng: &mut Rng, size: i32) -> Vec<Enemy> {
    circle(rng, Kind::Drone, size * 3 / 2, px(330), 0)
}

fn turrets(rng: &mut Rng, size: i32) -> Vec<Enemy> {
    circle(rng, Kind::Turret, size / 4, px(340), 0)
}

fn spiral(rng: &mut Rng, size: i32) -> Vec<Enemy> {
    circle(rng, Kind::Dart, size + 4, px(300), 5)
}

/// Enemies round the centre that face it. Each comes `stagger` ticks after the last.
fn circle(rng: &mut Rng, kind: Kind, count: i32, radius: i32, stagger: u32) -> Vec<Enemy> {
    let first = Angle::random(rng);
    let enemy = |nth: i32| {
        let inward = first + Angle::turns(nth, count);
        Enemy::new(kind, CENTRE - inward.vector(radius), inward, WARP_TICKS + stagger * nth as u32)
    };
    (0..count).map(enemy).collect()
}
