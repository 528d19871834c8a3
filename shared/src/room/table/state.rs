//! The part of a running match that both ways of syncing act on.

use crate::replay::{BotPlayer, Recorder};

pub(super) struct MatchState {
    pub(super) recorder: Recorder,
    /// For each seat: its own bot, the substitute for its absent player, or nothing.
    pub(super) bots: Vec<Option<BotPlayer>>,
}
