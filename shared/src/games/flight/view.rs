//! What everyone sees. These games have no secrets.

use serde::{Deserialize, Serialize};

use super::{
    constants::TURN,
    controls::{LEFT, RIGHT},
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
}

/// A kind of enemy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Breed {
    /// Flies to where a ship will be, and rams it.
    Dart,
    /// Swings round to a ship's side, and fires from there.
    Wing,
    /// Keeps its distance, and fires fast shots.
    Lancer,
    /// Slow and tough. Fires three at a time.
    Hulk,
}

/// What an enemy is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tactic {
    /// It circles the place where it started.
    Patrol,
    /// It attacks in the way of its breed.
    Hunt,
    /// It flees for a moment.
    BreakOff,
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
    /// Ticks until it hunts, if it is not hunting.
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

impl Breed {
    /// The radius within which a shot hits an enemy of this breed. Released rules depend on it.
    pub fn radius(self) -> Length {
        Length(px(match self {
            Self::Dart => 20,
            Self::Wing | Self::Lancer => 25,
            Self::Hulk => 42,
        }))
    }
}

impl View {
    /// The ships that are not destroyed.
    pub fn flying(&self) -> impl Iterator<Item = &Ship> {
        self.ships.iter().filter(|ship| ship.is_flying)
    }
}

impl Ship {
    /// How far the ship turns in a tick, with the buttons that are held now. Released rules depend on it.
    pub fn turn(&self) -> Angle {
        let way = i32::from(self.controls.has(RIGHT)) - i32::from(self.controls.has(LEFT));
        TURN.times(way * i32::from(self.is_flying))
    }
}
