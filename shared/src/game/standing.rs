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
pub(crate) struct Placing {
    pub(crate) place: u8,
    pub(crate) score: i64,
    pub(crate) stats: Vec<(&'static str, i64)>,
}

/// Each seat's place. Players who stayed come first, then those who are away, then those who left. Within each
/// group the greater merit wins, and ties share a place.
pub(crate) fn places<M: Ord>(seats: impl Iterator<Item = (Presence, M)>) -> Vec<u8> {
    let ranks: Vec<_> = seats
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
        assert_eq!(places(seats.into_iter()), [5, 3, 1, 4, 1]);
    }
}
