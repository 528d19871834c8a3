//! The layout of a sector, which follows from the seed and the sector's number alone.
//!
//! A sector is a curved route of *sites* that ends at a gate. Each site holds a node. One more site lies off the
//! route, with the prize.

use super::{enemy::EnemyState, world::World};
use crate::{
    Rng, Seed,
    games::flight::{
        Breed, Terrain, TerrainKind,
        constants::{NORTH, SPACE},
    },
    math::{Angle, Length, Vec2, px},
};

/// The breed that each sector brings in. Darts and turrets are there from the start.
pub(super) const NEW_BREEDS: [Breed; 10] = [
    Breed::Station,
    Breed::Mine,
    Breed::Wing,
    Breed::Scout,
    Breed::Launcher,
    Breed::Phantom,
    Breed::Lancer,
    Breed::Emitter,
    Breed::Warden,
    Breed::Hulk,
];
const FIRST_WITH_NEBULAE: u16 = 3;
const NEBULA_RADIUS: i32 = px(380);
/// No rock comes this near to the middle of a site, the start or the gate.
const CLEARING: i32 = px(250);

// The random streams of a sector.
const LAYOUT: u64 = 0;
const GARRISON: u64 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SiteKind {
    /// The node is inside a station.
    Station,
    /// The node is in the middle of two rings of mines.
    Minefield,
    /// The node is somewhere in a nebula.
    Nebula,
    /// The node is in the open, with more guards.
    Camp,
}

#[derive(Debug, Clone, Copy)]
struct Site {
    kind: SiteKind,
    pos: Vec2,
    /// Where a patrol waits, which is usually on the way here.
    picket: Vec2,
}

pub(super) struct Sector {
    seed: Seed,
    level: u16,
    /// The sites of the route, in order, and then the one with the prize.
    sites: Vec<Site>,
    pub(super) gate: Vec2,
    pub(super) terrain: Vec<Terrain>,
}

impl Sector {
    pub(super) fn new(seed: Seed, level: u16) -> Self {
        let mut rng = Rng::new(seed, &[level.into(), LAYOUT]);
        let (bend, mut heading, mut from) = (rng.pick(&[-1, 1]), NORTH, SPACE.centre());
        let (mut kinds, mut sites) = (site_kinds(level, &mut rng).into_iter().cycle(), Vec::new());
        let mut site = |from: Vec2, way: Vec2| {
            let kind = kinds.next().unwrap_or(SiteKind::Camp);
            Site { kind, pos: SPACE.wrap(from + way), picket: SPACE.wrap(from + way.scaled(2, 3)) }
        };
        // The first site is dead ahead, so that a new player flies straight into the game.
        for length in std::iter::once(560).chain((1..nodes_needed(level)).map(|_| 700)) {
            let next = site(from, heading.vector(px(length + rng.between(-30, 30))));
            (from, heading) = (next.pos, heading + Angle::degrees(bend * rng.between(15, 60)));
            sites.push(next);
        }
        // Its patrol waits beyond it, so that nothing sees a ship that has yet to move.
        sites[0].picket = SPACE.wrap(sites[0].pos + NORTH.vector(px(260)));
        // The prize is on the outside of the last bend, so that a player must choose between it and the gate.
        sites.push(site(from, (heading - Angle::degrees(bend * 100)).vector(px(680))));
        let gate = SPACE.wrap(from + heading.vector(px(1100)));
        let terrain = terrain(&sites, gate, &mut rng);
        Self { seed, level, sites, gate, terrain }
    }

    /// Adds the sector's nodes and enemies to the world.
    pub(super) fn fill(&self, world: &mut World) {
        let mut rng = Rng::new(self.seed, &[self.level.into(), GARRISON]);
        for (nth, site) in self.sites.iter().enumerate() {
            let is_prize = nth + 1 == self.sites.len();
            let hidden = if site.kind == SiteKind::Nebula { px(170) } else { 0 };
            world.drop_node(site.pos + Angle::random(&mut rng).vector(hidden), is_prize);
            match site.kind {
                SiteKind::Station => {
                    let station = EnemyState::new(Breed::Station, site.pos).patrolling();
                    let parts = station_parts(self.level, is_prize, &mut rng);
                    world.spawn_host(EnemyState { heading: Angle::random(&mut rng), ..station }, &parts);
                }
                SiteKind::Minefield => lay_mines(world, site.pos, &mut rng),
                SiteKind::Nebula | SiteKind::Camp => {}
            }
            let guards = match site.kind {
                SiteKind::Nebula if has(self.level, Breed::Phantom) => Breed::Phantom,
                _ => pick_flier(self.level, &mut rng),
            };
            let squads = u32::from(site.kind != SiteKind::Station) + u32::from(is_prize);
            patrol(world, guards, squads * squad_size(guards, self.level), site.pos);
            let picket = match new_breed(self.level) {
                Some(newcomer) if newcomer == Breed::Scout || (flies(newcomer) && nth % 2 == 0) => newcomer,
                _ if has(self.level, Breed::Scout) && rng.chance(30) => Breed::Scout,
                _ => pick_flier(self.level, &mut rng),
            };
            patrol(world, picket, squad_size(picket, self.level).div_ceil(2), site.picket);
        }
    }
}

