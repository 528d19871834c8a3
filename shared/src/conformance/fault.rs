//! What the conformance suite can find.

use std::fmt;

/// A way in which a game breaks the contract of its traits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The arcade or a game's description contradicts itself.
    BadInfo,
    /// The same setup and input gave two different matches.
    NotDeterministic,
    /// A match that was restored from its snapshot went on differently.
    DoesNotRestore,
    /// Something that a viewer is sent depends on what they may not know.
    LeaksSecret,
    /// A match goes on for ever, waits for nobody, or loops within one step.
    NeverEnds,
    /// The rules or a bot panicked.
    Panics,
    /// A move on offer was refused, a move out of turn was accepted, or a refused move changed something.
    WrongMoves,
    /// The places or scores could not go on a leaderboard.
    WrongPlacings,
    /// A client could not decode a view or an event, or would have under a second for a move.
    Unplayable,
}

/// The first thing that is wrong with a game. It prints as what happened, how to fix it, and in which match.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    kind: FaultKind,
    message: String,
}

impl Fault {
    /// Which kind of fault it is.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    pub(super) fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// Puts the name of the game before the message, and where it happened after it.
    pub(super) fn located(self, game: &str, place: &str) -> Self {
        Self::new(self.kind, format!("{game} {}\n{place}", self.message))
    }
}

/// A test that returns or unwraps a fault prints this, so it is the message too.
impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Fails unless `holds`. The message follows the name of the game.
pub(super) fn require(holds: bool, kind: FaultKind, message: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(kind, message())) }
}
