//! What the player keeps from floor to floor, and what gifts do to it.

use serde::{Deserialize, Serialize};

use crate::{
    Rng,
    games::dungeon::{FLOORS, FULL_HEALTH, Gift, Pack, Tool},
};

/// A bomb hurts the enemies within this many steps, through walls.
pub(super) const BOMB_STEPS: u8 = 3;
pub(super) const POTION_HEALTH: u8 = 8;
const FIRST_ROOM: u8 = 3;
const HEART_HEALTH: u8 = 6;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hero {
    pub(super) health: u8,
    pub(super) keys: u8,
    pub(super) tools: Vec<Tool>,
    pub(super) gifts: Vec<Gift>,
}

impl Hero {
    pub(super) fn new() -> Self {
        Self { health: FULL_HEALTH, keys: 0, tools: vec![Tool::Bomb], gifts: Vec::new() }
    }

    /// How often the player has taken a gift.
    pub(super) fn count(&self, gift: Gift) -> u8 {
        self.gifts.iter().filter(|&&taken| taken == gift).count() as u8
    }

    pub(super) fn full_health(&self) -> u8 {
        FULL_HEALTH + HEART_HEALTH * self.count(Gift::Heart)
    }

    pub(super) fn heal(&mut self, by: u8) {
        self.health = self.full_health().min(self.health.saturating_add(by));
    }

    pub(super) fn blow(&self) -> u8 {
        1 + self.count(Gift::Sword)
    }

    /// The health that an enemy of this strength takes from the player.
    pub(super) fn damage_from(&self, strength: u8) -> u8 {
        strength.saturating_sub(self.count(Gift::Shield)).max(1)
    }

    pub(super) fn room(&self) -> u8 {
        FIRST_ROOM + 2 * self.count(Gift::Satchel)
    }

    pub(super) fn has_room(&self) -> bool {
        self.tools.len() < self.room().into()
    }

    /// Three gifts that the player can still use, in the order that `rng` draws.
    pub(super) fn offer(&self, rng: &mut Rng) -> [Gift; 3] {
        let mut gifts = Gift::ALL;
        rng.shuffle(&mut gifts);
        gifts.sort_by_key(|&gift| self.count(gift) >= most(gift));
        [gifts[0], gifts[1], gifts[2]]
    }

    pub(super) fn take(&mut self, gift: Gift) {
        self.gifts.push(gift);
        match gift {
            Gift::Heart => self.heal(HEART_HEALTH),
            Gift::Feast => self.heal(u8::MAX),
            Gift::Keys => self.keys = self.keys.saturating_add(2),
            Gift::Satchel => self.tools.extend([Tool::Frost, Tool::Potion]),
            Gift::Sword | Gift::Shield | Gift::Lantern | Gift::Fang | Gift::Purse => {}
        }
    }

    pub(super) fn pack(&self) -> Pack {
        Pack {
            keys: self.keys,
            tools: self.tools.clone(),
            room: self.room(),
            gifts: self.gifts.clone(),
            blow: self.blow(),
        }
    }

    /// Whether a decoded hero is safe to play with, on the floor of this number.
    pub(super) fn is_valid(&self, floor: u8) -> bool {
        self.gifts.len() < floor.min(FLOORS).into()
            && self.health <= self.full_health()
            && self.tools.len() <= self.room().into()
    }
}

/// How often a gift can be taken in one run.
fn most(gift: Gift) -> u8 {
    match gift {
        Gift::Shield | Gift::Fang | Gift::Lantern => 1,
        Gift::Sword | Gift::Satchel | Gift::Purse => 2,
        Gift::Heart | Gift::Keys | Gift::Feast => FLOORS,
    }
}
