//! Acorn: two squirrels push their luck.
//!
//! Flip cards for acorns, and keep them before a zero takes them all. The first to save ten wins.

mod bot;
mod constants;
mod event;
mod moves;
mod odds;
pub(crate) mod r1;
mod view;

pub use constants::{GOAL, ID, ROW};
pub use event::Event;
pub use moves::Move;
pub use view::View;
