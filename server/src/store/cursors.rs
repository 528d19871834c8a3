//! Positions in the lists that can be paged.
//!
//! Clients hold these as text, perhaps across an upgrade, so their form must never change.

use std::fmt;

use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId};
use serde::{Deserialize, Serialize, Serializer};

use super::batch::Statement;
use crate::ranking::BoardRow;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum PageDirection {
    /// Towards worse ranks.
    Down,
    Up,
}

/// A position on a leaderboard, and the direction in which to go on from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BoardCursorJson", into = "BoardCursorJson")]
pub(crate) struct BoardCursor {
    pub(super) direction: PageDirection,
    pub(super) minus_value: i64,
    pub(super) at_ms: i64,
    pub(super) player: PlayerId,
}

/// The second item is ignored. Released cursors have a rank there.
type BoardCursorJson = (PageDirection, u32, i64, i64, PlayerId);

impl BoardCursor {
    pub(crate) const TOP: Self = Self {
        direction: PageDirection::Down,
        minus_value: i64::MIN,
        at_ms: 0,
        player: PlayerId::from_bits(0),
    };
    pub(super) const BOTTOM: Self = Self { direction: PageDirection::Up, minus_value: i64::MAX, ..Self::TOP };

    pub(super) fn at(player: PlayerId, row: &BoardRow, direction: PageDirection) -> Self {
        Self { direction, minus_value: -row.value, at_ms: row.at.as_millisecond(), player }
    }

    /// Positions compare as a board's rows are ordered.
    pub(super) fn position(self) -> impl Ord {
        (self.minus_value, self.at_ms, self.player)
    }
}

impl From<BoardCursorJson> for BoardCursor {
    fn from((direction, _, minus_value, at_ms, player): BoardCursorJson) -> Self {
        Self { direction, minus_value, at_ms, player }
    }
}

impl From<BoardCursor> for BoardCursorJson {
    fn from(BoardCursor { direction, minus_value, at_ms, player }: BoardCursor) -> Self {
        (direction, 0, minus_value, at_ms, player)
    }
}

/// The search key and the name key of the player whom a search goes on after.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SearchCursor(pub(super) String, pub(super) String);

/// A position in a list that is sorted by a time and then by id, newest first.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TimeCursor(i64, String);

impl TimeCursor {
    pub(crate) const NEWEST: Self = Self(i64::MAX, String::new());

    pub(crate) fn after(time: Timestamp, id: impl ToString) -> Self {
        Self(time.as_millisecond(), id.to_string())
    }

    /// Binds the time and the id. Anyone can make a cursor, and PostgreSQL takes no text with a null in it.
    pub(super) fn bind(self, statement: Statement<'_>) -> Statement<'_> {
        statement.bind(self.0).bind(self.1.replace('\0', ""))
    }
}

/// An event's id, which is also the cursor of the events after it. Ids sort as text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct EventId {
    pub(crate) number: i64,
    /// Part of the event's time. After a backup is restored, numbers are used again, and this tells the new
    /// events from the lost ones.
    check: i64,
}

impl EventId {
    /// The cursor before the first event that there ever was.
    pub(crate) const START: Self = Self { number: 0, check: 0 };
    const CHECK_BITS: u32 = 24;

    pub(super) fn new(number: i64, at_ms: i64) -> Self {
        Self { number, check: at_ms.rem_euclid(1 << Self::CHECK_BITS) }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let bits = u64::from_be_bytes(hex::FromHex::from_hex(text.strip_prefix("e_")?).ok()?);
        Some(Self::new((bits >> Self::CHECK_BITS).cast_signed(), bits.cast_signed()))
    }
}

impl fmt::Display for EventId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "e_{:016x}", self.number << Self::CHECK_BITS | self.check)
    }
}

impl Serialize for EventId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A match in a history. The next page has the matches that are older than it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) struct HistoryCursor {
    /// The time by which the history is sorted.
    pub(super) position_ms: i64,
    pub(super) id: MatchId,
}

impl HistoryCursor {
    pub(crate) const NEWEST: Self = Self { position_ms: i64::MAX, id: MatchId::from_bits(0) };
}

impl Serialize for HistoryCursor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.position_ms, self.id).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_cursor_has_the_released_json() {
        let json = r#"["Up",7,-1138,1700000000123,"p_00000000000000ff"]"#;
        let cursor = BoardCursor {
            direction: PageDirection::Up,
            minus_value: -1138,
            at_ms: 1_700_000_000_123,
            player: PlayerId::from_bits(255),
        };
        assert_eq!(serde_json::to_string(&cursor).unwrap(), json.replace(",7,", ",0,"));
        assert_eq!(serde_json::from_str::<BoardCursor>(json).unwrap(), cursor);
    }

    #[test]
    fn a_history_cursor_has_the_released_json() {
        let json = r#"[1700000000123,"m_00000000000000ff"]"#;
        let cursor = HistoryCursor { position_ms: 1_700_000_000_123, id: MatchId::from_bits(255) };
        assert_eq!(serde_json::to_string(&cursor).unwrap(), json);
        assert_eq!(serde_json::from_str::<HistoryCursor>(json).unwrap(), cursor);
    }
}
