//! Five Point Five: two to five ships clear a field of rocks, and then duel.
//!
//! While any rock is left, bullets only push. When the last one breaks they do damage, and the
//! last ship wins the round.

mod event;
mod view;

pub use event::{Event, Impact};
pub use view::{
    Bullet, Formation, Phase, Pickup, PowerUp, PowerUps, Rock, RockId, RockSize, Ship, Status, View,
};

use crate::{
    game::Controls,
    math::{Torus, Vec2, px},
};

/// The game's name in URLs and messages.
pub const ID: &str = "five-point-five";

/// Turns anticlockwise.
pub const LEFT: Controls = Controls(1);
/// Turns clockwise.
pub const RIGHT: Controls = Controls(1 << 1);
/// Speeds up along the heading.
pub const THRUST: Controls = Controls(1 << 2);
/// Fires as fast as the gun reloads.
pub const FIRE: Controls = Controls(1 << 3);

/// The width and height of the arena, whose edges wrap. The origin is its top left corner.
pub const ARENA_SIZE: Vec2 = Vec2::new(px(1600), px(900));

const ARENA: Torus = Torus { size: ARENA_SIZE };
