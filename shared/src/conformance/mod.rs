//! Tests that every game must pass, in one call.
//!
//! ```
//! # fn arcade() -> seedcade_shared::Arcade { seedcade_shared::Arcade::new("den", "The Den").built_in("acorn") }
//! # fn main() -> Result<(), seedcade_shared::conformance::Fault> {
//! seedcade_shared::conformance::check(&arcade())
//! # }
//! ```
//!
//! Each revision is played with every number of seats, and with its least and greatest settings. Its players are idle,
//! then random and unruly, then its own bots. [`FaultKind`] lists what is looked for.
//!
//! It can only find what those matches reach. It runs on one machine, so it cannot tell that a float's `sin` differs
//! on another. And it knows a secret only if [`disguise`](crate::game::TurnBasedGame::disguise) replaces it.

mod copies;
mod ending;
mod fault;
mod json;
mod moves;
mod playable;
pub(crate) mod players;
mod repeats;
mod secrets;
#[cfg(test)]
mod tests;
mod trial;
mod watch;

use std::time::Duration;

pub use fault::{Fault, FaultKind};

use crate::{Arcade, sim::Revision};

/// How long one step of a match may take before the game counts as stuck in a loop.
const PATIENCE: Duration = Duration::from_secs(30);

/// Checks every revision of every game that was added to `arcade` by its type, and returns the first fault.
/// The built-in games have passed already. The same game always gets the same matches, so a fault comes again.
pub fn check(arcade: &Arcade) -> Result<(), Fault> {
    check_some(arcade, |revision, _| !revision.is_built_in, PATIENCE)
}

/// `is_wanted` is asked about each numbered setup of each revision.
pub(crate) fn check_some(
    arcade: &Arcade,
    is_wanted: impl Fn(&Revision, u64) -> bool,
    patience: Duration,
) -> Result<(), Fault> {
    arcade.check().map_err(|error| Fault::new(FaultKind::BadInfo, error.to_string()))?;
    arcade.revisions().iter().try_for_each(|revision| {
        let (arcade, game) = (arcade.clone(), revision.info);
        let setups = Vec::from_iter(trial::setups(game).filter(|&number| is_wanted(revision, number)));
        watch::run(game, patience, move |progress| trial::play_all(&arcade, game, &setups, progress))
    })
}
