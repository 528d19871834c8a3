//! What makes a ship better: power-ups, which last a round, and perks, which last a match.

use serde::{Deserialize, Serialize};

/// Something that makes a ship better for the rest of the round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PowerUp {
    /// The gun reloads faster.
    RapidFire,
    /// Bullets push harder and do more damage.
    PowerShots,
    /// The shield recharges faster.
    Recharge,
    /// A gun that fires three lighter bullets at once.
    Spread,
    /// A gun whose lighter bullets curve towards a target.
    Homing,
    /// A gadget that leaves a mine where each dash starts.
    Mines,
    /// A gadget that ends each dash with a blast.
    ShockWave,
}

/// How many of each [`PowerUp`] that stacks a ship has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PowerUps {
    /// How many [`PowerUp::RapidFire`] the ship has.
    pub rapid_fire: u8,
    /// How many [`PowerUp::PowerShots`] the ship has.
    pub power_shots: u8,
    /// How many [`PowerUp::Recharge`] the ship has.
    pub recharge: u8,
    /// The most of each that a ship can have.
    pub cap: u8,
}

/// Something that a player who is behind picks between rounds. It lasts for the rest of the match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Perk {
    /// The dash is ready again sooner.
    QuickDash,
    /// The hull takes less damage.
    Plating,
    /// Nearby pickups fly to the ship.
    Magnet,
    /// Each shot also sends a bullet backwards.
    TailGun,
    /// Damaging a rival restores some shield, and destroying one restores it all.
    Leech,
    /// A dash that hits a ship shoves it further and does more damage.
    Ram,
}
