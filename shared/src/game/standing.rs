//! The result of a match for each seat.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{bot_level::BotLevel, presence::Presence};
use crate::{PlayerId, Seat};

/// How one seat finished.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// The seat.
    pub seat: Seat,
    /// Who sat there, unless it was a bot.
    pub player: Option<PlayerId>,
    /// The bot's level, if it was one.
    pub bot: Option<BotLevel>,
    /// The place, counted from 1. Ties share a place.
    pub place: u8,
    /// The game's points.
    pub score: i64,
    /// The game's own tallies, such as `rounds` and `kills`.
    pub stats: BTreeMap<String, i64>,
}

/// The part of a [`Standing`] that the rules know.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placing {
    /// The place, counted from 1. Ties share a place.
    pub place: u8,
    /// The game's points, where more is better. The seats of a team all give the team's score,
    /// except that one whose player has left should keep the score of that moment.
    pub score: i64,
    /// The game's own tallies, such as `("kills", 3)`.
    pub stats: Vec<(&'static str, i64)>,
}

impl Placing {
    /// A place and a score, with no tallies.
    pub fn new(place: u8, score: i64) -> Self {
        Self { place, score, stats: Vec::new() }
    }

    /// Adds tallies. The results show them, and a player's profile adds them up over all their matches.
    #[must_use]
    pub fn with_stats(mut self, stats: impl IntoIterator<Item = (&'static str, i64)>) -> Self {
        self.stats.extend(stats);
        self
    }
}

/// Each seat's place. Players who stayed come first, then those who are away, then those who left. Within each
/// group the greater merit wins, and ties share a place.
///
/// ```
/// use seedcade_shared::game::{Presence, places};
///
/// assert_eq!(places([(Presence::Here, 4), (Presence::Left, 9), (Presence::Here, 7)]), [2, 3, 1]);
/// ```
pub fn places<M: Ord>(seats: impl IntoIterator<Item = (Presence, M)>) -> Vec<u8> {
    let ranks: Vec<_> = seats
        .into_iter()
        .map(|(presence, merit)| (presence == Presence::Here, presence != Presence::Left, merit))
        .collect();
    ranks.iter().map(|own| 1 + ranks.iter().filter(|other| *other > own).count() as u8).collect()
}

#[cfg(test)]
mod tests {
    use super::{Presence::*, *};

    #[test]
    fn those_who_stayed_place_first_those_who_quit_last_and_ties_share_a_place() {
        let seats = [(Left, 9), (Here, 1), (Here, 4), (Away, 7), (Here, 4)];
        assert_eq!(places(seats), [5, 3, 1, 4, 1]);
    }
}
