//! What a player chooses for their ship: where its power goes in Sector 7G, and its upgrades in Hoshi.

use serde::{Deserialize, Serialize};

use super::controls::CHOICES;
use crate::{
    game::Controls,
    math::{Angle, Vec2, px},
};

/// The system to which a ship in Sector 7G gives its spare power.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Power {
    /// It fires more shots, and recharges at half the rate.
    Guns,
    /// Hits cost less energy.
    Shields,
    /// It flies faster, and can ram enemies unharmed.
    Engines,
}

impl Power {
    /// All three, in the order of their buttons.
    pub const ALL: [Self; 3] = [Self::Guns, Self::Shields, Self::Engines];

    /// The button that shifts the power here. The power stays when the button is released.
    pub fn button(self) -> Controls {
        CHOICES[self as usize]
    }
}

/// Something that a ship in Hoshi can pick between waves. It can be picked again, for a higher rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Upgrade {
    /// The gun reloads sooner.
    RapidFire,
    /// The gun fires extra shots to the sides.
    Spread,
    /// Shots hit harder, and pass through enemies, and through a warden's shield.
    Pierce,
    /// A second gun fires at enemies behind.
    TailGun,
    /// Blades circle the ship, and cut enemies and their shots.
    Blades,
    /// Destroyed enemies blow up, and hurt their neighbours.
    Detonator,
    /// Hits cost less energy.
    Armour,
    /// Close kills give energy.
    Siphon,
    /// Kills score more. The multiplier counts enemies from further away, and loses less in a hit.
    Daring,
}

impl Upgrade {
    /// Every upgrade.
    pub const ALL: [Self; 9] = [
        Self::RapidFire,
        Self::Spread,
        Self::Pierce,
        Self::TailGun,
        Self::Blades,
        Self::Detonator,
        Self::Armour,
        Self::Siphon,
        Self::Daring,
    ];
    /// How often one upgrade can be picked.
    pub const TOP_RANK: u8 = 3;
}

/// The rank of each upgrade that a ship has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upgrades {
    rapid_fire: u8,
    spread: u8,
    pierce: u8,
    tail_gun: u8,
    blades: u8,
    detonator: u8,
    armour: u8,
    siphon: u8,
    daring: u8,
}

impl Upgrades {
    /// How often the ship has picked `upgrade`.
    pub fn rank(mut self, upgrade: Upgrade) -> u8 {
        *self.rank_mut(upgrade)
    }

    /// Where the ship's blades are after this many ticks of the run, measured from the ship. The rules depend on
    /// it.
    pub fn blades(self, ticks: u32) -> impl Iterator<Item = Vec2> {
        const TICKS_PER_TURN: u32 = 64;
        let count = i32::from(self.blades + self.blades.min(1));
        let first = Angle::turns((ticks % TICKS_PER_TURN) as i32, TICKS_PER_TURN as i32);
        (0..count).map(move |nth| (first + Angle::turns(nth, count)).vector(px(78)))
    }

    pub(super) fn rank_mut(&mut self, upgrade: Upgrade) -> &mut u8 {
        match upgrade {
            Upgrade::RapidFire => &mut self.rapid_fire,
            Upgrade::Spread => &mut self.spread,
            Upgrade::Pierce => &mut self.pierce,
            Upgrade::TailGun => &mut self.tail_gun,
            Upgrade::Blades => &mut self.blades,
            Upgrade::Detonator => &mut self.detonator,
            Upgrade::Armour => &mut self.armour,
            Upgrade::Siphon => &mut self.siphon,
            Upgrade::Daring => &mut self.daring,
        }
    }
}
