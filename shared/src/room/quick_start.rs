//! The timer that starts a quick match, with bots if too few people come.

use serde::{Deserialize, Serialize};

use super::{
    members::{Members, Readiness},
    table::Seats,
};
use crate::{Millis, game::GameInfo};

/// How long a quick match waits for more people.
const WAIT: Millis = 6000;
/// Bots fill a quick match of a versus game up to this many seats.
const FILLED_SEATS: u8 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum QuickStart {
    /// The room is not a quick match.
    Off,
    AwaitingFirstPlayer,
    At(Millis),
    /// Its first match has started. It is now like any other room, except that it keeps its game.
    Done,
}

impl QuickStart {
    pub(super) fn is_pending(self) -> bool {
        matches!(self, Self::AwaitingFirstPlayer | Self::At(_))
    }

    pub(super) fn starts_at(self) -> Option<Millis> {
        if let Self::At(time) = self { Some(time) } else { None }
    }

    /// Follows a change in the lobby. When the wait is over, it fills the seats and makes everyone ready.
    pub(super) fn update(&mut self, seats: &mut Seats, members: &mut Members, game: &GameInfo, now: Millis) {
        let is_worth_waiting = seats.vacancies() > 0 && members.present().any(|member| !member.is_ready());
        *self = match *self {
            Self::Off | Self::Done => *self,
            _ if !seats.has_people() => Self::AwaitingFirstPlayer,
            Self::AwaitingFirstPlayer => Self::At(now + WAIT),
            Self::At(time) if now < time && is_worth_waiting => Self::At(time),
            Self::At(_) => {
                members.list.iter_mut().for_each(|member| member.readiness = Readiness::Ready);
                seats.fill_with_bots(if game.is_for_score() { 0 } else { FILLED_SEATS });
                Self::Done
            }
        };
    }
}
