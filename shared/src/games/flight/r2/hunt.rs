//! Hoshi: shoot down each wave, as close to it as you dare, and then pick an upgrade.

use serde::{Deserialize, Serialize};

use super::{
    breeds,
    enemy::EnemyState,
    mission::{Mission, Style},
    ship::{DARING_PER_STEP, MOST_DARING, ShipState},
    wave::{self, MOST_SQUADS, Squad},
    world::World,
};
use crate::{
    Rng, Seed, TICKS_PER_SECOND,
    game::GameInfo,
    games::flight::{
        Breed, Event, Multiplier, PICK_UPGRADE, Upgrade, View,
        constants::SPACE,
        r1::{self, FlightMode},
    },
    math::{Angle, Length, px, px_per_s},
};

/// How long a seat has to pick an upgrade.
pub(super) const PICK_TICKS: u16 = 12 * TICKS_PER_SECOND as u16;
/// The pause between the last pick and the next wave.
pub(super) const LULL_TICKS: u8 = 40;
/// The next squad comes after this long, however many enemies are left. Each wave takes some ticks off that.
const LONGEST_WAIT: u16 = 7 * TICKS_PER_SECOND as u16;
const HURRY_PER_WAVE: u16 = 20;
const SHORTEST_WAIT: u16 = 70;
/// What each second that is left on the clock adds to a wave's bonus, before the multiplier.
const POINTS_PER_SECOND: u32 = 12;
const NODE_ENERGY: u16 = 150;
const NODE_POINTS: u32 = 50;
/// A node is dropped each time that enemies worth this many points, with no multiplier, have been destroyed.
const POINTS_PER_NODE: u32 = 4000;
/// A node drifts towards a ship that is nearer than this.
const NODE_PULL_REACH: i32 = px(170);
/// Away from enemies, a ship loses 1 daring in this many ticks, and one more for each rank of Daring.
const TICKS_PER_DARING_LOST: u32 = 3;

// The random streams of a wave, after the one that draws its squads.
const ARRIVALS: u64 = 1;
const OFFERS: u64 = 2;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Hunt {
    /// The squads that have yet to arrive, with the next one last.
    pub(super) reserves: Vec<Squad>,
    /// The ticks since a squad last arrived.
    waited: u16,
    /// The ticks that are left for picking upgrades.
    pick_ticks_left: u16,
    /// What has been destroyed towards the next node.
    node_progress: u16,
}

impl Mission for Hunt {
    const INFO: GameInfo = r1::Hoshi::INFO
        .with_revision(2)
        .with_summary("Hunt waves at close range for a multiplier, and build your ship between them.")
        .with_controls(&[
            "left", "right", "thrust", "fire", "aim", "aim_1", "aim_2", "aim_4", "aim_8", "aim_16", "aim_32",
            "aim_64", "pick_1", "pick_2", "pick_3",
        ]);
    const STYLE: Style = Style {
        levels_stat: "waves",
        turns_with_ship: false,
        turn_rate: Angle::turns(1, 72),
        first_power: None,
        can_escape: false,
    };

    fn begin(&mut self, world: &mut World, seed: Seed) {
        self.reserves = wave::squads(seed, world.level);
        self.reserves.reverse();
        // Upgrades multiply each other, so enemies must toughen faster and faster to keep up.
        let level = world.level.min(100);
        world.health_percent = 100 + 6 * level + level * level;
        let has_boss = self.reserves.iter().any(|squad| squad.breed == Breed::Mothership);
        let seconds = 25 + 5 * self.reserves.len() as u16 + 45 * u16::from(has_boss);
        // The first wave waits for a moment, while the player finds their ship.
        let delay = if world.level == 1 { SHORTEST_WAIT } else { 0 };
        (world.ticks_left, self.waited) = (seconds * TICKS_PER_SECOND as u16, SHORTEST_WAIT - delay);
    }

    fn tick(&mut self, world: &mut World, seed: Seed, events: &mut Vec<Event>) {
        self.drop_nodes(world, events);
        gather_nodes(world, events);
        if world.lull > 0 {
            return self.await_picks(world, events);
        }
        reward_daring(world, events);
        self.send_squad(world, seed, events);
        if self.reserves.is_empty() && world.enemies.iter().all(|enemy| enemy.breed.is_ordnance()) {
            let multiplier = world.flying().map(ShipState::multiplier).max().unwrap_or(1);
            world.clear_level(LULL_TICKS, POINTS_PER_SECOND * u32::from(multiplier), events);
            self.pick_ticks_left = PICK_TICKS;
            let mut order = Upgrade::ALL;
            Rng::new(seed, &[world.level.into(), OFFERS]).shuffle(&mut order);
            for ship in world.ships.iter_mut().filter(|ship| ship.is_flying) {
                (ship.offer, ship.is_close) = (offer(ship, order), false);
            }
        }
    }

    fn observe(&self, world: &World, view: &mut View) {
        view.new_breed = wave::new_breed(world.level);
        view.reserves = self.reserves.iter().map(|&squad| size_of(squad, world) as u16).sum();
        view.pick_ticks_left =
            if view.ships.iter().any(|ship| ship.offer.is_some()) { self.pick_ticks_left } else { 0 };
        for (ship, state) in view.ships.iter_mut().zip(&world.ships) {
            ship.multiplier = Some(Multiplier {
                times: state.multiplier(),
                progress: (state.daring % DARING_PER_STEP * 100 / DARING_PER_STEP) as u8,
                reach: Length(state.close_reach()),
                is_rising: state.is_close && state.is_flying,
            });
        }
    }

    fn is_valid(&self) -> bool {
        self.reserves.len() <= MOST_SQUADS
    }
}

