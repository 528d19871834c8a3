//! What players, bots and spectators see, which is everything.
//!
//! Velocities and turns are per tick. JSON gives pixels and degrees, and rates per second.

use serde::{Deserialize, Serialize};

use super::{
    equipment::{Perk, PowerUp, PowerUps},
    hazard::{ArenaKind, Hazard},
    rock_id::{RockId, RockSize},
};
use crate::{
    Rng, Seat, Seed,
    game::Controls,
    math::{
        Angle, Length, Vec2,
        float::{per_second, plain},
    },
};

/// A match at one tick.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The width and height of the arena.
    #[serde(serialize_with = "plain")]
    pub arena: Vec2,
    /// The number of the round, from 1.
    pub round: u8,
    /// How many rounds a seat must win to win the match.
    pub wins_needed: u8,
    /// How the match is won.
    pub mode: Mode,
    /// In a race, the score that wins the match.
    pub goal: Option<u32>,
    /// Whether this round is over, and no other will follow it.
    pub decided: bool,
    /// The kind of this round's arena. Revision 1 has none.
    pub arena_kind: Option<ArenaKind>,
    /// How this round's rocks were laid out.
    pub formation: Formation,
    /// The part of the round that is being played.
    #[serde(flatten)]
    pub phase: Phase,
    /// The ticks since the phase began.
    pub phase_ticks: u32,
    /// The ticks until the countdown ends, rocks start to crumble, the arena starts to close or the pause
    /// ends.
    pub ticks_left: u32,
    /// Whether rocks are breaking by themselves.
    pub crumbling: bool,
    /// The radius of the safe circle, once the arena has started to close. Ships outside it take damage.
    #[serde(serialize_with = "plain")]
    pub closing_radius: Option<Length>,
    /// How fast a ship turns after the slow start of a turn.
    #[serde(serialize_with = "per_second")]
    pub turn_rate: Angle,
    /// Each seat's ship, in seat order.
    pub ships: Vec<Ship>,
    /// The rocks, sorted by id.
    pub rocks: Vec<Rock>,
    /// The bullets in flight.
    pub bullets: Vec<Bullet>,
    /// The power-ups that are drifting in the arena.
    pub pickups: Vec<Pickup>,
    /// The parts of the arena that act on whatever comes near them.
    pub hazards: Vec<Hazard>,
    /// The mines that ships have left.
    pub mines: Vec<Mine>,
}

/// How a match is won.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// The last ship wins the round, and enough rounds win the match.
    Classic,
    /// As in `Classic`, but two teams win and lose together.
    Teams,
    /// Destroyed ships come back, each duel has a fixed length, and the first to reach the goal wins.
    Race,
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
    /// Bullets damage ships, and a destroyed ship stays out for the round.
    Duel,
    /// The pause after a round.
    #[non_exhaustive]
    RoundOver {
        /// The winner of the round, or `None` for a draw. With teams it is one of the winning team, and in a
        /// race it is the leader.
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
    /// A few clumps, each moving in its own direction.
    Clusters,
    /// A ring round the centre that slowly unwinds.
    Ring,
    /// One fast group that moves in one direction.
    Swarm,
    /// Rocks with random positions and directions.
    Scatter,
}

/// A seat's ship, and its tallies.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ship {
    /// The seat that flies the ship.
    pub seat: Seat,
    /// Its team, 0 or 1, if the match has teams.
    pub team: Option<u8>,
    /// Whether the ship is in play. A ship that is not keeps drifting, but is not drawn unless it is `at_edge`.
    pub status: Status,
    /// Whether the ship is destroyed, and now slides along the arena's edge, firing shots that only push.
    pub at_edge: bool,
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
    /// The strength of its shield, in percent.
    pub shield: u8,
    /// The strength of its hull, in percent.
    pub hull: u8,
    /// What it has collected this round.
    pub power_ups: PowerUps,
    /// The gun that it has collected, if any: [`PowerUp::Spread`] or [`PowerUp::Homing`].
    pub gun: Option<PowerUp>,
    /// What its dash also does, if anything: [`PowerUp::Mines`] or [`PowerUp::ShockWave`].
    pub gadget: Option<PowerUp>,
    /// Its dash. Revision 1 has none.
    pub dash: Option<Dash>,
    /// The perks that its seat has picked, oldest first.
    pub perks: Vec<Perk>,
    /// The three perks from which its seat may pick now, if it may.
    pub offer: Option<[Perk; 3]>,
    /// The seat's points in the match.
    pub score: u32,
    /// How many rounds the seat has won.
    pub wins: u8,
}

/// The state of a ship's dash.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dash {
    /// How far it has recharged, in percent. The ship can dash at 100.
    pub charge: u8,
    /// Whether the ship is dashing.
    pub active: bool,
    /// Whether the ship turns back bullets now.
    pub parrying: bool,
}

/// Whether a ship is in play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// The ship is in play.
    Flying,
    /// The ship has just come back from a wreck, so rocks and bullets pass through it.
    Safe,
    /// The ship hit a rock with no shield, and will be back soon.
    Wrecked,
    /// The ship is out until the next round.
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

/// A rock.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rock {
    /// An id that no other rock in this round has.
    pub id: RockId,
    /// A number shared by a large rock and all the rocks that it splits into.
    pub family: u16,
    /// Its size.
    pub size: RockSize,
    /// What is special about it.
    pub kind: RockKind,
    /// How many more hits break it.
    pub hits_left: u8,
    /// How many hits broke it when it was whole.
    pub hits: u8,
    /// Whether it is explosive and about to blow up.
    pub lit: bool,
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
    /// The seed of its outline.
    #[serde(skip)]
    pub(super) shape: u32,
}

/// What is special about a rock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RockKind {
    /// One hit breaks it.
    Plain,
    /// It breaks with a blast, which sets off other explosive rocks.
    Explosive,
    /// It takes several hits.
    Armoured,
    /// It takes many hits, each of which scores, and it is full of power-ups.
    Rich,
}

impl Rock {
    /// The corners of the rock's outline, relative to its centre and before turning by `angle`. They are only
    /// for drawing: collisions use `radius`.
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
    /// Who fired it, or who last turned it back.
    pub seat: Seat,
    /// How it flies, and what it does.
    pub kind: BulletKind,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// Its velocity.
    #[serde(serialize_with = "per_second")]
    pub vel: Vec2,
    /// How many power shots its ship had when it fired.
    pub power: u8,
    /// The ticks until it disappears.
    pub ticks_left: u16,
}

/// How a bullet flies, and what it does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BulletKind {
    /// The bullet of the gun that every ship starts with.
    Plain,
    /// One of the three light bullets of [`PowerUp::Spread`].
    Spread,
    /// The bullet of [`PowerUp::Homing`].
    Homing,
    /// A bullet that a dash has turned back. It hangs still for a moment, and then flies at whoever fired it.
    Returned,
    /// A shot from the edge, which only pushes.
    Nudge,
}

/// A mine, which blows up when a rival comes near or a bullet hits it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mine {
    /// Who left it.
    pub seat: Seat,
    /// Where it is.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// A rival's ship that comes within this radius sets it off.
    #[serde(serialize_with = "plain")]
    pub radius: Length,
    /// Whether a ship can set it off yet.
    pub armed: bool,
    /// The ticks until it disappears.
    pub ticks_left: u16,
}

/// A power-up that is drifting in the arena.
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
    /// The ticks until it disappears.
    pub ticks_left: u16,
}
