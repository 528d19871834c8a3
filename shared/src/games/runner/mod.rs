//! Squid Run and Flappy Duck: everyone races along the same endless course, with one button.
//!
//! All runners stay level with each other at `x` = 0, and the course moves past them.

mod constants;
mod controls;
mod event;
pub(crate) mod r1;
mod view;

pub use constants::{FLAPPY_DUCK, FLOOR, FULL_INK, SQUID_RUN};
pub use controls::RISE;
pub use event::Event;
pub use view::{Body, Kind, Runner, Thing, View};
