//! Reads leaderboards. A board has one row for each player, sorted by value and then by who reached it first.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use seedcade_shared::{games, protocol::Player};

use super::{
    cursors::{BoardCursor, PageDirection},
    database::Store,
    decode::{self, narrow, parse, player_from},
    entries,
    error::StoreError,
};
use crate::ranking::{BoardKey, BoardRow};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RankedRow {
    pub(crate) rank: i64,
    pub(crate) player: Player,
    pub(crate) row: BoardRow,
}

impl RankedRow {
    /// The cursor of the rows that come after this one, going in `direction`.
    fn cursor(&self, direction: PageDirection) -> BoardCursor {
        BoardCursor {
            direction,
            rank: u32::try_from(self.rank).unwrap_or(u32::MAX),
            minus_value: -self.row.value,
            at_ms: self.row.at.as_millisecond(),
            player: self.player.id,
        }
    }
}

pub(crate) struct PageOfRows {
    pub(crate) entries: Vec<RankedRow>,
    pub(crate) next: Option<BoardCursor>,
    pub(crate) previous: Option<BoardCursor>,
}

pub(crate) enum PageStart {
    At(BoardCursor),
    Around(RankedRow),
}

/// What is known about a board without reading its rows.
pub(crate) struct BoardSummary {
    pub(crate) total: i64,
    /// The first days of the nearest other periods in which anyone played.
    pub(crate) earlier: Option<Date>,
    pub(crate) later: Option<Date>,
}

/// Selects the rows that come after a cursor, in one direction.
macro_rules! select_after {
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
    pub(crate) async fn board_page(
        &self,
        board: &BoardKey,
        start: PageStart,
        limit: u32,
    ) -> Result<PageOfRows, StoreError> {
        let starts_at_top = matches!(start, PageStart::At(BoardCursor::TOP));
        let mut entries = match start {
            PageStart::At(cursor) => self.entries_after(board, cursor, limit).await?,
            PageStart::Around(own) => self.around(board, own, limit).await?,
        };
        let is_top =
            starts_at_top || !self.has_entries_after(board, entries.first(), PageDirection::Up).await?;
        if is_top {
            // The rank in a cursor goes out of date as the board changes. At the top of the board, the true
            // ranks are known.
            entries.iter_mut().zip(1..).for_each(|(entry, rank)| entry.rank = rank);
        }
        let has_next = self.has_entries_after(board, entries.last(), PageDirection::Down).await?;
        Ok(PageOfRows {
            previous: entries.first().filter(|_| !is_top).map(|first| first.cursor(PageDirection::Up)),
            next: entries.last().filter(|_| has_next).map(|last| last.cursor(PageDirection::Down)),
            entries,
        })
    }

    /// One player's row. Its rank is found by counting the rows above it.
    pub(crate) async fn board_entry(
        &self,
        board: &BoardKey,
        player: &Player,
    ) -> Result<Option<RankedRow>, StoreError> {
        let mut database = self.pool.acquire().await?;
        let Some(row) = entries::read(&mut database, board, player.id).await? else { return Ok(None) };
        let above: i64 = sqlx::query_scalar(
            "SELECT COUNT(*) FROM board_entries WHERE board_id = $1 AND (minus_value, at_ms, player_id) < ($2, $3, $4)",
        )
        .bind(board.id())
        .bind(-row.value)
        .bind(row.at.as_millisecond())
        .bind(player.id.to_string())
        .fetch_one(&mut *database)
        .await?;
        Ok(Some(RankedRow { rank: above + 1, player: player.clone(), row }))
    }

    pub(crate) async fn board_summary(&self, board: &BoardKey) -> Result<BoardSummary, StoreError> {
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
        Ok(BoardSummary { total: total.unwrap_or(0), earlier: day(earlier)?, later: day(later)? })
    }

    /// The revisions of a game that can have boards. They are those that this build can play, and any later
    /// one that has a stored match.
    pub(crate) async fn board_revisions(&self, game: &str) -> Result<RangeInclusive<u16>, StoreError> {
        // The condition on `revision` lets both databases use the index `matches_of_later_revisions`.
        let stored: Option<i64> =
            sqlx::query_scalar("SELECT MAX(revision) FROM matches WHERE game = $1 AND revision > 1")
                .bind(game)
                .fetch_one(&self.pool)
                .await?;
        let playable = games::find(game).map_or(1, |game| game.revision);
        Ok(1..=playable.max(narrow(stored.unwrap_or(1))?))
    }

    /// A page with `own` in its middle. If one side has too few rows, the other side fills the page.
    async fn around(
        &self,
        board: &BoardKey,
        own: RankedRow,
        limit: u32,
    ) -> Result<Vec<RankedRow>, StoreError> {
        let others = limit.saturating_sub(1);
        let mut entries = self.entries_after(board, own.cursor(PageDirection::Up), others).await?;
        let below = self.entries_after(board, own.cursor(PageDirection::Down), others).await?;
        let above = (others as usize / 2).max(others as usize - below.len());
        entries.drain(..entries.len().saturating_sub(above));
        entries.extend([own].into_iter().chain(below));
        entries.truncate(limit as usize);
        Ok(entries)
    }

    async fn has_entries_after(
        &self,
        board: &BoardKey,
        edge: Option<&RankedRow>,
        direction: PageDirection,
    ) -> Result<bool, StoreError> {
        let Some(edge) = edge else { return Ok(false) };
        Ok(!self.entries_after(board, edge.cursor(direction), 1).await?.is_empty())
    }

    /// Up to `limit` entries that come after the cursor in its direction, best rank first.
    async fn entries_after(
        &self,
        board: &BoardKey,
        cursor: BoardCursor,
        limit: u32,
    ) -> Result<Vec<RankedRow>, StoreError> {
        let BoardCursor { direction, rank, minus_value, at_ms, player: player_id } = cursor;
        let sql = match direction {
            PageDirection::Down => select_after!(">", "ASC"),
            PageDirection::Up => select_after!("<", "DESC"),
        };
        let mut rows: Vec<(String, String, i64, i64, i64, String, i64)> = sqlx::query_as(sql)
            .bind(board.id())
            .bind(minus_value)
            .bind(at_ms)
            .bind(player_id.to_string())
            .bind(i64::from(limit))
            .fetch_all(&self.pool)
            .await?;
        let first_rank = match direction {
            PageDirection::Down => i64::from(rank) + 1,
            PageDirection::Up => {
                rows.reverse();
                (i64::from(rank) - rows.len() as i64).max(1)
            }
        };
        let entry = |(rank, (id, name, program, minus_value, at_ms, match_id, played))| {
            let row = decode::board_row((minus_value, at_ms, match_id, played))?;
            Ok(RankedRow { rank, player: player_from((id, name, program))?, row })
        };
        (first_rank..).zip(rows).map(entry).collect()
    }
}
