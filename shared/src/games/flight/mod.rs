//! Sector 7G and Hoshi: up to four ships fight for one shared score, in a large space whose edges wrap.
//!
//! In revision 1 they are one game with two cameras. From revision 2, Sector 7G is a raid and Hoshi is a hunt.

mod aim;
mod breed;
mod constants;
mod controls;
mod equipment;
mod event;
pub(crate) mod r1;
pub(crate) mod r2;
mod view;

pub use breed::{Breed, Tactic};
pub use constants::{BEAM_LENGTH, FULL_ALARM, FULL_ENERGY, HOSHI, SECTOR_7G, SPACE_SIZE, TURN};
pub use controls::{FIRE, GENTLY, LEFT, PICK_UPGRADE, RIGHT, THRUST, aimed};
pub use equipment::{Power, Upgrade, Upgrades};
pub use event::Event;
// Only the benchmark uses this, so it is no part of the promised API.
#[doc(hidden)]
pub use r2::trial::{Habit, trial};
pub use view::{Bullet, Enemy, Gate, Multiplier, Node, Ship, Terrain, TerrainKind, View};
