//! Positions in the lists that can be paged.
//!
//! Clients hold these as text, perhaps across an upgrade, so their JSON must never change. Each is written as
//! an array.

use seedcade_shared::{MatchId, PlayerId};
use serde::{Deserialize, Serialize, Serializer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum PageDirection {
    /// Towards worse ranks.
    Down,
    Up,
}

/// A row of a leaderboard, and the direction in which to go on from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) struct BoardCursor {
    pub(super) direction: PageDirection,
    /// The row's rank. With this in the cursor, no page has to count the rows above it.
    pub(super) rank: u32,
    // These three are the row's place in the index.
    pub(super) minus_value: i64,
    pub(super) at_ms: i64,
    pub(super) player: PlayerId,
}

impl BoardCursor {
    pub(crate) const TOP: Self = Self {
        direction: PageDirection::Down,
        rank: 0,
        minus_value: i64::MIN,
        at_ms: 0,
        player: PlayerId::from_bits(0),
    };
}

impl Serialize for BoardCursor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.direction, self.rank, self.minus_value, self.at_ms, self.player).serialize(serializer)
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
            rank: 7,
            minus_value: -1138,
            at_ms: 1_700_000_000_123,
            player: PlayerId::from_bits(255),
        };
        assert_eq!(serde_json::to_string(&cursor).unwrap(), json);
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
