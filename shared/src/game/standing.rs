//! Who placed where.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BotLevel, SeatEvent};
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
    /// From 1. Ties share a place.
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

/// Whether a seat's player is there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    #[default]
    Here,
    Away,
    Left,
}

impl Presence {
    #[must_use]
    pub(crate) fn after(self, event: SeatEvent) -> Self {
        match (self, event) {
            (Self::Left, _) | (_, SeatEvent::Left) => Self::Left,
            (_, SeatEvent::Away) => Self::Away,
            (_, SeatEvent::Back) => Self::Here,
            (_, SeatEvent::TimedOut) => self,
        }
    }
}

/// Places for a versus game: those who stayed come first, then the greater merit; ties share.
pub(crate) fn places<M: Ord>(seats: impl Iterator<Item = (Presence, M)>) -> Vec<u8> {
    let ranks: Vec<_> = seats.map(|(presence, merit)| (presence == Presence::Here, merit)).collect();
    ranks.iter().map(|own| 1 + ranks.iter().filter(|other| *other > own).count() as u8).collect()
}

#[cfg(test)]
mod tests {
    use super::{Presence::*, *};

    #[test]
    fn those_who_stayed_place_first_and_ties_share_a_place() {
        let seats = [(Left, 9), (Here, 1), (Here, 4), (Away, 7), (Here, 4)];
        assert_eq!(places(seats.into_iter()), [4, 3, 1, 5, 1]);
    }
}
