//! Which revisions of the games a client can play.

use serde::{Deserialize, Serialize};

use super::format::Format;
use crate::game::GameInfo;

/// The revisions that one client can play.
///
/// ```
/// use seedcade_shared::{games, protocol::Revisions};
///
/// let acorn = games::find("acorn")?;
/// assert_eq!(Revisions::UpTo(vec![]).best_of(acorn), 1);
/// assert_eq!(Revisions::Every.best_of(acorn), acorn.revision);
/// # Ok::<(), seedcade_shared::Refusal>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Revisions {
    /// Any that the server has.
    Every,
    /// For each game's id, every revision up to this one. Of a game that is left out, only revision 1.
    UpTo(Vec<(String, u16)>),
}

impl Revisions {
    /// What a client has unless it says otherwise. A JSON program runs no rules, so it can play any revision.
    pub(crate) fn assumed(format: Format) -> Self {
        match format {
            Format::Json => Self::Every,
            Format::Bincode => Self::UpTo(Vec::new()),
        }
    }

    /// The newest revision that the client has of `game`, but none newer than `game` itself.
    pub fn best_of(&self, game: &GameInfo) -> u16 {
        let Self::UpTo(newest) = self else { return game.revision };
        newest.iter().find(|(id, _)| id == game.id).map_or(1, |&(_, newest)| newest.clamp(1, game.revision))
    }

    /// Whether the client can play this revision.
    pub(crate) fn has(&self, game: &GameInfo) -> bool {
        self.best_of(game) == game.revision
    }

    /// Leaves out all that does not matter to a server whose newest revisions are `games`.
    pub(crate) fn among(&self, games: impl Iterator<Item = &'static GameInfo>) -> Self {
        match self {
            Self::Every => Self::Every,
            Self::UpTo(_) => Self::UpTo(later_revisions(games.map(|game| (game.id, self.best_of(game))))),
        }
    }
}

/// Lists the games whose newest revision is not the first.
pub(crate) fn later_revisions(newest: impl Iterator<Item = (&'static str, u16)>) -> Vec<(String, u16)> {
    newest.filter(|&(_, revision)| revision > 1).map(|(id, revision)| (id.into(), revision)).collect()
}
