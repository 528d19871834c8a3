//! The constants that every revision shares. Released rules depend on their values.

use crate::math::{Vec2, px};

/// The game's name in URLs and messages.
pub const ID: &str = "whirligig";
/// The width and height of the area that holds the planets. The origin is its centre.
pub const FIELD: Vec2 = Vec2::new(px(1600), px(900));
/// The most projectiles that can be in flight: five shots, each throwing a cluster of four.
pub const MOST_SHOTS: usize = 20;
