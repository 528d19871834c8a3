//! Squid Run and Flappy Duck: everyone races along the same endless course, with one button.
//!
//! All runners stay level with each other at `x` = 0, and the course moves past them.

mod constants;
mod controls;
pub(crate) mod engine;
mod event;
pub(crate) mod r1;
pub(crate) mod r2;
mod view;
mod zone;

pub use constants::{DAZE_TICKS, FLAPPY_DUCK, FLOOR, FULL_INK, MEDAL_GAPS, SQUID_RUN};
pub use controls::RISE;
pub use event::Event;
pub use view::{Body, Kind, Runner, Thing, View};
pub use zone::{Zone, ZoneStart};
