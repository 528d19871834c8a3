//! The list of games. Each folder holds one game's controls, drawing, sounds and help.

mod acorn;
mod dungeon;
mod ending;
mod five_point_five;
mod flight;
mod names;
mod runner;
mod stance;
mod whirligig;

use std::cell::Cell;

use seedcade_shared::{Arcade, ArcadeError, game::GameInfo, games as rules};

use crate::stage::ClientGame;

type Games = &'static [&'static dyn ClientGame];

const BUILT_IN: Games = &[
    &five_point_five::FivePointFiveClient,
    &acorn::AcornClient,
    &stance::StanceClient,
    &whirligig::WhirligigClient,
    &flight::FlightVariant::Sector7G,
    &flight::FlightVariant::Hoshi,
    &runner::RunnerVariant::Squid,
    &runner::RunnerVariant::Duck,
    &dungeon::DungeonClient,
];

thread_local!(static INSTALLED: Cell<Games> = const { Cell::new(BUILT_IN) });

/// Makes this the client of `arcade`. `own` draws the games that are not built in.
pub(crate) fn install(arcade: Arcade, own: Vec<Box<dyn ClientGame>>) -> Result<(), ArcadeError> {
    arcade.check()?;
    let games = arrange(&arcade, own).map_err(ArcadeError::new)?;
    rules::install(arcade)?;
    INSTALLED.set(games.leak());
    Ok(())
}

/// Finds what draws each game of the arcade, in the arcade's order.
fn arrange(arcade: &Arcade, own: Vec<Box<dyn ClientGame>>) -> Result<Vec<&'static dyn ClientGame>, String> {
    for (nth, id) in own.iter().map(|game| game.id()).enumerate() {
        if arcade.find(id).is_err() {
            return Err(format!(
                "there is a stage for the game {id:?}, but the arcade lacks that game. Add it there."
            ));
        } else if own[..nth].iter().any(|earlier| earlier.id() == id) {
            return Err(format!("the game {id:?} has two stages. Leave one out."));
        }
    }
    let (own, seedcade) = (&*own.leak(), rules::seedcade());
    let find = |&GameInfo { id, name, .. }: &GameInfo| {
        // An arcade that leaves a built-in game out may use its id for another.
        let built_in = if seedcade.find(id).is_ok_and(|it| it.name == name) { BUILT_IN } else { &[] };
        let found = own.iter().map(Box::as_ref).chain(built_in.iter().copied()).find(|game| game.id() == id);
        found.ok_or_else(|| format!("the game {name:?} ({id}) has no stage. Pass one to run_arcade."))
    };
    arcade.games().map(find).collect()
}

/// Every game of this client's arcade. There is at least one, and the title starts on the first.
pub(crate) fn all() -> Games {
    INSTALLED.get()
}

pub(crate) fn find(id: &str) -> Option<&'static dyn ClientGame> {
    all().iter().copied().find(|game| game.id() == id)
}

/// The name of a game. One that only a newer client has goes by its id.
pub(crate) fn name(id: &str) -> &str {
    find(id).map_or(id, |game| game.newest().name)
}
