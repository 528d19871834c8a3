//! What everyone sees. These games have no secrets.

use serde::{Deserialize, Serialize};

use super::{
    breed::{Breed, Tactic},
    constants::{SPACE, TURN},
    controls::{LEFT, RIGHT},
    equipment::{Power, Upgrade, Upgrades},
};
use crate::{
    Seat,
    game::Controls,
    math::{
        Angle, Length, Vec2,
        float::{per_second, plain},
        px,
    },
};

/// A run at one tick.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct View {
    /// The ticks since the start.
    pub ticks: u32,
    /// The number of the sector or wave, from 1.
    pub level: u16,
    /// Once the level is cleared, the ticks until the next one starts. It is 0 during a level.
    pub lull: u8,
    /// Ticks since the last ship was destroyed.
    pub lost_for: u8,
    /// The team's points.
    pub score: u32,
    /// Each seat's ship, in seat order.
    pub ships: Vec<Ship>,
    /// The enemies that are left in this level.
    pub enemies: Vec<Enemy>,
    /// The nodes that are left in this level.
    pub nodes: Vec<Node>,
    /// The bullets of both ships and enemies.
    pub bullets: Vec<Bullet>,
    /// Ticks until overtime, in which kills score nothing and enemies are faster. Revision 1 has no clock.
    pub ticks_left: Option<u16>,
    /// The kind of enemy that this level is the first to have.
    pub new_breed: Option<Breed>,
    /// In Hoshi, how many enemies of this wave have yet to arrive.
    pub reserves: u16,
    /// In Hoshi, the ticks that are left for picking upgrades. The lull does not run down meanwhile.
    pub pick_ticks_left: u16,
    /// In Sector 7G, how far the alarm has been raised, up to [`FULL_ALARM`](super::FULL_ALARM).
    pub alarm: u8,
    /// In Sector 7G, the way out of the sector. Revision 1 has none.
    pub gate: Option<Gate>,
    /// The rocks and nebulae, which never move.
    pub terrain: Vec<Terrain>,
}

/// A player's ship.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ship {
    /// Its seat.
    pub seat: Seat,
    /// Where it is, or was destroyed.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its velocity.
    #[serde(serialize_with = "per_second")]
    pub vel: Vec2,
    /// Where its nose points.
    #[serde(serialize_with = "plain")]
    pub heading: Angle,
    /// The buttons that its seat holds.
    pub controls: Controls,
    /// Its energy, up to [`FULL_ENERGY`](super::FULL_ENERGY).
    pub energy: u16,
    /// Ticks until it can fire.
    pub reload: u8,
    /// Ticks until its energy starts to recharge.
    pub drained: u8,
    /// Ticks for which it cannot be hit.
    pub safe: u8,
    /// Whether it is in play. This is false while it is destroyed.
    pub is_flying: bool,
    /// If its player has gone for good, the score that they left with.
    pub left_with: Option<u32>,
    /// How many enemies it has destroyed.
    pub kills: u16,
    /// How many nodes it has collected.
    pub nodes: u16,
    /// How fast it turns.
    #[serde(serialize_with = "per_second", default = "released_turn_rate")]
    pub turn_rate: Angle,
    /// In Sector 7G, the system that has its spare power. Revision 1 has none.
    #[serde(default)]
    pub power: Option<Power>,
    /// In Hoshi, what its kills are multiplied by. Revision 1 has none.
    #[serde(default)]
    pub multiplier: Option<Multiplier>,
    /// In Hoshi, the upgrades that it has.
    #[serde(default)]
    pub upgrades: Upgrades,
    /// The upgrades from which its seat may pick now.
    #[serde(default)]
    pub offer: Option<[Upgrade; 3]>,
}

/// The reward for flying close to enemies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Multiplier {
    /// The factor, from 1.
    pub times: u8,
    /// How far it has come towards the next factor, in percent.
    pub progress: u8,
    /// It rises while an enemy's edge is within this distance of the ship's middle.
    #[serde(serialize_with = "plain")]
    pub reach: Length,
    /// Whether it is rising now.
    pub is_rising: bool,
}

/// An enemy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Enemy {
    /// A number that no other enemy in this level has.
    pub id: u8,
    /// Its kind.
    pub breed: Breed,
    /// What it is doing.
    pub tactic: Tactic,
    /// Ticks until it hunts, if it is not hunting. It is 0 for a patrol that waits until it sees a ship.
    pub timer: u16,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its velocity.
    #[serde(serialize_with = "per_second")]
    pub vel: Vec2,
    /// The hits that it can still take.
    pub health: u8,
    /// Ticks until it can fire.
    pub reload: u8,
    /// The health that it started with.
    #[serde(default)]
    pub full_health: u8,
    /// Where it faces, and so where it will attack. In revision 1 an enemy has no front.
    #[serde(serialize_with = "plain", default)]
    pub heading: Option<Angle>,
    /// The id of the station or mothership that it is a part of.
    #[serde(default)]
    pub host: Option<u8>,
    /// Whether a shield stops shots. A warden's covers its front, and any other covers all of it.
    #[serde(default)]
    pub is_shielded: bool,
    /// Whether it is all but invisible. Shots still hit it, but guns do not aim themselves at it.
    #[serde(default)]
    pub is_cloaked: bool,
}

/// An energy node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// A number that no other node in this level has.
    pub id: u8,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Whether it is the sector's prize, which lies off the way and is worth more.
    #[serde(default)]
    pub is_prize: bool,
}

/// The way out of a sector.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gate {
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// A ship whose middle is within this distance goes through.
    #[serde(serialize_with = "plain")]
    pub radius: Length,
    /// How many more nodes must be taken to open it.
    pub nodes_needed: u8,
}

/// A round part of a sector.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Terrain {
    /// What it is.
    pub kind: TerrainKind,
    /// Where its middle is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// How far it reaches.
    #[serde(serialize_with = "plain")]
    pub radius: Length,
}

/// A kind of terrain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TerrainKind {
    /// It stops ships and shots, and hurts nobody.
    Rock,
    /// It hides a ship from enemies that are not close, and hides the lines from the player.
    Nebula,
}

/// A shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bullet {
    /// The seat that fired it, or `None` if an enemy did.
    pub seat: Option<Seat>,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its velocity.
    #[serde(serialize_with = "per_second")]
    pub vel: Vec2,
    /// Ticks until it fades.
    pub life: u8,
}

impl View {
    /// The ships that are not destroyed.
    pub fn flying(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().filter(|ship| ship.is_flying)
    }

    /// Whether a point is inside a nebula.
    pub fn is_in_nebula(&self, pos: Vec2) -> bool {
        self.terrain.iter().any(|terrain| terrain.hides(pos))
    }

    /// How much of space a player is shown. A screen of any shape shows as much as a square with this side.
    pub fn shown(&self) -> Length {
        Length(px(if self.ticks_left.is_some() { 960 } else { 1120 }))
    }
}

impl Terrain {
    pub(super) fn hides(&self, pos: Vec2) -> bool {
        self.kind == TerrainKind::Nebula && SPACE.offset(self.pos, pos).is_shorter_than(self.radius.0)
    }
}

impl Ship {
    /// How far the ship turns in a tick, with the buttons that are held now. Released rules depend on it.
    pub fn turn(&self) -> Angle {
        let way = i32::from(self.controls.has(RIGHT)) - i32::from(self.controls.has(LEFT));
        self.turn_rate.times(way * i32::from(self.is_flying))
    }
}

/// How fast a ship turns in revision 1.
pub(super) fn released_turn_rate() -> Angle {
    TURN
}
