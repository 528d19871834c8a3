//! A seat as everyone sees it: its tank in this round, and what it keeps between rounds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::weapon::{Aim, Item, Weapon};
use crate::math::{Angle, Length, Vec2, float::plain, px};

/// The radius within which shots and blasts hit a tank.
pub const TANK_RADIUS: Length = Length(px(14));
/// A tank's health at the start of a round.
pub const FULL_HEALTH: u8 = 100;
/// The most of one item that a seat can hold.
pub const MOST_STOCK: u8 = 9;
/// The stock of an item that never runs out.
pub const UNLIMITED: u8 = u8::MAX;

/// A seat and its tank.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tank {
    /// Its centre.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// The index of its planet in [`Sky::planets`](super::Sky::planets).
    pub planet: u8,
    /// Its direction from that planet's centre.
    #[serde(serialize_with = "plain")]
    pub up: Angle,
    /// Its health. It is out of the round at 0.
    pub health: u8,
    /// Its latest aim.
    pub aim: Aim,
    /// How near its last shot of this round came to a rival.
    #[serde(serialize_with = "plain")]
    pub miss: Option<Length>,
    /// How many it has of each item.
    pub stock: BTreeMap<Item, u8>,
    /// The money that it can spend in the shop.
    pub money: u32,
    /// Its points, which decide the places and can be negative.
    pub score: i32,
    /// Its tallies over the match.
    pub tally: Tally,
    /// Whether it has yet to leave the shop.
    pub is_shopping: bool,
    /// The turn number that its next move must quote. The number wraps, so that it takes one byte on the
    /// wire.
    pub turn: u8,
    /// Whether it has yet to take a turn in this round, so that it cannot lose more than half its health.
    #[serde(default)]
    pub is_shielded: bool,
    /// Whether its player has said that it does not mind a round being skipped, as a bot does.
    #[serde(default)]
    pub allows_skip: bool,
}

/// What a seat has done in a match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Rounds won.
    pub rounds: u16,
    /// Rivals destroyed.
    pub kills: u16,
    /// Damage done to rivals.
    pub damage: u16,
    /// Shots fired.
    pub shots: u16,
    /// Shots that hurt a rival.
    pub hits: u16,
    /// Shots that hurt the seat's own tank.
    pub own_goals: u16,
}

impl Tank {
    /// How many it has of an item.
    pub fn has(&self, item: Item) -> u8 {
        self.stock.get(&item).copied().unwrap_or(0)
    }

    /// Whether it has every item that a weapon uses.
    pub fn can_fire(&self, weapon: Weapon) -> bool {
        weapon.items().all(|item| self.has(item) > 0)
    }

    /// Checks that it can pay for an item and has room for it. The error is a sentence for the player.
    pub fn can_buy(&self, item: Item) -> Result<(), &'static str> {
        match self.has(item) {
            UNLIMITED => Err("You already have all that you can use of that."),
            MOST_STOCK.. => Err("You can hold only nine of that."),
            _ if self.money < item.price() => Err("You do not have the money for that."),
            _ => Ok(()),
        }
    }
}
