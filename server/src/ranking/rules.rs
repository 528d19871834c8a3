//! Looks up the rules under which a stored match was played, even if its game is no longer installed.

use std::{collections::BTreeMap, sync::Mutex};

use seedcade_shared::{Refusal, game::GameInfo, games};

use crate::mutex::lock;

/// The games that the database has had, but that are not installed. Like the installed ones, they belong to the process.
static UNINSTALLED: Mutex<BTreeMap<&str, &GameInfo>> = Mutex::new(BTreeMap::new());

/// Makes a game that is not installed known. Only its id, name, contest, seats and revision mean anything.
pub(crate) fn remember_uninstalled(game: GameInfo) {
    lock(&UNINSTALLED).entry(game.id).or_insert_with(|| Box::leak(Box::new(game)));
}

/// The newest revision of a game whose results can be read, whether or not it can be played.
pub(crate) fn known_game(id: &str) -> Result<&'static GameInfo, Refusal> {
    games::find(id).or_else(|unknown| lock(&UNINSTALLED).get(id).copied().ok_or(unknown))
}

/// Every such game, with the installed ones first.
pub(crate) fn known_games() -> Vec<&'static GameInfo> {
    games::all().chain(lock(&UNINSTALLED).values().copied()).collect()
}

/// One revision of a game. A database may hold matches of a revision that this build lacks, if a newer server
/// stored them. The newest revision that this build has stands in for that one.
pub(crate) fn rules_of(game: &str, revision: u16) -> Option<&'static GameInfo> {
    games::find_revision(game, revision).or_else(|_| known_game(game)).ok()
}

/// The number of players who shared each score in a match with this many seats.
pub(crate) fn team_size(game: &str, revision: u16, seats: u8) -> u8 {
    rules_of(game, revision).map_or(1, |rules| seats.min(rules.largest_team()))
}

/// Whether the players of a match were rivals. Otherwise they played for a score, alone or together.
pub(crate) fn is_versus(game: &str, revision: u16) -> bool {
    rules_of(game, revision).is_some_and(|rules| !rules.is_for_score())
}
