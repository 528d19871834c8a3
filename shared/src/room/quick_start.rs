//! The timer that starts a quick match, with bots if too few people come.

use super::members::{PlayerStatus, Seats};
use crate::{Millis, game::GameInfo};

/// How long a quick match waits for more people.
const WAIT: Millis = 6000;
/// Bots fill a quick match of a versus game up to this many seats.
const FILLED_SEATS: u8 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum QuickStart {
    /// The room is not a quick match, or its first match has started and it is now like any other room.
    Off,
    AwaitingFirstPlayer,
    At(Millis),
}

impl QuickStart {
    pub(super) fn is_pending(self) -> bool {
        self != Self::Off
    }

    pub(super) fn starts_at(self) -> Option<Millis> {
        if let Self::At(time) = self { Some(time) } else { None }
    }

    /// Follows a change in the lobby. When the wait is over, it fills the seats and makes everyone ready.
    pub(super) fn update(&mut self, seats: &mut Seats, game: &GameInfo, now: Millis) {
        let connected =
            || seats.people().map(|(_, person)| person.status).filter(|status| status.is_connected());
        let is_worth_waiting =
            seats.vacancies() > 0 && connected().any(|status| status != PlayerStatus::Ready);
        *self = match *self {
            Self::Off => Self::Off,
            _ if connected().next().is_none() => Self::AwaitingFirstPlayer,
            Self::AwaitingFirstPlayer => Self::At(now + WAIT),
            Self::At(time) if now < time && is_worth_waiting => Self::At(time),
            Self::At(_) => {
                seats.unseat(|status| !status.is_connected());
                seats.set_all_connected(PlayerStatus::Ready);
                seats.fill_with_bots(if game.is_for_score() { 0 } else { FILLED_SEATS });
                Self::Off
            }
        };
    }
}
