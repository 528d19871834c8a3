//! Whirligig: artillery among planets whose gravity bends every shot.
//!
//! Two to six tanks take turns to fire, and spend what they earn in a shop between rounds. The *mover* is
//! the seat that has the turn.

mod bot;
mod constants;
pub(crate) mod engine;
mod event;
mod moves;
pub(crate) mod r1;
pub(crate) mod r2;
mod shot;
mod sky;
mod tank;
mod view;
mod weapon;

pub use constants::{FIELD, ID, MOST_SHOTS};
pub use event::Event;
pub use moves::Move;
pub use shot::Shot;
pub use sky::{CORE, Circle, Sky};
pub use tank::{FULL_HEALTH, MOST_STOCK, TANK_RADIUS, Tally, Tank, UNLIMITED};
pub use view::{Phase, View};
pub use weapon::{Aim, Item, Projectile, Shell, Weapon};
