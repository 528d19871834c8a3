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

/// Whether the player of a seat in a game of turns is there, and still moving.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attendance {
    pub(crate) presence: Presence,
    timeouts_in_a_row: u8,
}

impl Attendance {
    /// Whoever lets their time run out this often in a row has left, so that nobody waits for them all match.
    const MOST_TIMEOUTS: u8 = 3;

    pub(crate) fn note(&mut self, event: SeatEvent) {
        self.timeouts_in_a_row = self.timeouts_in_a_row.saturating_add((event == SeatEvent::TimedOut).into());
        let has_gone = self.timeouts_in_a_row >= Self::MOST_TIMEOUTS;
        self.presence = self.presence.after(if has_gone { SeatEvent::Left } else { event });
    }

    pub(crate) fn moved(&mut self) {
        self.timeouts_in_a_row = 0;
    }

    /// What a bot does while it minds the seat earns nothing.
    pub(crate) fn earns(self, points: u32) -> u32 {
        if self.presence == Presence::Here { points } else { 0 }
    }

    pub(crate) fn has_left(self) -> bool {
        self.presence == Presence::Left
    }
}

/// Those who stayed come first and those who quit last; then the greater merit; ties share.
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
