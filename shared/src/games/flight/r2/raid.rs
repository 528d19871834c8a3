//! Sector 7G: take nodes, which raise the alarm, and then run for the gate.

use serde::{Deserialize, Serialize};

use super::{
    enemy::EnemyState,
    mission::{Mission, Style},
    sector::{self, Sector},
    ship,
    world::World,
};
use crate::{
    Rng, Seed, TICKS_PER_SECOND,
    game::GameInfo,
    games::flight::{
        Breed, Event, FULL_ALARM, Gate, Power, TURN, Terrain, View,
        constants::{NORTH, SPACE},
        r1::{self, FlightMode},
    },
    math::{Angle, Length, Vec2, px},
};

const GATE_RADIUS: i32 = px(100);
/// How long the jump through a gate takes.
pub(super) const JUMP_TICKS: u8 = 90;
/// What each second that is left on the clock adds to a sector's bonus.
const POINTS_PER_SECOND: u32 = 100;
const NODE_ENERGY: u16 = 120;
/// A node is worth this for each level of the alarm that it leaves.
const NODE_POINTS: u32 = 100;
const PRIZE_ENERGY: u16 = 400;
const PRIZE_POINTS: u32 = 1500;
/// Patrols within this distance of a ship hear the alarm go up.
const EARSHOT: i32 = px(700);
/// No hunters are sent while this many are after a lone ship. A team gets more.
const MOST_HUNTERS: u32 = 10;
/// The stream from which hunters are drawn. The sector has those below it.
const HUNTERS: u64 = 2;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Raid {
    pub(super) alarm: u8,
    pub(super) nodes_needed: u8,
    pub(super) gate: Vec2,
    /// The ticks until more hunters are sent.
    hunters_in: u16,
    /// How many squads of hunters have been sent in this sector.
    squads_sent: u8,
}

impl Mission for Raid {
    const INFO: GameInfo = r1::Sector7G::INFO
        .with_revision(2)
        .with_summary("Raid each sector for its nodes, and outrun the alarm to the gate.")
        .with_controls(&[
            "left", "right", "thrust", "fire", "aim", "aim_1", "aim_2", "aim_4", "aim_8", "aim_16", "aim_32",
            "aim_64", "guns", "shields", "engines", "gently",
        ]);
    const STYLE: Style = Style {
        levels_stat: "sectors",
        turns_with_ship: true,
        turn_rate: TURN,
        first_power: Some(Power::Guns),
        can_escape: true,
    };

    fn begin(&mut self, world: &mut World, seed: Seed) {
        let sector = Sector::new(seed, world.level);
        *self =
            Self { gate: sector.gate, nodes_needed: sector::nodes_needed(world.level), ..Self::default() };
        world.ticks_left = (40 + 12 * u16::from(self.nodes_needed)) * TICKS_PER_SECOND as u16;
        world.health_percent = 100 + 9 * world.level.min(1000);
        world.nodes.clear();
        world.bullets.clear();
        for ship in &mut world.ships {
            (ship.pos, ship.vel, ship.heading) = (ship::start(ship.seat), Vec2::ZERO, NORTH);
        }
        sector.fill(world);
    }

    fn tick(&mut self, world: &mut World, seed: Seed, events: &mut Vec<Event>) {
        shift_power(world, events);
        if world.lull > 0 {
            return self.pull_into_gate(world);
        }
        if world.is_overtime() {
            self.alarm = FULL_ALARM;
        }
        let is_scout = |id| world.enemies.iter().any(|enemy| enemy.id == id && enemy.breed == Breed::Scout);
        if events.iter().any(|event| matches!(*event, Event::EnemyFired { enemy } if is_scout(enemy))) {
            self.raise_alarm(world, events);
        }
        self.take_nodes(world, events);
        self.send_hunters(world, seed, events);
        let is_through = |pos| SPACE.offset(pos, self.gate).is_shorter_than(GATE_RADIUS);
        if self.nodes_needed == 0 && world.flying().any(|ship| is_through(ship.pos)) {
            world.clear_level(JUMP_TICKS, POINTS_PER_SECOND, events);
        }
    }

