//! Sector 7G and Hoshi: up to four ships fight for one shared score, in a large space whose edges wrap.
//!
//! A ship has one store of energy, which feeds both its shield and its gun.

mod constants;
mod controls;
mod event;
pub(crate) mod r1;
mod view;

pub use constants::{FULL_ENERGY, HOSHI, SECTOR_7G, SPACE_SIZE, TURN};
pub use controls::{FIRE, LEFT, RIGHT, THRUST, aimed};
pub use event::Event;
pub use view::{Breed, Bullet, Enemy, Node, Ship, Tactic, View};
