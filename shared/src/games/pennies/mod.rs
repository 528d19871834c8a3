//! Matching pennies, the smallest game with a secret. It exists only in tests, which use it to check the syncing
//! of secrets and the handling of a game with two revisions.
//!
//! Both seats choose a side in secret. Seat 0 scores if the sides match, and seat 1 scores if they differ.

mod bot;
pub(crate) mod r1;
pub(crate) mod r2;
mod view;

pub(crate) use view::{Event, ID, Side, TURN_MS, View};
