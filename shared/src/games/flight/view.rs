//! A sortie as everyone sees it.

use serde::{Deserialize, Serialize};

use super::{FULL_ENERGY, SPACE, level::MOST_ENEMIES};
use crate::{
    Seat,
    game::{Controls, LONGEST_RUN},
    math::{
        Angle, Length, Vec2,
        float::{per_second, plain},
        px,
    },
};

/// A sortie at one tick.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// Since the start.
    pub ticks: u32,
    /// The sector or wave, from 1.
    pub level: u16,
    /// Once it is cleared, the ticks until the next.
    pub lull: u8,
    /// Ticks since the last ship was destroyed.
    pub lost_for: u8,
    /// The team's points.
    pub score: u32,
    /// In seat order.
    pub ships: Vec<Ship>,
    /// Those of this level that are left.
    pub enemies: Vec<Enemy>,
    /// Likewise.
    pub nodes: Vec<Node>,
    /// Both sides'.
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
    /// How it moves.
    #[serde(serialize_with = "per_second")]
    pub vel: Vec2,
    /// Where its nose points.
    #[serde(serialize_with = "plain")]
    pub heading: Angle,
    /// What its seat holds.
    pub controls: Controls,
    /// Up to [`FULL_ENERGY`].
    pub energy: u16,
    /// Ticks until it can fire.
    pub reload: u8,
    /// Ticks until its energy comes back.
    pub drained: u8,
    /// Ticks for which it cannot be hit.
    pub safe: u8,
    /// False while it is destroyed.
    pub is_flying: bool,
    /// If its player has gone for good, the score that they left with.
    pub left_with: Option<u32>,
    /// Enemies that it destroyed.
    pub kills: u16,
    /// Nodes that it collected.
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
    /// Circling its post.
    Patrol,
    /// What its breed does.
    Hunt,
    /// Getting away.
    BreakOff,
}

/// An enemy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Enemy {
    /// Unique in its level.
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
    /// How it moves.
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
    /// Unique in its level.
    pub id: u8,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
}

/// A shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bullet {
    /// Whose it is; none for an enemy's.
    pub seat: Option<Seat>,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// How it moves.
    #[serde(serialize_with = "per_second")]
    pub vel: Vec2,
    /// Ticks until it fades.
    pub life: u8,
}

impl Breed {
    /// How near a shot must come to hit it.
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

    pub(super) fn is_valid(&self, seats: u8) -> bool {
        let is_near = |pos, vel: Vec2| SPACE.contains(pos) && vel.fits(px(64));
        let is_sound = |(seat, ship): (Seat, &Ship)| {
            ship.seat == seat && is_near(ship.pos, ship.vel) && ship.energy <= FULL_ENERGY
        };
        self.ticks <= LONGEST_RUN
            && (1..=1 + self.ticks / 100).contains(&self.level.into())
            && self.ships.len() == usize::from(seats)
            && self.enemies.len().max(self.nodes.len()) <= MOST_ENEMIES.into()
            && self.bullets.len() <= 256
            && Seat::all().zip(&self.ships).all(is_sound)
            && self.enemies.iter().all(|enemy| is_near(enemy.pos, enemy.vel) && enemy.health > 0)
            && self.nodes.iter().all(|node| SPACE.contains(node.pos))
            && self
                .bullets
                .iter()
                .all(|shot| is_near(shot.pos, shot.vel) && shot.seat.is_none_or(|by| by.0 < seats))
    }
}
