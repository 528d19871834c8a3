//! The constants that every revision shares. Released rules depend on their values.

use crate::math::{Angle, Length, Torus, Vec2, px};

/// Sector 7G's name in URLs and messages.
pub const SECTOR_7G: &str = "sector-7g";
/// Hoshi's name in URLs and messages.
pub const HOSHI: &str = "hoshi";

/// The width and height of space, whose edges wrap.
pub const SPACE_SIZE: Vec2 = Vec2::new(px(4000), px(4000));
/// The most energy that a ship can have.
pub const FULL_ENERGY: u16 = 1000;
/// The highest that a sector's alarm goes.
pub const FULL_ALARM: u8 = 5;
/// How far an emitter's beam reaches.
pub const BEAM_LENGTH: Length = Length(px(330));
/// How far a ship turns in a tick, unless its [`turn_rate`](super::Ship::turn_rate) differs.
pub const TURN: Angle = Angle::turns(1, 110);

/// The geometry of space, for measuring across its edges.
pub(super) const SPACE: Torus = Torus { size: SPACE_SIZE };
pub(super) const NORTH: Angle = Angle::degrees(-90);
