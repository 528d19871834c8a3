//! Dungeon: walk to the goal of one map after another, past enemies and treasure. The maps are drawn
//! in text characters, called glyphs.

mod constants;
mod event;
mod moves;
pub(crate) mod r1;
pub(crate) mod r2;
mod route;
mod things;
mod view;
mod walls;
mod wire;

pub use constants::{FLOORS, FULL_HEALTH, GLYPHS, ID};
pub use event::Event;
pub use moves::{Cell, Move};
// Only the benchmark uses this, so it is no part of the promised API.
#[doc(hidden)]
pub use r2::solver::can_be_finished;
pub use things::{EnemyKind, Gift, ItemKind, Tool};
pub use view::{Ending, Enemy, Item, Pack, Threat, View};
