//! Dungeon: walk to the goal of one map after another, among enemies that step at random. The maps are drawn
//! in text characters, called glyphs.

mod bot;
mod constants;
mod event;
mod moves;
pub(crate) mod r1;
mod view;
mod walls;

pub use constants::{FLOORS, FULL_HEALTH, GLYPHS, ID};
pub use event::Event;
pub use moves::{Cell, Move};
pub use view::{Ending, Enemy, Item, View};
