//! The kinds of arena, and the hazards that they are made of.

use serde::Serialize;

use crate::math::{
    Angle, Length, Vec2,
    float::{per_second, plain},
};

/// What a round's arena holds besides rocks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ArenaKind {
    /// A black hole in the centre.
    BlackHole,
    /// A pair of portals.
    Portals,
    /// A pulsar in the centre.
    Pulsar,
    /// Several bumpers.
    Bumpers,
    /// A ring of current round the centre.
    Current,
}

/// A round part of the arena that acts on ships, rocks, bullets and pickups.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hazard {
    /// Its centre, which never moves.
    #[serde(serialize_with = "plain")]
    pub pos: Vec2,
    /// The radius of its core or its mouth. For a current, it is that of the outer bank.
    #[serde(serialize_with = "plain")]
    pub radius: Length,
    /// What it does.
    #[serde(flatten)]
    pub kind: HazardKind,
}

/// What a hazard does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum HazardKind {
    /// It pulls things in. Its core hurts a ship and throws it out, and swallows anything else.
    #[non_exhaustive]
    BlackHole {
        /// How far its pull is felt.
        #[serde(serialize_with = "plain")]
        reach: Length,
    },
    /// Whatever flies into it comes out of the other portal, at the same velocity.
    #[non_exhaustive]
    Portal {
        /// The centre of the other portal.
        #[serde(serialize_with = "plain")]
        exit: Vec2,
    },
    /// Two opposite beams sweep round it, and hurt any ship that is not dashing. Its core is a bumper.
    #[non_exhaustive]
    Pulsar {
        /// Where one of the beams points.
        #[serde(serialize_with = "plain")]
        angle: Angle,
        /// How fast the beams turn.
        #[serde(serialize_with = "per_second")]
        spin: Angle,
        /// The length of each beam. They grow at the start of a round.
        #[serde(serialize_with = "plain")]
        reach: Length,
    },
    /// Everything bounces off it, and a ship is thrown off hard.
    Bumper,
    /// It carries everything between its two banks round its centre.
    #[non_exhaustive]
    Current {
        /// The radius of the inner bank.
        #[serde(serialize_with = "plain")]
        inner_radius: Length,
        /// How fast it flows. A positive speed is clockwise.
        #[serde(serialize_with = "per_second")]
        speed: Length,
    },
}
