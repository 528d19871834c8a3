//! A ship's state, what its power and upgrades make of it, and how it flies.

use serde::{Deserialize, Serialize};

use crate::{
    Seat,
    game::Controls,
    games::flight::{
        FULL_ENERGY, GENTLY, LEFT, Power, RIGHT, THRUST, Upgrade, Upgrades,
        constants::{NORTH, SPACE},
    },
    math::{Angle, Vec2, px, px_per_s},
};

pub(super) const RADIUS: i32 = px(17);
/// In each tick a ship loses one part in this many of its speed.
pub(super) const DRAG: i32 = 24;
const RAMMING_SPEED: i32 = px_per_s(200);
/// How much daring makes one step of the multiplier. Flying close earns 2 in each tick.
pub(super) const DARING_PER_STEP: u16 = 150;
/// The daring that makes the highest multiplier, which is 8.
pub(super) const MOST_DARING: u16 = 8 * DARING_PER_STEP - 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ShipState {
    pub(super) seat: Seat,
    pub(super) pos: Vec2,
    pub(super) vel: Vec2,
    pub(super) heading: Angle,
    pub(super) controls: Controls,
    pub(super) energy: u16,
    pub(super) reload: u8,
    /// Counts its volleys, so that extra shots can take turns.
    pub(super) volleys: u8,
    /// The ticks until it recharges.
    pub(super) drained: u8,
    /// The ticks for which it cannot be hit.
    pub(super) safe: u8,
    pub(super) is_flying: bool,
    pub(super) left_with: Option<u32>,
    pub(super) kills: u16,
    pub(super) nodes: u16,
    pub(super) power: Option<Power>,
    /// What it has earned by flying close, from which its multiplier follows.
    pub(super) daring: u16,
    pub(super) is_close: bool,
    pub(super) upgrades: Upgrades,
    pub(super) offer: Option<[Upgrade; 3]>,
}

impl ShipState {
    pub(super) fn new(seat: Seat, power: Option<Power>) -> Self {
        Self {
            seat,
            pos: start(seat),
            vel: Vec2::ZERO,
            heading: NORTH,
            controls: Controls::NONE,
            energy: FULL_ENERGY,
            reload: 0,
            volleys: 0,
            drained: 0,
            safe: 0,
            is_flying: true,
            left_with: None,
            kills: 0,
            nodes: 0,
            power,
            daring: 0,
            is_close: false,
            upgrades: Upgrades::default(),
            offer: None,
        }
    }

    pub(super) fn rank(&self, upgrade: Upgrade) -> u8 {
        self.upgrades.rank(upgrade)
    }

    /// Whether an upgrade adds to this volley. Each rank has it add to one more volley in three.
    pub(super) fn fires(&self, upgrade: Upgrade) -> bool {
        self.volleys % Upgrade::TOP_RANK < self.rank(upgrade)
    }

    pub(super) fn multiplier(&self) -> u8 {
        1 + (self.daring / DARING_PER_STEP) as u8
    }

    /// An enemy is close if its edge is within this distance.
    pub(super) fn close_reach(&self) -> i32 {
        px(150 + 28 * i32::from(self.rank(Upgrade::Daring)))
    }

    /// How much of a hit's cost the ship pays.
    pub(super) fn hit_percent(&self) -> u32 {
        let shields = if self.power == Some(Power::Shields) { 75 } else { 100 };
        shields - 14 * u32::from(self.rank(Upgrade::Armour))
    }

    pub(super) fn gain_energy(&mut self, amount: u16) {
        self.energy = FULL_ENERGY.min(self.energy + amount);
    }

    /// How fast the ship turns with the buttons that it holds, in a game whose ships turn at `usual`.
    pub(super) fn turn_rate(&self, usual: Angle) -> Angle {
        if self.controls.has(GENTLY) { Angle(usual.0 / 3) } else { usual }
    }

    /// Turns, thrusts and recharges for one tick.
    pub(super) fn fly(&mut self, turn_rate: Angle, ticks: u32, can_recharge: bool) {
        let way = i32::from(self.controls.has(RIGHT)) - i32::from(self.controls.has(LEFT));
        self.heading = self.heading + self.turn_rate(turn_rate).times(way);
        let wanted = self.heading.vector(if self.controls.has(THRUST) { top_speed(self.power) } else { 0 });
        self.vel += (wanted - self.vel).scaled(1, DRAG);
        self.pos = SPACE.wrap(self.pos + self.vel);
        for timer in [&mut self.reload, &mut self.drained, &mut self.safe] {
            *timer = timer.saturating_sub(1);
        }
        let ticks_per_unit = match self.power {
            Some(Power::Guns) => 4,
            Some(_) => 2,
            None => 8,
        };
        // An empty shield stays empty, or a ship could be destroyed only by two hits in quick succession.
        if can_recharge && self.energy > 0 && self.drained == 0 && ticks.is_multiple_of(ticks_per_unit) {
            self.gain_energy(1);
        }
    }
}

/// Whether a ship is fast enough, with its power in its engines, to ram enemies unharmed.
pub(super) fn is_ramming(power: Option<Power>, vel: Vec2) -> bool {
    power == Some(Power::Engines) && !vel.is_shorter_than(RAMMING_SPEED)
}

pub(super) fn top_speed(power: Option<Power>) -> i32 {
    px_per_s(match power {
        Some(Power::Engines) => 450,
        Some(_) => 320,
        None => 360,
    })
}

/// Where a seat's ship starts: side by side with the others, in the middle of space.
pub(super) fn start(seat: Seat) -> Vec2 {
    SPACE.centre() + Vec2::new(px([0, 80, -80, 160][seat.index() % 4]), 0)
}
