//! The games, and the registry that finds one by its id.

pub mod acorn;
#[cfg(test)]
mod conformance;
pub mod dungeon;
pub mod five_point_five;
pub mod flight;
#[cfg(test)]
mod golden;
#[cfg(test)]
pub(crate) mod pennies;
pub mod runner;
pub mod stance;
pub mod whirligig;

use crate::{
    ErrorCode, Refusal,
    game::{GameInfo, Listing},
};

static GAMES: &[Listing] = &[
    Listing::of::<five_point_five::FivePointFive>(),
    Listing::of::<acorn::Acorn>(),
    Listing::of::<stance::Duel>(),
    Listing::of::<whirligig::Whirligig>(),
    Listing::of::<flight::Sortie<flight::Sector7G>>(),
    Listing::of::<flight::Sortie<flight::Hoshi>>(),
    Listing::of::<runner::Race<runner::Squid>>(),
    Listing::of::<runner::Race<runner::Duck>>(),
    Listing::of::<dungeon::Dungeon>(),
    #[cfg(test)]
    Listing::of::<pennies::Pennies>(),
];

/// Every game, in the order that a picker shows them.
pub fn all() -> impl Iterator<Item = &'static GameInfo> {
    GAMES.iter().map(|listing| listing.info)
}

/// The game with this id.
pub fn find(id: &str) -> Result<&'static GameInfo, Refusal> {
    listing(id).map(|listing| listing.info)
}

/// One revision of the game with this id.
pub fn find_revision(id: &str, revision: u16) -> Result<&'static GameInfo, Refusal> {
    find(id).and_then(|game| game.check_revision(revision).map(|()| game))
}

/// Every revision of the game with this id, oldest first. An unknown game has none.
pub fn revisions(id: &str) -> impl Iterator<Item = &'static GameInfo> {
    find(id).into_iter()
}

pub(crate) fn listing(id: &str) -> Result<&'static Listing, Refusal> {
    GAMES.iter().find(|listing| listing.info.id == id).ok_or_else(|| {
        let known: Vec<_> = all().map(|game| game.id).collect();
        Refusal::new(
            ErrorCode::UnknownGame,
            format!("There is no game {id:?}. There is: {}.", known.join(", ")),
        )
    })
}
