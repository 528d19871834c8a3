//! The constants that every revision shares. Released rules depend on their values.

use crate::math::{Length, px};

/// Squid Run's name in URLs and messages.
pub const SQUID_RUN: &str = "squid-run";
/// Flappy Duck's name in URLs and messages.
pub const FLAPPY_DUCK: &str = "flappy-duck";

/// How far the floor is below the ceiling.
pub const FLOOR: Length = Length(px(640));
/// The most ink that a squid can have.
pub const FULL_INK: u8 = 200;
