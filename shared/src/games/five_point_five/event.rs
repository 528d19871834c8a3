//! What happens in a match. Clients turn these events into effects and sounds.

use serde::Serialize;

use super::{
    equipment::{Perk, PowerUp},
    rock_id::{RockId, RockSize},
    view::{BulletKind, RockKind},
};
use crate::{
    Seat,
    game::GameEvent,
    math::{
        Angle, Length, Vec2,
        float::{per_second, plain},
    },
};

/// Something that happened in one tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The countdown ended.
    #[non_exhaustive]
    RoundBegan {
        /// The number of the round, from 1.
        round: u8,
    },
    /// A ship fired.
    #[non_exhaustive]
    Fired {
        /// The seat that fired.
        seat: Seat,
        /// How many shots the seat has fired. The count wraps.
        shot: u16,
        /// Where the bullet started.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        /// Where the ship pointed.
        #[serde(serialize_with = "plain")]
        heading: Angle,
        /// How many power shots the ship had.
        power: u8,
        /// The kind of bullet.
        kind: BulletKind,
    },
    /// A rock split or, if small, vanished.
    #[non_exhaustive]
    RockBroke {
        /// The rock that broke.
        rock: RockId,
        /// The family of the rock, as in [`Rock::family`](super::Rock::family).
        family: u16,
        /// Its size.
        size: RockSize,
        /// What was special about it.
        kind: RockKind,
        /// Its centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        /// Its velocity.
        #[serde(serialize_with = "per_second")]
        vel: Vec2,
        /// The seat that broke the rock, or `None` if it crumbled or fell into a black hole.
        by: Option<Seat>,
    },
    /// A bullet struck a ship.
    #[non_exhaustive]
    Hit {
        /// The seat whose ship was hit.
        seat: Seat,
        /// The seat that fired the bullet.
        by: Seat,
        /// The number of the shot, as in [`Event::Fired`].
        shot: u16,
        /// What the bullet did to the ship.
        impact: Impact,
        /// Where the bullet struck.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        /// Where the bullet was going.
        #[serde(serialize_with = "plain")]
        heading: Angle,
    },
    /// A ship bounced off a rock and lost shield.
    #[non_exhaustive]
    Bumped {
        /// The seat whose ship bounced.
        seat: Seat,
        /// The rock that it bounced off.
        rock: RockId,
        /// Where they touched.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A ship with no shield hit a rock, or was hurt by a hazard or a blast before the duel.
    #[non_exhaustive]
    Wrecked {
        /// The seat whose ship was wrecked.
        seat: Seat,
        /// The seat that shoved the ship into the rock, if any did.
        by: Option<Seat>,
        /// Its centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A wrecked ship came back.
    #[non_exhaustive]
    Respawned {
        /// The seat whose ship came back.
        seat: Seat,
        /// Its centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A ship collected a power-up.
    #[non_exhaustive]
    Collected {
        /// The seat whose ship collected it.
        seat: Seat,
        /// The kind of power-up.
        power_up: PowerUp,
        /// How many of that kind the ship now has.
        level: u8,
        /// Where the power-up was.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// Rocks began to break by themselves.
    Crumbling,
    /// The last rock broke.
    DuelBegan,
    /// The arena began to close in.
    Closing,
    /// A ship lost the last of its hull.
    #[non_exhaustive]
    Destroyed {
        /// The seat whose ship was destroyed.
        seat: Seat,
        /// The seat that last shot the ship, or `None` if the closing arena alone destroyed it.
        by: Option<Seat>,
        /// Its centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// The round ended, because at most one ship is left.
    #[non_exhaustive]
    RoundOver {
        /// The winner of the round, or `None` for a draw.
        winner: Option<Seat>,
    },
    /// A ship began a dash.
    #[non_exhaustive]
    Dashed {
        /// The seat that dashed.
        seat: Seat,
        /// Where the dash began.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        /// Where it goes.
        #[serde(serialize_with = "plain")]
        heading: Angle,
    },
    /// A dash turned a bullet back.
    #[non_exhaustive]
    Parried {
        /// The seat that dashed.
        seat: Seat,
        /// The seat whose bullet it was.
        by: Seat,
        /// The number of the shot, as in [`Event::Fired`].
        shot: u16,
        /// Where the bullet was caught.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A dashing ship hit another. Both stand still for a moment, and then the other flies off.
    #[non_exhaustive]
    Rammed {
        /// The seat whose ship was hit.
        seat: Seat,
        /// The seat that dashed.
        by: Seat,
        /// What the dash did to the ship.
        impact: Impact,
        /// Where the ships touched.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        /// Where the dash was going.
        #[serde(serialize_with = "plain")]
        heading: Angle,
    },
    /// A rock was hit, and did not break.
    #[non_exhaustive]
    Chipped {
        /// The rock.
        rock: RockId,
        /// What is special about it.
        kind: RockKind,
        /// How many more hits break it.
        hits_left: u8,
        /// The seat that hit it, if any did.
        by: Option<Seat>,
        /// Its centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// Something blew up.
    #[non_exhaustive]
    Blast {
        /// What blew up.
        cause: BlastCause,
        /// The seat that caused it, if any did.
        by: Option<Seat>,
        /// Its centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        /// How far it reached.
        #[serde(serialize_with = "plain")]
        radius: Length,
    },
    /// A blast, a beam or a black hole hurt a ship.
    #[non_exhaustive]
    Hurt {
        /// The seat whose ship was hurt.
        seat: Seat,
        /// How far the damage went.
        impact: Impact,
        /// The ship's centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A ship bounced off a bumper.
    #[non_exhaustive]
    Bounced {
        /// The seat whose ship bounced.
        seat: Seat,
        /// The ship's centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A ship went through a portal.
    #[non_exhaustive]
    Teleported {
        /// The seat whose ship it was.
        seat: Seat,
        /// Where it went in.
        #[serde(serialize_with = "plain")]
        from: Vec2,
        /// Where it came out.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A bullet changed a pickup into another kind.
    #[non_exhaustive]
    PickupChanged {
        /// What it gives now.
        power_up: PowerUp,
        /// Where it is.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A destroyed ship took its place at the edge of the arena.
    #[non_exhaustive]
    ReachedEdge {
        /// The seat whose ship it is.
        seat: Seat,
        /// Its place.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A seat picked a perk, or ran out of time and got the first.
    #[non_exhaustive]
    PerkTaken {
        /// The seat.
        seat: Seat,
        /// Its new perk.
        perk: Perk,
    },
}

/// What made a blast.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BlastCause {
    /// An explosive rock, whose blast spares nobody.
    Rock,
    /// A mine, which spares its own side.
    Mine,
    /// The shock wave at the end of a dash, which spares its own side.
    ShockWave,
}

/// What a blow did to a ship.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Impact {
    /// It only pushed the ship, as every bullet does before the duel.
    Push,
    /// The shield absorbed all the damage.
    Shield,
    /// Some of the damage reached the hull.
    Hull,
}

impl GameEvent for Event {
    fn key(&self) -> u64 {
        let key = |kind: u64, Seat(seat), detail: u16| kind << 24 | u64::from(seat) << 16 | u64::from(detail);
        let nobody = Seat(0);
        match *self {
            Self::RoundBegan { round } => key(0, nobody, round.into()),
            Self::Fired { seat, shot, .. } => key(1, seat, shot),
            Self::RockBroke { rock, .. } => key(2, nobody, rock.0),
            Self::Hit { by, shot, .. } => key(3, by, shot),
            Self::Bumped { seat, rock, .. } => key(4, seat, rock.0),
            Self::Wrecked { seat, .. } => key(5, seat, 0),
            Self::Respawned { seat, .. } => key(6, seat, 0),
            Self::Collected { seat, power_up, level, .. } => {
                key(7, seat, u16::from_be_bytes([power_up as u8, level]))
            }
            Self::Crumbling => key(8, nobody, 0),
            Self::DuelBegan => key(9, nobody, 0),
            Self::Closing => key(10, nobody, 0),
            Self::Destroyed { seat, .. } => key(11, seat, 0),
            Self::RoundOver { .. } => key(12, nobody, 0),
            Self::Dashed { seat, .. } => key(13, seat, 0),
            Self::Parried { by, shot, .. } => key(14, by, shot),
            Self::Rammed { seat, by, .. } => key(15, by, seat.0.into()),
            Self::Chipped { rock, .. } => key(16, nobody, rock.0),
            Self::Blast { cause, by, .. } => key(17, by.unwrap_or(nobody), cause as u16),
            Self::Hurt { seat, .. } => key(18, seat, 0),
            Self::Bounced { seat, .. } => key(19, seat, 0),
            Self::Teleported { seat, .. } => key(20, seat, 0),
            Self::PickupChanged { power_up, .. } => key(21, nobody, power_up as u16),
            Self::ReachedEdge { seat, .. } => key(22, seat, 0),
            Self::PerkTaken { seat, .. } => key(23, seat, 0),
        }
    }

    fn needs_confirming(&self) -> bool {
        match self {
            Self::Wrecked { .. }
            | Self::Destroyed { .. }
            | Self::RoundBegan { .. }
            | Self::Crumbling
            | Self::DuelBegan
            | Self::Closing
            | Self::RoundOver { .. }
            | Self::ReachedEdge { .. }
            | Self::PerkTaken { .. } => true,
            Self::Fired { .. }
            | Self::RockBroke { .. }
            | Self::Hit { .. }
            | Self::Bumped { .. }
            | Self::Respawned { .. }
            | Self::Collected { .. }
            | Self::Dashed { .. }
            | Self::Parried { .. }
            | Self::Rammed { .. }
            | Self::Chipped { .. }
            | Self::Blast { .. }
            | Self::Hurt { .. }
            | Self::Bounced { .. }
            | Self::Teleported { .. }
            | Self::PickupChanged { .. } => false,
        }
    }

    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(*self)
    }
}
