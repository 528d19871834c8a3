//! What happens in a match, for clients to show and play.

use serde::Serialize;

use super::{PowerUp, RockId, RockSize};
use crate::{
    Seat,
    game::GameEvent,
    math::{
        Angle, Vec2,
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
        /// From 1.
        round: u8,
    },
    /// A ship fired.
    #[non_exhaustive]
    Fired {
        /// Whose ship.
        seat: Seat,
        /// The seat's count of its shots, which wraps.
        shot: u16,
        /// The muzzle.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        /// Where the ship pointed.
        #[serde(serialize_with = "plain")]
        heading: Angle,
        /// The power shots that the ship had.
        power: u8,
    },
    /// A rock split or, if small, vanished.
    #[non_exhaustive]
    RockBroke {
        /// Which rock.
        rock: RockId,
        /// Its family.
        family: u16,
        /// Its size.
        size: RockSize,
        /// Its centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        /// Its velocity.
        #[serde(serialize_with = "per_second")]
        vel: Vec2,
        /// Who shot it, unless it crumbled.
        by: Option<Seat>,
    },
    /// A bullet struck a ship.
    #[non_exhaustive]
    Hit {
        /// Whose ship.
        seat: Seat,
        /// Whose bullet.
        by: Seat,
        /// As in [`Event::Fired`].
        shot: u16,
        /// What it did.
        impact: Impact,
        /// Where it struck.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
        /// Where the bullet was going.
        #[serde(serialize_with = "plain")]
        heading: Angle,
    },
    /// A ship bounced off a rock and lost shield.
    #[non_exhaustive]
    Bumped {
        /// Whose ship.
        seat: Seat,
        /// Which rock.
        rock: RockId,
        /// Where they touched.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A ship with no shield hit a rock.
    #[non_exhaustive]
    Wrecked {
        /// Whose ship.
        seat: Seat,
        /// Who shoved it there, if anyone.
        by: Option<Seat>,
        /// Its centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A wrecked ship came back.
    #[non_exhaustive]
    Respawned {
        /// Whose ship.
        seat: Seat,
        /// Its centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// A ship collected a power-up.
    #[non_exhaustive]
    Collected {
        /// Whose ship.
        seat: Seat,
        /// What it got.
        power_up: PowerUp,
        /// How many of those it now has.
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
        /// Whose ship.
        seat: Seat,
        /// Who last shot it, unless the closing arena did it alone.
        by: Option<Seat>,
        /// Its centre.
        #[serde(serialize_with = "plain")]
        pos: Vec2,
    },
    /// At most one ship is left.
    #[non_exhaustive]
    RoundOver {
        /// `None` is a draw.
        winner: Option<Seat>,
    },
}

/// What a bullet did to a ship.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Impact {
    /// Only pushed it, as rocks are left.
    Push,
    /// The shield took it all.
    Shield,
    /// It reached the hull.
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
            | Self::RoundOver { .. } => true,
            Self::Fired { .. }
            | Self::RockBroke { .. }
            | Self::Hit { .. }
            | Self::Bumped { .. }
            | Self::Respawned { .. }
            | Self::Collected { .. } => false,
        }
    }

    fn seen_by(&self, _viewer: Option<Seat>) -> Option<Self> {
        Some(*self)
    }
}
