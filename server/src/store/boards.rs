//! Reading leaderboards: one row per player, by value, then by who got there first.

use jiff::civil::Date;
use seedcade_shared::{PlayerId, protocol::Player};
use serde::{Deserialize, Serialize};

use super::{Store, StoreError, entries, parse, players::player};
use crate::ranking::{Board, Mark};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entry {
    pub(crate) rank: i64,
    pub(crate) player: Player,
    pub(crate) mark: Mark,
}

pub(crate) struct Page {
    pub(crate) entries: Vec<Entry>,
    pub(crate) next: Option<Cursor>,
    pub(crate) previous: Option<Cursor>,
}

pub(crate) enum Start {
    At(Cursor),
    Around(Entry),
}

/// What is known of a board without reading its rows.
pub(crate) struct Extent {
    pub(crate) total: i64,
    /// The first days of the nearest other periods in which anyone played.
    pub(crate) earlier: Option<Date>,
    pub(crate) later: Option<Date>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Way {
    Down,
    Up,
}

/// The rows beyond one row: which way, that row's rank, and its place in the index.
/// With the rank in hand, no page has to count the rows above it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cursor(Way, u32, i64, i64, PlayerId);

impl Cursor {
    pub(crate) const TOP: Self = Self(Way::Down, 0, i64::MIN, 0, PlayerId::from_bits(0));

    fn beyond(Entry { rank, player, mark }: &Entry, way: Way) -> Self {
        let rank = u32::try_from(*rank).unwrap_or(u32::MAX);
        Self(way, rank, -mark.value, mark.at.as_millisecond(), player.id)
    }
}

macro_rules! select_beyond {
    ($comparison:literal, $order:literal) => {
        concat!(
            "SELECT player_id, name, program, minus_value, at_ms, match_id, played
             FROM board_entries JOIN players ON id = player_id
             WHERE board_id = $1 AND (minus_value, at_ms, player_id) ",
            $comparison,
            " ($2, $3, $4)
             ORDER BY minus_value ",
            $order,
            ", at_ms ",
            $order,
            ", player_id ",
            $order,
            " LIMIT $5"
        )
    };
}

impl Store {
    pub(crate) async fn page(&self, board: &Board, start: Start, limit: u32) -> Result<Page, StoreError> {
        let mut entries = match start {
            Start::At(cursor) => self.beyond(board, cursor, limit).await?,
            Start::Around(own) => self.around(board, own, limit).await?,
        };
        let is_top = !self.has_beyond(board, entries.first(), Way::Up).await?;
        if is_top {
            // A cursor's rank ages as the board changes, and here the truth is known.
            entries.iter_mut().zip(1..).for_each(|(entry, rank)| entry.rank = rank);
        }
        let has_next = self.has_beyond(board, entries.last(), Way::Down).await?;
        Ok(Page {
            previous: entries.first().filter(|_| !is_top).map(|first| Cursor::beyond(first, Way::Up)),
            next: entries.last().filter(|_| has_next).map(|last| Cursor::beyond(last, Way::Down)),
            entries,
        })
    }

    /// A player's row, with its rank counted now.
    pub(crate) async fn entry(&self, board: &Board, player: &Player) -> Result<Option<Entry>, StoreError> {
        let mut database = self.pool.acquire().await?;
        let Some(mark) = entries::read(&mut database, board, player.id).await? else { return Ok(None) };
        let above: i64 = sqlx::query_scalar(
            "SELECT COUNT(*) FROM board_entries WHERE board_id = $1 AND (minus_value, at_ms, player_id) < ($2, $3, $4)",
        )
        .bind(board.id())
        .bind(-mark.value)
        .bind(mark.at.as_millisecond())
        .bind(player.id.to_string())
        .fetch_one(&mut *database)
        .await?;
        Ok(Some(Entry { rank: above + 1, player: player.clone(), mark }))
    }

    pub(crate) async fn extent(&self, board: &Board) -> Result<Extent, StoreError> {
        let (total, earlier, later): (Option<i64>, Option<String>, Option<String>) = sqlx::query_as(
            "SELECT (SELECT total FROM boards WHERE series = $1 AND first_day = $2),
                    (SELECT MAX(first_day) FROM boards WHERE series = $1 AND first_day < $2 AND total > 0),
                    (SELECT MIN(first_day) FROM boards WHERE series = $1 AND first_day > $2 AND total > 0)",
        )
        .bind(board.series())
        .bind(board.first_day.to_string())
        .fetch_one(&self.pool)
        .await?;
        let day = |text: Option<String>| text.as_deref().map(parse).transpose();
        Ok(Extent { total: total.unwrap_or(0), earlier: day(earlier)?, later: day(later)? })
    }

    /// Half on each side of `own`, unless one side runs out.
    async fn around(&self, board: &Board, own: Entry, limit: u32) -> Result<Vec<Entry>, StoreError> {
        let others = limit.saturating_sub(1);
        let mut entries = self.beyond(board, Cursor::beyond(&own, Way::Up), others).await?;
        let below = self.beyond(board, Cursor::beyond(&own, Way::Down), others).await?;
        let above = (others as usize / 2).max(others as usize - below.len());
        entries.drain(..entries.len().saturating_sub(above));
        entries.extend([own].into_iter().chain(below));
        entries.truncate(limit as usize);
        Ok(entries)
    }

    async fn has_beyond(&self, board: &Board, edge: Option<&Entry>, way: Way) -> Result<bool, StoreError> {
        let Some(edge) = edge else { return Ok(false) };
        Ok(!self.beyond(board, Cursor::beyond(edge, way), 1).await?.is_empty())
    }

    /// Up to `limit` entries next to the cursor, in rank order.
    async fn beyond(&self, board: &Board, cursor: Cursor, limit: u32) -> Result<Vec<Entry>, StoreError> {
        let Cursor(way, rank, minus_value, at_ms, player_id) = cursor;
        let sql = match way {
            Way::Down => select_beyond!(">", "ASC"),
            Way::Up => select_beyond!("<", "DESC"),
        };
        let mut rows: Vec<(String, String, i64, i64, i64, String, i64)> = sqlx::query_as(sql)
            .bind(board.id())
            .bind(minus_value)
            .bind(at_ms)
            .bind(player_id.to_string())
            .bind(i64::from(limit))
            .fetch_all(&self.pool)
            .await?;
        let first_rank = match way {
            Way::Down => i64::from(rank) + 1,
            Way::Up => {
                rows.reverse();
                (i64::from(rank) - rows.len() as i64).max(1)
            }
        };
        let entry = |(rank, (id, name, program, minus_value, at_ms, match_id, played))| {
            let mark = entries::mark((minus_value, at_ms, match_id, played))?;
            Ok(Entry { rank, player: player((id, name, program))?, mark })
        };
        (first_rank..).zip(rows).map(entry).collect()
    }
}
