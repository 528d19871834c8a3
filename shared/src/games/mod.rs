//! The built-in games, and the functions that find one by its id.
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

use crate::{
    Refusal,
    game::GameInfo,
    sim::{Registry, Revision},
};

/// Every revision of every built-in game, in the order that a picker shows the games.
pub(crate) const BUILT_IN: Registry = Registry(REVISIONS);

static REVISIONS: &[Revision] = &[
    Revision::real_time::<five_point_five::r1::FivePointFive>(),
    Revision::real_time::<five_point_five::r2::FivePointFive>(),
    Revision::turn_based::<acorn::r1::Acorn>(),
    Revision::turn_based::<stance::r1::StanceGame>(),
    Revision::turn_based::<whirligig::engine::Whirligig<whirligig::r1::Rules>>(),
    Revision::turn_based::<whirligig::engine::Whirligig<whirligig::r2::Rules>>(),
    Revision::real_time::<flight::r1::FlightGame<flight::r1::Sector7G>>(),
    Revision::real_time::<flight::r2::FlightGame<flight::r2::Raid>>(),
    Revision::real_time::<flight::r1::FlightGame<flight::r1::Hoshi>>(),
    Revision::real_time::<flight::r2::FlightGame<flight::r2::Hunt>>(),
    Revision::real_time::<runner::engine::RunnerGame<runner::r1::Squid>>(),
    Revision::real_time::<runner::engine::RunnerGame<runner::r2::Squid>>(),
    Revision::real_time::<runner::engine::RunnerGame<runner::r1::Duck>>(),
    Revision::real_time::<runner::engine::RunnerGame<runner::r2::Duck>>(),
    Revision::turn_based::<dungeon::r1::Dungeon>(),
    Revision::turn_based::<dungeon::r2::Dungeon>(),
    #[cfg(test)]
    Revision::turn_based::<pennies::r1::Pennies>(),
    #[cfg(test)]
    Revision::turn_based::<pennies::r2::Pennies>(),
];

/// The newest revision of every game, in the order that a picker shows them.
pub fn all() -> impl Iterator<Item = &'static GameInfo> {
    BUILT_IN.games()
}

/// The newest revision of the game with this id.
pub fn find(id: &str) -> Result<&'static GameInfo, Refusal> {
    BUILT_IN.newest(id)
}

/// One revision of the game with this id.
pub fn find_revision(id: &str, revision: u16) -> Result<&'static GameInfo, Refusal> {
    BUILT_IN.find(id, revision)
}

/// Every revision of the game with this id, oldest first. An unknown game has none.
pub fn revisions(id: &str) -> impl Iterator<Item = &'static GameInfo> {
    BUILT_IN.all_revisions().filter(move |game| game.id == id)
}