impl Hunt {
    /// Sends the next squad when few enemies are left, or when the last one has had its time.
    fn send_squad(&mut self, world: &mut World, seed: Seed, events: &mut Vec<Event>) {
        self.waited = self.waited.saturating_add(1);
        let health: u32 = world.hunters().map(|enemy| u32::from(enemy.traits().health)).sum();
        let is_thin = health <= world.for_team(5 + 3 * u32::from(world.level));
        let longest_wait = LONGEST_WAIT.saturating_sub(HURRY_PER_WAVE.saturating_mul(world.level));
        let is_due = self.waited >= SHORTEST_WAIT && (is_thin || self.waited >= longest_wait);
        let Some(squad) = self.reserves.pop_if(|_| is_due) else { return };
        self.waited = 0;
        let mut rng = Rng::new(seed, &[world.level.into(), ARRIVALS, self.reserves.len() as u64]);
        let ships: Vec<_> = world.flying().copied().collect();
        let (ship, bearing) = (rng.pick(&ships), Angle::random(&mut rng));
        if squad.breed == Breed::Mothership {
            let pos = ship.pos + ship.vel * 40 + bearing.vector(px(340));
            world.spawn_host(
                EnemyState::new(squad.breed, pos).arriving(),
                wave::mothership_parts(world.level),
            );
        } else if squad.breed == Breed::Wing {
            for side in [Angle::ZERO, Angle::HALF] {
                world.send_squad(squad.breed, size_of(squad, world) / 2, &ship, bearing + side);
            }
        } else {
            world.send_squad(squad.breed, size_of(squad, world), &ship, bearing);
        }
        events.push(Event::Arriving);
    }

    fn drop_nodes(&mut self, world: &mut World, events: &[Event]) {
        for event in events {
            let &Event::Killed { breed, pos, points: 1.., .. } = event else { continue };
            let progress = u32::from(self.node_progress) + breeds::traits(breed).points;
            if progress >= POINTS_PER_NODE || breed == Breed::Mothership {
                world.drop_node(pos, false);
            }
            self.node_progress = (progress % POINTS_PER_NODE) as u16;
        }
    }

    /// Gives each seat the upgrade that it picks, or the first when time runs out. The lull waits meanwhile.
    fn await_picks(&mut self, world: &mut World, events: &mut Vec<Event>) {
        self.pick_ticks_left = self.pick_ticks_left.saturating_sub(1);
        for ship in &mut world.ships {
            let Some(offer) = ship.offer else { continue };
            let picked = PICK_UPGRADE.iter().position(|&button| ship.controls.has(button));
            let Some(upgrade) = picked.or((self.pick_ticks_left == 0).then_some(0)).map(|nth| offer[nth])
            else {
                world.lull = LULL_TICKS;
                continue;
            };
            *ship.upgrades.rank_mut(upgrade) = Upgrade::TOP_RANK.min(ship.rank(upgrade) + 1);
            ship.offer = None;
            events.push(Event::Upgraded { seat: ship.seat, upgrade });
        }
    }
}

/// How many enemies of a squad come for this team. Wings come in pairs, one for each side.
fn size_of(squad: Squad, world: &World) -> u32 {
    let size = world.for_team(squad.size.into());
    match squad.breed {
        Breed::Mothership => 1,
        Breed::Wing => size / 2 * 2,
        _ => size,
    }
}

/// The first three upgrades in `order` that the ship can still improve, if there are three.
fn offer(ship: &ShipState, order: [Upgrade; Upgrade::ALL.len()]) -> Option<[Upgrade; 3]> {
    let mut open = order.into_iter().filter(|&upgrade| ship.rank(upgrade) < Upgrade::TOP_RANK);
    Some([open.next()?, open.next()?, open.next()?])
}

/// Pulls nodes towards the ships, and gives them those that they reach. Between waves, every node comes.
fn gather_nodes(world: &mut World, events: &mut Vec<Event>) {
    for index in 0..world.nodes.len() {
        let pos = world.nodes[index].pos;
        let nearest = world.nearest_ship(pos).map(|(_, offset)| offset);
        if let Some(offset) =
            nearest.filter(|offset| world.lull > 0 || offset.is_shorter_than(NODE_PULL_REACH))
        {
            let step = offset.with_length(px_per_s(420) + offset.length() / 16);
            world.nodes[index].pos = SPACE.wrap(pos + step);
        }
    }
    while let Some((seat, node)) = world.take_node() {
        let ship = &mut world.ships[seat.index()];
        ship.gain_energy(NODE_ENERGY);
        let points = NODE_POINTS * u32::from(ship.multiplier());
        world.add_score(points);
        events.push(Event::Collected { seat, node: node.id, points });
    }
}

/// Raises the multiplier of each ship that is close to an enemy, and lets the others' fall.
fn reward_daring(world: &mut World, events: &mut Vec<Event>) {
    for ship in world.ships.iter_mut().filter(|ship| ship.is_flying) {
        let (before, reach) = (ship.multiplier(), ship.close_reach());
        let mut near = world.enemies.iter().filter(|enemy| enemy.is_within(reach, ship.pos));
        ship.is_close = near.any(|enemy| enemy.is_present() && !enemy.breed.is_ordnance());
        if ship.is_close {
            ship.daring = MOST_DARING.min(ship.daring + 2);
        } else if world.ticks.is_multiple_of(TICKS_PER_DARING_LOST + u32::from(ship.rank(Upgrade::Daring))) {
            ship.daring = ship.daring.saturating_sub(1);
        }
        if ship.multiplier() > before {
            events.push(Event::Multiplied { seat: ship.seat, times: ship.multiplier() });
        }
    }
}
