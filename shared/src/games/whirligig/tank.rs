//! A seat: its tank in this round, and what it keeps between rounds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Aim, Circle, Item, Weapon,
    sky::{Ray, Sky},
};
use crate::{
    game::Attendance,
    math::{Angle, Length, Vec2, float::plain, px},
};

/// Shots and blasts take a tank for a circle of this size.
pub const TANK_RADIUS: Length = Length(px(14));
/// A tank's health at the start of a round.
pub const FULL_HEALTH: u8 = 100;
/// The most of one item that a seat can hold.
pub const MOST_STOCK: u8 = 9;

/// From the ground to a tank's centre.
const STANDS: i32 = px(8);
/// Per tick, and per tick again.
const FALLING_PULL: i32 = px(1) / 12;
/// A fall costs 1 health for each of these.
const HURTFUL_DROP: i32 = px(5);
const FIRST_POWER: u16 = 500;

/// A seat and its tank.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tank {
    /// Its centre.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// An index into the planets.
    pub planet: u8,
    /// The way from that planet's centre.
    #[serde(serialize_with = "plain")]
    pub up: Angle,
    /// It is out of the round at 0.
    pub health: u8,
    /// As it last aimed or fired.
    pub aim: Aim,
    /// How near its last shot of this round came to a rival.
    #[serde(serialize_with = "plain")]
    pub miss: Option<Length>,
    /// How many it has of each item.
    pub stock: BTreeMap<Item, u8>,
    /// To spend in the shop.
    pub money: u32,
    /// It decides the places, and can be negative.
    pub score: i32,
    /// Its tallies over the match.
    pub tally: Tally,
    /// Whether it has yet to leave the shop.
    pub is_shopping: bool,
    /// What its next move must answer. It wraps, to stay one byte on the wire.
    pub turn: u8,
}

/// What a seat has done in a match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Rounds won.
    pub rounds: u16,
    /// Rivals destroyed.
    pub kills: u16,
    /// Done to rivals.
    pub damage: u16,
    /// Shots fired.
    pub shots: u16,
    /// Shots that hurt a rival.
    pub hits: u16,
    /// Shots that hurt itself.
    pub own_goals: u16,
}

/// What the rules keep of a seat that nobody needs to see.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Crew {
    pub(super) attendance: Attendance,
    /// Its tank's height over the planet's centre, and how far and fast it has fallen.
    pub(super) height: i32,
    pub(super) fallen: i32,
    pub(super) speed: i32,
}

impl Tank {
    pub(super) fn new(stock: u8) -> Self {
        Self {
            pos: Vec2::ZERO,
            planet: 0,
            up: Angle::ZERO,
            health: 0,
            aim: Aim::new(Angle::ZERO, FIRST_POWER),
            miss: None,
            stock: Item::ALL.map(|item| (item, stock)).into(),
            money: 0,
            score: 0,
            tally: Tally::default(),
            is_shopping: false,
            turn: 0,
        }
    }

    /// How many it has of an item.
    pub fn has(&self, item: Item) -> u8 {
        self.stock.get(&item).copied().unwrap_or(0)
    }

    /// Whether it has all that a weapon uses.
    pub fn can_fire(&self, weapon: Weapon) -> bool {
        weapon.items().all(|item| self.has(item) > 0)
    }

    /// Whether it can pay for an item and has room for it, or else why not.
    pub fn can_buy(&self, item: Item) -> Result<(), &'static str> {
        match self.has(item) {
            MOST_STOCK.. => Err("You can hold only nine of that."),
            _ if self.money < item.price() => Err("You do not have the money for that."),
            _ => Ok(()),
        }
    }

    pub(super) fn next_turn(&mut self) {
        const ONE_BYTE: u8 = 250;
        self.turn = self.turn % ONE_BYTE + 1;
    }

    pub(super) fn buy(&mut self, item: Item) {
        self.money -= item.price();
        *self.stock.entry(item).or_default() += 1;
        self.next_turn();
    }

    /// Uses up a weapon, and keeps the aim with whatever is left of it.
    pub(super) fn spend(&mut self, aim: Aim) {
        aim.weapon.items().for_each(|item| *self.stock.entry(item).or_default() -= 1);
        let left = aim.weapon.items().filter(|&item| self.has(item) > 0);
        self.aim = Aim { weapon: left.fold(Weapon::default(), |weapon, item| item.fitted_to(weapon)), ..aim };
        self.tally.shots = self.tally.shots.saturating_add(1);
    }

    pub(super) fn land(&mut self, crew: &mut Crew, planet: Circle, (index, up): (u8, Angle)) {
        (self.planet, self.up, self.miss, self.is_shopping) = (index, up, None, false);
        self.health = if crew.attendance.has_left() { 0 } else { FULL_HEALTH };
        self.aim.angle = Aim::new(up, 0).angle;
        *crew = Crew { attendance: crew.attendance, height: planet.radius.0, ..Crew::default() };
        self.pos = planet.pos + up.vector(crew.height + STANDS);
    }

    /// Falls for a tick if its ground has gone. Gives the damage as it lands, and none while it is falling.
    pub(super) fn fall(&mut self, crew: &mut Crew, sky: &Sky) -> Option<u8> {
        // From a little above, so that rounding cannot drop it through ground that is there.
        const ABOVE: i32 = 64;
        let centre = sky.planets[usize::from(self.planet)].pos;
        let reach = crew.speed + FALLING_PULL + 2 * ABOVE;
        let floor = sky.sweep(Ray::new(centre + self.up.vector(crew.height + ABOVE), self.up.vector(-reach)));
        if floor.is_some() && crew.speed == 0 {
            return Some(0);
        }
        let drop = floor.map_or(reach, |floor| floor.along) - ABOVE;
        (crew.height, crew.fallen, crew.speed) =
            (crew.height - drop, crew.fallen + drop, crew.speed + FALLING_PULL);
        self.pos = centre + self.up.vector(crew.height + STANDS);
        floor?;
        crew.speed = 0;
        Some((std::mem::take(&mut crew.fallen) / HURTFUL_DROP) as u8)
    }
}
