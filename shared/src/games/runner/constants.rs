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
/// After a crash, a runner passes through things for this long.
pub const DAZE_TICKS: u8 = 90;
/// The gaps that a duck must pass for each medal, from revision 2.
pub const MEDAL_GAPS: [u32; 4] = [10, 20, 35, 50];