    fn observe(&self, world: &World, view: &mut View) {
        view.alarm = self.alarm;
        view.new_breed = sector::new_breed(world.level);
        view.gate =
            Some(Gate { pos: self.gate, radius: Length(GATE_RADIUS), nodes_needed: self.nodes_needed });
    }

    fn is_valid(&self) -> bool {
        self.alarm <= FULL_ALARM && SPACE.contains(self.gate)
    }

    fn terrain(seed: Seed, level: u16) -> Vec<Terrain> {
        Sector::new(seed, level).terrain
    }
}

impl Raid {
    fn take_nodes(&mut self, world: &mut World, events: &mut Vec<Event>) {
        while let Some((seat, node)) = world.take_node() {
            self.raise_alarm(world, events);
            let (energy, points) = if node.is_prize {
                (PRIZE_ENERGY, PRIZE_POINTS)
            } else {
                (NODE_ENERGY, NODE_POINTS * u32::from(self.alarm))
            };
            world.ships[seat.index()].gain_energy(energy);
            world.add_score(points);
            events.push(Event::Collected { seat, node: node.id, points });
            events.extend((self.nodes_needed == 1).then_some(Event::GateOpened));
            self.nodes_needed = self.nodes_needed.saturating_sub(1);
        }
    }

    /// Wakes the patrols nearby, and sends hunters at once.
    fn raise_alarm(&mut self, world: &mut World, events: &mut Vec<Event>) {
        (self.alarm, self.hunters_in) = (FULL_ALARM.min(self.alarm + 1), 0);
        events.push(Event::AlarmRaised { alarm: self.alarm });
        for ship in world.ships.iter().filter(|ship| ship.is_flying) {
            let near = world.enemies.iter_mut().filter(|enemy| enemy.is_within(EARSHOT, ship.pos));
            near.for_each(EnemyState::alert);
        }
    }

    /// Sends a squad now and then once the alarm is up, and more often the higher it is.
    fn send_hunters(&mut self, world: &mut World, seed: Seed, events: &mut Vec<Event>) {
        let alarm = self.alarm + u8::from(world.is_overtime());
        self.hunters_in = self.hunters_in.saturating_sub(1);
        if alarm == 0 || self.hunters_in > 0 || world.hunters().count() as u32 >= world.for_team(MOST_HUNTERS)
        {
            return;
        }
        let is_running = self.nodes_needed == 0;
        self.hunters_in = (600 - 70 * u16::from(alarm)) >> u8::from(is_running);
        self.squads_sent = self.squads_sent.wrapping_add(1);
        let mut rng = Rng::new(seed, &[world.level.into(), HUNTERS, self.squads_sent.into()]);
        let breed = sector::pick_flier(world.level, &mut rng);
        let ships: Vec<_> = world.flying().copied().collect();
        let ship = rng.pick(&ships);
        // On the run they cut the ship off from the gate. Before it they come from ahead.
        let ahead = if is_running { Angle::of(SPACE.offset(ship.pos, self.gate)) } else { ship.heading };
        let bearing = ahead + Angle::degrees(rng.between(-45, 45));
        let count = world.for_team(sector::squad_size(breed, world.level));
        let present = world.enemies.len();
        world.send_squad(breed, count, &ship, bearing);
        world.enemies[present..].iter_mut().for_each(|hunter| hunter.is_reinforcement = true);
        events.push(Event::Arriving);
    }

    /// Draws the whole team into the gate, however far behind some of it is.
    fn pull_into_gate(&self, world: &mut World) {
        for ship in world.ships.iter_mut().filter(|ship| ship.is_flying) {
            let place = SPACE.wrap(self.gate + (ship::start(ship.seat) - SPACE.centre()).scaled(1, 2));
            ship.vel = SPACE.offset(ship.pos, place).scaled(1, 10).capped(px(40));
        }
    }
}

fn shift_power(world: &mut World, events: &mut Vec<Event>) {
    for ship in &mut world.ships {
        let wanted = Power::ALL.into_iter().find(|power| ship.controls.has(power.button()));
        if let Some(power) = wanted.filter(|&power| ship.power != Some(power)) {
            ship.power = Some(power);
            events.push(Event::Shifted { seat: ship.seat, power });
        }
    }
}
