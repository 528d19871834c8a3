//! The kinds of enemy, and the things that an enemy can be doing. Snapshots store both by their order, so a new
//! variant goes last.

use serde::{Deserialize, Serialize};

use crate::math::{Length, px};

/// A kind of enemy. Revision 1 has only the first four.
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
    /// Slow and tough. Fires several shots at a time.
    Hulk,
    /// Tiny and weak. Circles a ship with its pack, and then they all dive.
    Mite,
    /// Breaks into mites when it is destroyed.
    Splitter,
    /// Stays back, and launches mites.
    Carrier,
    /// Has no gun, and gives health to the enemies near it.
    Mender,
    /// Crosses a ship's path, and lays mines.
    Bomber,
    /// Has a shield in front, which drops while it fires.
    Warden,
    /// Has no gun, and raises the alarm unless it is destroyed first.
    Scout,
    /// Is cloaked until it is about to fire.
    Phantom,
    /// A part that fires shots.
    Turret,
    /// A part that fires missiles.
    Launcher,
    /// A part whose beam sweeps round as its host turns.
    Emitter,
    /// Blows up soon after a ship comes near, or when it is shot. The blast also hurts enemies.
    Mine,
    /// Follows a ship for a few seconds.
    Missile,
    /// Holds a node, and is shielded until its parts are destroyed.
    Station,
    /// Hoshi's boss. It is shielded until its parts are destroyed.
    Mothership,
}

/// What an enemy is doing. Revision 1 has only the first three.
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
    /// It is arriving, and can neither hit nor be hit yet.
    Arrive,
    /// It is about to attack.
    WindUp,
    /// It is lunging, or its beam is on.
    Attack,
    /// It is hurt, and has drawn back to mend.
    Retreat,
}

impl Breed {
    /// The radius within which a shot hits an enemy of this breed. Released rules depend on it.
    pub fn radius(self) -> Length {
        Length(px(match self {
            Self::Missile => 12,
            Self::Mite => 14,
            Self::Mine => 16,
            Self::Dart | Self::Scout => 20,
            Self::Turret | Self::Launcher | Self::Emitter => 23,
            Self::Wing | Self::Lancer | Self::Mender | Self::Phantom => 25,
            Self::Splitter | Self::Bomber | Self::Warden => 32,
            Self::Hulk => 42,
            Self::Carrier => 60,
            Self::Station => 70,
            Self::Mothership => 88,
        }))
    }

    /// Whether it is only another enemy's ammunition. A wave can end while such things are left.
    pub fn is_ordnance(self) -> bool {
        matches!(self, Self::Mine | Self::Missile)
    }
}
