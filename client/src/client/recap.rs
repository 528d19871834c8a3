//! What only the screen of a match can know, kept for the results that follow it.

use std::collections::BTreeMap;

use seedcade_shared::MatchId;

pub(crate) struct Recap {
    pub(crate) id: MatchId,
    /// Why the match ended, in a sentence, if that is known.
    pub(crate) ending: Option<String>,
    /// The player's rank on each of the game's boards before the match, by the board's id, if it is known.
    pub(crate) ranks_before: Option<BTreeMap<String, u64>>,
}
