//! What players, bots and spectators see, which is everything.
//!
//! Velocities and turns are per tick. JSON gives pixels and degrees, and rates per second.

use serde::{Deserialize, Serialize};

use crate::{
    Seat, Seed,
    game::Controls,
    math::{
        Angle, Length, Vec2,
        float::{per_second, plain},
    },
    rng::Rng,
};

/// A match at one tick.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The width and height of the arena.
    #[serde(serialize_with = "plain")]
    pub arena: Vec2,
    /// The round, from 1.
    pub round: u8,
    /// The round wins that take the match.
    pub wins_needed: u8,
    /// How this round's rocks were laid out.
    pub formation: Formation,
    /// Where the round stands.
    #[serde(flatten)]
    pub phase: Phase,
    /// Ticks since the phase began.
    pub phase_ticks: u32,
    /// Ticks until the countdown ends, rocks crumble, the arena closes in or the pause ends.
    pub ticks_left: u32,
    /// Whether rocks are breaking by themselves.
    pub crumbling: bool,
    /// Once the arena closes in: ships further than this from its centre take damage.
    #[serde(serialize_with = "plain")]
    pub closing_radius: Option<Length>,
    /// How fast a ship turns after the slow start of a turn.
    #[serde(serialize_with = "per_second")]
    pub turn_rate: Angle,
    /// One per seat, in seat order.
    pub ships: Vec<Ship>,
    /// In order of id.
    pub rocks: Vec<Rock>,
    /// Those in flight.
    pub bullets: Vec<Bullet>,
    /// Power-ups adrift.
    pub pickups: Vec<Pickup>,
}

/// A part of a round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "phase", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// Ships may turn, and nothing else moves.
    Countdown,
    /// Bullets push ships but do not hurt them.
    Rocks,
    /// Bullets hurt, and nobody comes back.
    Duel,
    /// The pause after a round.
    #[non_exhaustive]
    RoundOver {
        /// `None` is a draw.
        winner: Option<Seat>,
    },
}

/// The shape of a field of rocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Formation {
    /// A band that streams across the arena.
    Belt,
    /// A few clumps, each with a course of its own.
    Clusters,
    /// A ring round the centre that slowly unwinds.
    Ring,
    /// One fast flock.
    Swarm,
    /// Anywhere, going anywhere.
    Scatter,
}

/// A seat's ship, and its tallies.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ship {
    /// Whose it is.
    pub seat: Seat,
    /// Whether it is in play. One that is not drifts on unseen.
    pub status: Status,
    /// Its centre.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its velocity.
    #[serde(serialize_with = "per_second")]
    pub vel: Vec2,
    /// The radius within which it is hit.
    #[serde(serialize_with = "plain")]
    pub radius: Length,
    /// Where its nose points.
    #[serde(serialize_with = "plain")]
    pub heading: Angle,
    /// How far it turned in the last tick.
    #[serde(serialize_with = "per_second")]
    pub turn: Angle,
    /// The buttons that its seat holds.
    pub controls: Controls,
    /// In percent.
    pub shield: u8,
    /// In percent.
    pub hull: u8,
    /// What it has collected this round.
    pub power_ups: PowerUps,
    /// Points in the match.
    pub score: u32,
    /// Rounds won in the match.
    pub wins: u8,
}

/// Whether a ship is in play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// In play.
    Flying,
    /// Just back from a wreck: rocks and bullets pass through it.
    Safe,
    /// Lost to a rock, and back soon.
    Wrecked,
    /// Out until the next round.
    Destroyed,
    /// Its player has left the match.
    Left,
}

impl Status {
    /// Whether the ship answers its controls.
    pub fn is_in_play(self) -> bool {
        matches!(self, Self::Flying | Self::Safe)
    }
}

/// Something that makes a ship better for the rest of the round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PowerUp {
    /// A faster reload.
    RapidFire,
    /// More push and more damage.
    PowerShots,
    /// A faster shield recharge.
    Recharge,
}

impl PowerUp {
    pub(super) const ALL: [Self; 3] = [Self::RapidFire, Self::PowerShots, Self::Recharge];
}

/// How many of each [`PowerUp`] a ship has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PowerUps {
    /// Of [`PowerUp::RapidFire`].
    pub rapid_fire: u8,
    /// Of [`PowerUp::PowerShots`].
    pub power_shots: u8,
    /// Of [`PowerUp::Recharge`].
    pub recharge: u8,
    /// The most of each that a ship can have.
    pub cap: u8,
}

/// A rock's place in the family tree of its round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RockId(pub(super) u16);

/// Large rocks split into medium ones, and those into small ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RockSize {
    /// As the round begins.
    Large,
    /// A third of a large one.
    Medium,
    /// Breaks into nothing.
    Small,
}

/// A rock.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rock {
    /// Unique in the round.
    pub id: RockId,
    /// Shared by all that came from one large rock.
    pub family: u16,
    /// Its generation.
    pub size: RockSize,
    /// Its centre.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its velocity.
    #[serde(serialize_with = "per_second")]
    pub vel: Vec2,
    /// The radius within which it is hit.
    #[serde(serialize_with = "plain")]
    pub radius: Length,
    /// How far its outline has turned.
    #[serde(serialize_with = "plain")]
    pub angle: Angle,
    /// How fast its outline turns.
    #[serde(serialize_with = "per_second")]
    pub spin: Angle,
    #[serde(skip)]
    pub(super) shape: u32,
}

impl Rock {
    /// Its corners in order round its centre, before turning by `angle`. Only for drawing.
    pub fn outline(&self) -> impl Iterator<Item = Vec2> + use<> {
        let mut rng = Rng::new(Seed::Open(self.shape.into()), &[]);
        let Length(radius) = self.radius;
        let corners = match self.size {
            RockSize::Large => rng.between(11, 14),
            RockSize::Medium => rng.between(8, 11),
            RockSize::Small => rng.between(6, 8),
        };
        (0..corners).map(move |corner| {
            let direction = Angle::turns(corner * 10 + rng.between(-3, 3), corners * 10);
            let percent = if rng.chance(20) { rng.between(72, 85) } else { rng.between(95, 112) };
            direction.vector(radius * percent / 100)
        })
    }
}

/// A bullet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Bullet {
    /// Who fired it.
    pub seat: Seat,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its velocity.
    #[serde(serialize_with = "per_second")]
    pub vel: Vec2,
    /// The power shots that its ship had.
    pub power: u8,
    /// Ticks until it fades.
    pub ticks_left: u16,
}

/// A power-up adrift.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pickup {
    /// What it gives.
    pub power_up: PowerUp,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its velocity.
    #[serde(serialize_with = "per_second")]
    pub vel: Vec2,
    /// Ticks until it fades.
    pub ticks_left: u16,
}
