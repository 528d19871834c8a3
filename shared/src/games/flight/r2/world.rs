//! The state that both games share, and the ways of adding to it.

use serde::{Deserialize, Serialize};

use super::{
    breeds,
    enemy::{EnemyState, Mount},
    ship::{MOST_DARING, ShipState},
};
use crate::{
    Seat, TICKS_PER_SECOND,
    game::LONGEST_RUN,
    games::flight::{Breed, Event, FULL_ENERGY, Tactic, Terrain, Upgrade, constants::SPACE},
    math::{Angle, Vec2, px},
};

/// No enemy is added beyond this many, which bounds the cost of a tick.
pub(super) const MOST_ENEMIES: usize = 120;
/// No shot is added beyond this many.
pub(super) const MOST_BULLETS: usize = 400;
pub(super) const MOST_NODES: usize = 8;
/// A ship takes a node that is nearer than this. It is less than a station's radius, so a station guards its own.
const NODE_REACH: i32 = px(62);
const ARRIVAL_DISTANCE: i32 = px(310);

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct World {
    pub(super) ticks: u32,
    pub(super) level: u16,
    /// The ticks until the next level, once this one is cleared.
    pub(super) lull: u8,
    /// The ticks since the last ship was destroyed.
    pub(super) lost_for: u8,
    /// The ticks until overtime.
    pub(super) ticks_left: u16,
    pub(super) score: u32,
    /// How tough this level's enemies are, as a percentage of their health in the table of breeds.
    pub(super) health_percent: u16,
    last_id: u8,
    pub(super) ships: Vec<ShipState>,
    /// A host always comes before its parts.
    pub(super) enemies: Vec<EnemyState>,
    pub(super) nodes: Vec<NodeState>,
    pub(super) bullets: Vec<BulletState>,
    /// Snapshots leave this out, because it follows from the seed.
    #[serde(skip)]
    pub(super) terrain: Vec<Terrain>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct NodeState {
    pub(super) id: u8,
    pub(super) pos: Vec2,
    pub(super) is_prize: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct BulletState {
    /// The seat that fired it, or `None` if an enemy did.
    pub(super) seat: Option<Seat>,
    pub(super) pos: Vec2,
    pub(super) vel: Vec2,
    pub(super) life: u8,
    /// The health that it takes from an enemy.
    pub(super) damage: u8,
    /// How many more enemies it can pass through.
    pub(super) pierces: u8,
    /// The enemy that it is passing through, and must not hit again.
    pub(super) inside: Option<u8>,
}

impl BulletState {
    pub(super) fn new(seat: Option<Seat>, pos: Vec2, vel: Vec2, life: u8) -> Self {
        Self { seat, pos: SPACE.wrap(pos), vel, life, damage: 1, pierces: 0, inside: None }
    }

    /// Moves the shot for one tick, and says whether it flies on.
    pub(super) fn advance(&mut self) -> bool {
        (self.pos, self.life) = (SPACE.wrap(self.pos + self.vel), self.life.saturating_sub(1));
        self.life > 0
    }
}

impl World {
    pub(super) fn new(ships: Vec<ShipState>) -> Self {
        Self { ships, ..Self::default() }
    }

    pub(super) fn flying(&self) -> impl Iterator<Item = &ShipState> {
        self.ships.iter().filter(|ship| ship.is_flying)
    }

    /// The ship that is nearest to a point, and the offset to it.
    pub(super) fn nearest_ship(&self, point: Vec2) -> Option<(&ShipState, Vec2)> {
        let offsets = self.flying().map(|ship| (ship, SPACE.offset(point, ship.pos)));
        offsets.min_by_key(|(_, offset)| offset.length_squared())
    }

    pub(super) fn is_in_nebula(&self, point: Vec2) -> bool {
        self.terrain.iter().any(|terrain| terrain.hides(point))
    }

    pub(super) fn is_overtime(&self) -> bool {
        self.ticks_left == 0 && self.lull == 0
    }

    pub(super) fn add_score(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
    }

    /// An amount that is meant for one ship, made larger by half for each further seat.
    pub(super) fn for_team(&self, amount: u32) -> u32 {
        amount * (self.ships.len() as u32 + 1) / 2
    }

    pub(super) fn fire(&mut self, bullet: BulletState) {
        if self.bullets.len() < MOST_BULLETS {
            self.bullets.push(bullet);
        }
    }

    /// Adds an enemy with this level's health and an id of its own, unless space is full.
    pub(super) fn spawn(&mut self, enemy: EnemyState) {
        if self.enemies.len() >= MOST_ENEMIES {
            return;
        }
        self.last_id = self.last_id.wrapping_add(1);
        while self.enemies.iter().any(|other| other.id == self.last_id) {
            self.last_id = self.last_id.wrapping_add(1);
        }
        let (id, traits) = (self.last_id, enemy.traits());
        let mut health = u32::from(traits.health);
        if !enemy.breed.is_ordnance() {
            health = health * u32::from(self.health_percent) / 100;
        }
        if enemy.mount.is_some() || breeds::is_host(enemy.breed) {
            health = self.for_team(health);
        }
        let health = health.clamp(1, u8::MAX.into()) as u8;
        // Each starts at its own point in its reload, so that a squad does not fire as one.
        let reload = traits.weapon.reload;
        let reload = if enemy.breed.is_ordnance() { reload } else { id.wrapping_mul(37) % (reload / 2 + 1) };
        self.enemies.push(EnemyState { id, health, full_health: health, reload, ..enemy });
    }

    /// Adds a station or a mothership with its parts evenly round it, unless space has no room for them all.
    pub(super) fn spawn_host(&mut self, host: EnemyState, parts: &[Breed]) {
        if self.enemies.len() + parts.len() >= MOST_ENEMIES {
            return;
        }
        self.spawn(EnemyState { parts: parts.len() as u8, ..host });
        let id = self.last_id;
        for (nth, &breed) in (0..).zip(parts) {
            let mount = Mount { host: id, angle: Angle::turns(nth, parts.len() as i32) };
            let mut part =
                EnemyState { breed, mount: Some(mount), heading: host.heading + mount.angle, ..host };
            part.follow(&host, mount);
            self.spawn(EnemyState { vel: Vec2::ZERO, ..part });
        }
    }

    /// Has a squad arrive side by side, on the screen of `ship` and at this bearing from where it is about to be.
    pub(super) fn send_squad(&mut self, breed: Breed, count: u32, ship: &ShipState, bearing: Angle) {
        let (centre, squad) = (ship.pos + ship.vel * 40, self.last_id);
        let apart = Angle::of(Vec2::new(ARRIVAL_DISTANCE, breed.radius().0 + px(12)));
        for nth in 0..count as i32 {
            let way = bearing + apart.times(2 * nth + 1 - count as i32);
            let enemy = EnemyState::new(breed, centre + way.vector(ARRIVAL_DISTANCE)).arriving();
            self.spawn(EnemyState { squad, heading: way + Angle::HALF, ..enemy });
        }
    }

    /// Removes a node that a ship has reached, and returns it with that ship's seat.
    pub(super) fn take_node(&mut self) -> Option<(Seat, NodeState)> {
        let (seat, index) = self.flying().find_map(|ship| {
            let is_reached = |node: &NodeState| SPACE.offset(ship.pos, node.pos).is_shorter_than(NODE_REACH);
            Some((ship.seat, self.nodes.iter().position(is_reached)?))
        })?;
        let ship = &mut self.ships[seat.index()];
        ship.nodes = ship.nodes.saturating_add(1);
        Some((seat, self.nodes.remove(index)))
    }

    /// Adds a node, unless there are too many.
    pub(super) fn drop_node(&mut self, pos: Vec2, is_prize: bool) {
        let free = (0..MOST_NODES as u8).find(|&id| self.nodes.iter().all(|node| node.id != id));
        self.nodes.extend(free.map(|id| NodeState { id, pos: SPACE.wrap(pos), is_prize }));
    }

    /// Scores a cleared level, and brings destroyed ships back beside one that is flying.
    pub(super) fn clear_level(&mut self, lull: u8, points_per_second: u32, events: &mut Vec<Event>) {
        let Some(&survivor) = self.flying().next() else { return };
        for ship in self.ships.iter_mut().filter(|ship| !ship.is_flying && ship.left_with.is_none()) {
            let pos = SPACE.wrap(survivor.pos + Angle::turns(ship.seat.0.into(), 4).vector(px(80)));
            *ship = ShipState { pos, vel: survivor.vel, energy: FULL_ENERGY / 2, is_flying: true, ..*ship };
        }
        // The first levels give more, so that a new player gets to see the next few.
        let energy = 100 * 5_u16.saturating_sub(self.level).max(1);
        self.ships.iter_mut().for_each(|ship| ship.gain_energy(energy));
        let seconds_left = u32::from(self.ticks_left) / TICKS_PER_SECOND;
        let points = 400 + 100 * u32::from(self.level) + points_per_second * seconds_left;
        self.add_score(points);
        self.lull = lull;
        self.enemies.clear();
        self.bullets.retain(|shot| shot.seat.is_some());
        events.push(Event::Cleared { level: self.level, points });
    }

    /// Whether a decoded state is safe to play on.
    pub(super) fn is_valid(&self, seats: u8) -> bool {
        let is_near = |pos, vel: Vec2| SPACE.contains(pos) && vel.fits(px(64));
        let is_valid_ship = |(seat, ship): (Seat, &ShipState)| {
            ship.seat == seat
                && is_near(ship.pos, ship.vel)
                && ship.energy <= FULL_ENERGY
                && ship.daring <= MOST_DARING
                && Upgrade::ALL.into_iter().all(|upgrade| ship.rank(upgrade) <= Upgrade::TOP_RANK)
        };
        let is_valid_enemy = |enemy: &EnemyState| {
            is_near(enemy.pos, enemy.vel)
                && SPACE.contains(enemy.post)
                && (1..=enemy.full_health).contains(&enemy.health)
                && enemy.hit_by.0 < seats
        };
        self.ticks <= LONGEST_RUN
            && (1..=1 + self.ticks / 30).contains(&self.level.into())
            && self.ships.len() == usize::from(seats)
            && self.enemies.len() <= MOST_ENEMIES
            && self.nodes.len() <= MOST_NODES
            && self.bullets.len() <= MOST_BULLETS
            && Seat::all().zip(&self.ships).all(is_valid_ship)
            && self.enemies.iter().all(is_valid_enemy)
            && self.nodes.iter().all(|node| SPACE.contains(node.pos))
            && (self.bullets.iter())
                .all(|shot| is_near(shot.pos, shot.vel) && shot.seat.is_none_or(|by| by.0 < seats))
    }

    /// The enemies that are after a ship, leaving out fixed ones and ordnance.
    pub(super) fn hunters(&self) -> impl Iterator<Item = &EnemyState> {
        let is_hunter = |enemy: &&EnemyState| {
            enemy.tactic != Tactic::Patrol && enemy.traits().speed > 0 && !enemy.breed.is_ordnance()
        };
        self.enemies.iter().filter(is_hunter)
    }
}
