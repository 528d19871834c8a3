//! The built-in games, and the functions that find a game by its id.
//!
//! Those functions look in this program's arcade, which has the built-in games unless another was [`install`]ed.
//!
//! A game has one or more *revisions*: numbered versions of its rules, each with its own settings. A released
//! revision never changes, so its replays can always be played again.
//!
//! ```
//! use seedcade_shared::games;
//!
//! let newest = games::find("acorn")?;
//! assert_eq!(games::revisions("acorn").last().map(|game| game.revision), Some(newest.revision));
//! assert_eq!(games::find_revision("acorn", 1)?.name, "Acorn");
//! # Ok::<(), seedcade_shared::Refusal>(())
//! ```

pub mod acorn;
pub mod dungeon;
pub mod five_point_five;
pub mod flight;
#[cfg(test)]
pub(crate) mod pennies;
pub mod runner;
pub mod stance;
#[cfg(test)]
mod tests;
pub mod whirligig;

use std::sync::OnceLock;

use crate::{Arcade, ArcadeError, Refusal, game::GameInfo};

static INSTALLED: OnceLock<Arcade> = OnceLock::new();

/// Seedcade itself: every revision of every built-in game.
pub fn seedcade() -> Arcade {
    let arcade = Arcade::new("seedcade", "Seedcade")
        .real_time::<five_point_five::r1::FivePointFive>()
        .real_time::<five_point_five::r2::FivePointFive>()
        .turn_based::<acorn::r1::Acorn>()
        .turn_based::<stance::r1::StanceGame>()
        .turn_based::<whirligig::engine::Whirligig<whirligig::r1::Rules>>()
        .turn_based::<whirligig::engine::Whirligig<whirligig::r2::Rules>>()
        .real_time::<flight::r1::FlightGame<flight::r1::Sector7G>>()
        .real_time::<flight::r2::FlightGame<flight::r2::Raid>>()
        .real_time::<flight::r1::FlightGame<flight::r1::Hoshi>>()
        .real_time::<flight::r2::FlightGame<flight::r2::Hunt>>()
        .real_time::<runner::engine::RunnerGame<runner::r1::Squid>>()
        .real_time::<runner::engine::RunnerGame<runner::r2::Squid>>()
        .real_time::<runner::engine::RunnerGame<runner::r1::Duck>>()
        .real_time::<runner::engine::RunnerGame<runner::r2::Duck>>()
        .turn_based::<dungeon::r1::Dungeon>()
        .turn_based::<dungeon::r2::Dungeon>();
    #[cfg(test)]
    let arcade = arcade.turn_based::<pennies::r1::Pennies>().turn_based::<pennies::r2::Pennies>();
    arcade
}

/// Checks `arcade`, and makes it the one that every room, session and replay of this program plays.
///
/// The server and the client do this as they start. Call it yourself only in another program that needs your games,
/// such as one that [verifies](crate::replay::Replay::verify) replays.
///
/// # Errors
///
/// It fails if [`Arcade::check`] does. A program has one arcade, so it also fails if a different one is already
/// installed, or if a game has already been looked up.
pub fn install(arcade: Arcade) -> Result<(), ArcadeError> {
    arcade.check()?;
    let contents =
        |it: &Arcade| (it.id(), Vec::from_iter(it.all_revisions().map(|game| (game.id, game.revision))));
    let wanted = contents(&arcade);
    let installed = INSTALLED.get_or_init(|| arcade);
    if contents(installed) == wanted {
        return Ok(());
    }
    Err(ArcadeError::new(format!(
        "this program already plays the games of {}. Install an arcade once, before any game is looked up.",
        installed.name()
    )))
}

/// This program's arcade.
pub fn installed() -> &'static Arcade {
    INSTALLED.get_or_init(seedcade)
}

/// The newest revision of every game, in the order that a picker shows them.
pub fn all() -> impl Iterator<Item = &'static GameInfo> {
    installed().games()
}

/// The newest revision of the game with this id.
pub fn find(id: &str) -> Result<&'static GameInfo, Refusal> {
    installed().find(id)
}

/// One revision of the game with this id.
pub fn find_revision(id: &str, revision: u16) -> Result<&'static GameInfo, Refusal> {
    installed().find_revision(id, revision)
}

/// Every revision of the game with this id, oldest first. An unknown game has none.
pub fn revisions(id: &str) -> impl Iterator<Item = &'static GameInfo> {
    installed().all_revisions().filter(move |game| game.id == id)
}
