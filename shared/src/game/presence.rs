//! Players coming and going during a match, as the rules see it.

use serde::{Deserialize, Serialize};

/// Something that happens to a seat other than play. Each game decides what it means for the match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SeatEvent {
    /// The player's connection has dropped. A versus game hears this only once a bot starts to play for them.
    Away,
    /// The player has connected again.
    Back,
    /// The player has left the match for good.
    Left,
    /// The player did not make an awaited move in time.
    TimedOut,
}

/// Whether a seat's player is in the match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// The player is connected, or the seat is a bot's.
    #[default]
    Here,
    /// The player may come back. In a versus game a bot plays for them meanwhile.
    Away,
    /// The player has gone for good. If a versus match goes on, a bot plays their seat.
    Left,
}

impl Presence {
    /// The presence once `event` has happened. A player who has left stays gone.
    #[must_use]
    pub fn after(self, event: SeatEvent) -> Self {
        match (self, event) {
            (Self::Left, _) | (_, SeatEvent::Left) => Self::Left,
            (_, SeatEvent::Away) => Self::Away,
            (_, SeatEvent::Back) => Self::Here,
            (_, SeatEvent::TimedOut) => self,
        }
    }
}

/// A seat's [`Presence`] in a turn-based game, where a player who keeps timing out also counts as gone.
// Released rules depend on how it behaves and how it is stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attendance {
    /// Whether the player is here, away or gone.
    pub presence: Presence,
    timeouts_in_a_row: u8,
}

impl Attendance {
    /// This many timeouts in a row count as leaving, so that the others do not wait on every turn.
    const MOST_TIMEOUTS: u8 = 3;

    /// Counts an event. Call it from [`Game::seat_event`](super::Game::seat_event). The third timeout in a row counts as leaving.
    pub fn note(&mut self, event: SeatEvent) {
        self.timeouts_in_a_row = self.timeouts_in_a_row.saturating_add((event == SeatEvent::TimedOut).into());
        let has_gone = self.timeouts_in_a_row >= Self::MOST_TIMEOUTS;
        self.presence = self.presence.after(if has_gone { SeatEvent::Left } else { event });
    }

    /// Counts a move, which ends a run of timeouts.
    pub fn moved(&mut self) {
        self.timeouts_in_a_row = 0;
    }

    /// How many of these points the seat gets. A bot that plays for an absent player earns them none.
    pub fn earns(self, points: u32) -> u32 {
        if self.presence == Presence::Here { points } else { 0 }
    }

    /// Whether the player has gone for good.
    pub fn has_left(self) -> bool {
        self.presence == Presence::Left
    }
}
