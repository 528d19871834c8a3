//! What a finished match counts for.

use super::{RANKED_PAUSES, Room};
use crate::{
    PlayerId, Seat,
    game::{BotLevel, Contest},
    protocol::MatchResult,
    replay::Replay,
};

/// A match to be stored.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Finished {
    /// Its setup, log and standings.
    pub replay: Replay,
    /// Why it does not count for the leaderboard; none if it does.
    pub unranked: Option<String>,
    /// The players who were gone when it was decided, or all of them if it never was. They win nothing by it.
    pub leavers: Vec<PlayerId>,
}

impl Finished {
    /// A result that was kept somewhere on its way to the store. It has no leavers.
    pub fn new(replay: Replay, unranked: Option<String>) -> Self {
        Self { replay, unranked, leavers: Vec::new() }
    }
}

/// `stayers` are the seats that were there when the match was decided. A couch leaves with any of its seats.
pub(super) fn leavers(replay: &Replay, stayers: &[Seat]) -> Vec<PlayerId> {
    let gone = replay.standings().iter().filter(|standing| !stayers.contains(&standing.seat));
    let mut leavers: Vec<_> = gone.filter_map(|standing| standing.player).collect();
    leavers.sort();
    leavers.dedup();
    leavers
}

impl Room {
    pub(super) fn result_of(&self, replay: &Replay, stayers: &[Seat], pauses: u8) -> MatchResult {
        let (contest, players) = (self.options.game.contest, self.roster.players());
        let has_easy_bot = self.roster.slots.iter().any(|slot| slot.bot() == Some(BotLevel::Easy));
        let is_mixed_team = contest == Contest::TeamScore && self.roster.is_mixed();
        // Bots finish a match for its spectators, and that is no win for those whose seats they took.
        let have_all_left = !players.is_empty() && leavers(replay, stayers).len() == players.len();
        let is_abandoned = contest == Contest::Versus && (stayers.is_empty() || have_all_left);
        let unranked = (self.options.unranked())
            .or(has_easy_bot.then_some("An easy bot played in it."))
            .or(is_mixed_team.then_some("A bot or a program was on its team."))
            .or(self.roster.has_couch().then_some("Some of its players shared a device."))
            .or((pauses > RANKED_PAUSES).then_some("It was paused too often."))
            .or(is_abandoned.then_some("It was abandoned: no player stayed to the end."));
        MatchResult {
            id: replay.id(),
            standings: replay.standings().to_vec(),
            players,
            unranked: unranked.map(String::from),
            seed: replay.setup().seed,
        }
    }
}
