//! The constants that every revision shares. Released rules depend on their values.

use crate::math::{Torus, Vec2, px};

/// The game's name in URLs and messages.
pub const ID: &str = "five-point-five";

/// The width and height of the arena, whose edges wrap. The origin is its top left corner.
pub const ARENA_SIZE: Vec2 = Vec2::new(px(1600), px(900));

/// The geometry of the arena, for measuring across its edges.
pub(super) const ARENA: Torus = Torus { size: ARENA_SIZE };