/// How many nodes open a sector's gate.
pub(super) fn nodes_needed(level: u16) -> u8 {
    2 + u8::from(level >= 2) + u8::from(level >= 12)
}

pub(super) fn new_breed(level: u16) -> Option<Breed> {
    NEW_BREEDS.get(usize::from(level) - 1).copied()
}

fn has(level: u16, breed: Breed) -> bool {
    NEW_BREEDS.iter().take(level.into()).any(|&known| known == breed)
}

/// Whether it can be a guard or a hunter.
fn flies(breed: Breed) -> bool {
    matches!(breed, Breed::Wing | Breed::Phantom | Breed::Lancer | Breed::Warden | Breed::Hulk)
}

pub(super) fn pick_flier(level: u16, rng: &mut Rng) -> Breed {
    let known = NEW_BREEDS.into_iter().take(level.into()).filter(|&breed| flies(breed));
    rng.pick(&known.chain([Breed::Dart; 2]).collect::<Vec<_>>())
}

pub(super) fn squad_size(breed: Breed, level: u16) -> u32 {
    match breed {
        Breed::Scout | Breed::Hulk => 1,
        Breed::Warden => 1 + u32::from(level / 12).min(2),
        _ => 2 + u32::from(level / 10).min(2),
    }
}

/// The kinds of a sector's sites, in order. What is new in the sector comes first.
fn site_kinds(level: u16, rng: &mut Rng) -> Vec<SiteKind> {
    let mut kinds = vec![SiteKind::Station, SiteKind::Camp];
    kinds.extend(has(level, Breed::Mine).then_some(SiteKind::Minefield));
    kinds.extend((level >= FIRST_WITH_NEBULAE).then_some(SiteKind::Nebula));
    kinds.push(SiteKind::Station);
    rng.shuffle(&mut kinds);
    let first = match new_breed(level) {
        Some(Breed::Station | Breed::Launcher | Breed::Emitter) => SiteKind::Station,
        Some(Breed::Mine) => SiteKind::Minefield,
        Some(Breed::Wing | Breed::Phantom) => SiteKind::Nebula,
        _ => kinds[0],
    };
    let at = kinds.iter().position(|&kind| kind == first).unwrap_or(0);
    kinds.swap(0, at);
    kinds
}

fn terrain(sites: &[Site], gate: Vec2, rng: &mut Rng) -> Vec<Terrain> {
    let nebulae = sites.iter().filter(|site| site.kind == SiteKind::Nebula);
    let mut terrain: Vec<_> = nebulae
        .map(|site| Terrain { kind: TerrainKind::Nebula, pos: site.pos, radius: Length(NEBULA_RADIUS) })
        .collect();
    let clearings: Vec<_> = sites.iter().map(|site| site.pos).chain([gate, SPACE.centre()]).collect();
    for &near in clearings.iter().cycle().take(6 * clearings.len()) {
        let pos = SPACE.wrap(near + Angle::random(rng).vector(px(rng.between(330, 620))));
        let radius = px(rng.between(36, 84));
        let is_within = |other, reach| SPACE.offset(pos, other).is_shorter_than(reach + radius);
        // A ship can always fly between two rocks.
        let crowds = |other: &Terrain| {
            other.kind == TerrainKind::Rock && is_within(other.pos, other.radius.0 + px(130))
        };
        if !clearings.iter().any(|&clearing| is_within(clearing, CLEARING)) && !terrain.iter().any(crowds) {
            terrain.push(Terrain { kind: TerrainKind::Rock, pos, radius: Length(radius) });
        }
    }
    terrain
}

fn station_parts(level: u16, is_prize: bool, rng: &mut Rng) -> Vec<Breed> {
    let count = (2 + usize::from(level + 1) / 3 + usize::from(is_prize)).min(6);
    let special: Vec<_> =
        [Breed::Launcher, Breed::Emitter].into_iter().filter(|&breed| has(level, breed)).collect();
    let mut part = |nth: usize| match new_breed(level) {
        _ if nth.is_multiple_of(2) || special.is_empty() => Breed::Turret,
        Some(newcomer) if special.contains(&newcomer) => newcomer,
        _ => rng.pick(&special),
    };
    (0..count).map(&mut part).collect()
}

/// The mines of a ring are near enough for one blast to set off a few more, but seldom all.
fn lay_mines(world: &mut World, centre: Vec2, rng: &mut Rng) {
    for (count, radius) in [(3, 95), (8, 235)] {
        let first = Angle::random(rng);
        for nth in 0..count {
            let way = first + Angle::turns(nth, count) + Angle::degrees(rng.between(-9, 9));
            let pos = centre + way.vector(px(radius + rng.between(-15, 15)));
            world.spawn(EnemyState::new(Breed::Mine, pos).patrolling());
        }
    }
}

fn patrol(world: &mut World, breed: Breed, count: u32, post: Vec2) {
    let (count, squad) = (world.for_team(count) as i32, world.enemies.len() as u8);
    for nth in 0..count {
        let guard = EnemyState::new(breed, post + Angle::turns(nth, count).vector(px(130))).patrolling();
        world.spawn(EnemyState { post, squad, ..guard });
    }
}
