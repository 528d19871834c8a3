//! Leaderboards: one row per player, by value, then by who got there first.

use std::{fmt, str::FromStr};

use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId, protocol::Player};
use serde::Serialize;
use sqlx::AnyConnection;

use super::{Store, StoreError, corrupt, players::player, timestamp};

/// One ranking of one game.
pub(crate) struct Board(String);

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Entry {
    pub(crate) rank: i64,
    pub(crate) player: Player,
    pub(crate) value: i64,
    pub(crate) played: i64,
    pub(crate) at: Timestamp,
    #[serde(rename = "match")]
    pub(crate) match_id: MatchId,
}

pub(crate) struct Page {
    pub(crate) entries: Vec<Entry>,
    pub(crate) total: i64,
    pub(crate) next: Option<Cursor>,
    pub(crate) previous: Option<Cursor>,
}

pub(crate) enum Start {
    Top,
    At(Cursor),
    Around(PlayerId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Way {
    Down,
    Up,
}

/// The rows beyond one row. It carries that row's rank, so no page has to count the ones above it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cursor {
    way: Way,
    rank: i64,
    minus_value: i64,
    at_ms: i64,
    player: PlayerId,
}

macro_rules! select_entries {
    ($rest:literal) => {
        concat!(
            "SELECT player_id, name, minus_value, played, at_ms, match_id
             FROM board_entries JOIN players ON id = player_id WHERE board_id = $1 ",
            $rest
        )
    };
}

type Row = (String, String, i64, i64, i64, String);

impl Board {
    pub(crate) fn best_scores(game: &str) -> Self {
        Self(format!("{game}/score/all"))
    }

    /// Counts a match for each player, and keeps their best value.
    pub(super) async fn record(
        &self,
        database: &mut AnyConnection,
        values: Vec<(PlayerId, i64)>,
        id: MatchId,
        at: Timestamp,
    ) -> Result<(), StoreError> {
        // Locking the board's row first lines concurrent results up, so they cannot deadlock.
        self.grow(database, 0).await?;
        for (player, value) in values {
            let (played,): (i64,) = sqlx::query_as(
                "INSERT INTO board_entries AS old (board_id, player_id, minus_value, at_ms, match_id, played)
                 VALUES ($1, $2, $3, $4, $5, 1)
                 ON CONFLICT (board_id, player_id) DO UPDATE SET played = old.played + 1 RETURNING played",
            )
            .bind(&self.0)
            .bind(player.to_string())
            .bind(-value)
            .bind(at.as_millisecond())
            .bind(id.to_string())
            .fetch_one(&mut *database)
            .await?;
            if played == 1 {
                self.grow(database, 1).await?;
                continue;
            }
            sqlx::query(
                "UPDATE board_entries SET minus_value = $3, at_ms = $4, match_id = $5
                 WHERE board_id = $1 AND player_id = $2 AND (minus_value, at_ms) > ($3, $4)",
            )
            .bind(&self.0)
            .bind(player.to_string())
            .bind(-value)
            .bind(at.as_millisecond())
            .bind(id.to_string())
            .execute(&mut *database)
            .await?;
        }
        Ok(())
    }

    async fn grow(&self, database: &mut AnyConnection, by: i64) -> Result<(), StoreError> {
        sqlx::query("INSERT INTO boards AS old (id, total) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET total = old.total + $2")
            .bind(&self.0)
            .bind(by)
            .execute(database)
            .await?;
        Ok(())
    }
}

impl Store {
    /// `None` if the page was to be around a player who is not on the board.
    pub(crate) async fn page(
        &self,
        board: &Board,
        start: Start,
        limit: u32,
    ) -> Result<Option<Page>, StoreError> {
        let limit = i64::from(limit);
        let entries = match start {
            Start::Top => self.beyond(board, Cursor::TOP, limit).await?,
            Start::At(cursor) => self.beyond(board, cursor, limit).await?,
            Start::Around(player) => {
                let Some(own) = self.entry(board, player).await? else { return Ok(None) };
                let mut entries = self.beyond(board, Cursor::beyond(&own, Way::Up), limit - 1).await?;
                let below = self.beyond(board, Cursor::beyond(&own, Way::Down), limit - 1).await?;
                // Half on each side, unless one side runs out.
                let above = ((limit as usize - 1) / 2).max(limit as usize - 1 - below.len());
                entries.drain(..entries.len().saturating_sub(above));
                entries.extend([own].into_iter().chain(below));
                entries.truncate(limit as usize);
                entries
            }
        };
        let total: Option<i64> = sqlx::query_scalar("SELECT total FROM boards WHERE id = $1")
            .bind(&board.0)
            .fetch_optional(&self.pool)
            .await?;
        Ok(Some(Page {
            next: self.cursor_beyond(board, entries.last(), Way::Down).await?,
            previous: self.cursor_beyond(board, entries.first(), Way::Up).await?,
            total: total.unwrap_or(0),
            entries,
        }))
    }

    /// Asks the board rather than comparing ranks, which may have aged since their cursor was made.
    async fn cursor_beyond(
        &self,
        board: &Board,
        edge: Option<&Entry>,
        way: Way,
    ) -> Result<Option<Cursor>, StoreError> {
        let Some(cursor) = edge.map(|edge| Cursor::beyond(edge, way)) else { return Ok(None) };
        Ok((!self.beyond(board, cursor, 1).await?.is_empty()).then_some(cursor))
    }

    /// Up to `limit` entries next to the cursor, in rank order.
    async fn beyond(&self, board: &Board, cursor: Cursor, limit: i64) -> Result<Vec<Entry>, StoreError> {
        let sql = match cursor.way {
            Way::Down => select_entries!(
                "AND (minus_value, at_ms, player_id) > ($2, $3, $4) ORDER BY minus_value, at_ms, player_id LIMIT $5"
            ),
            Way::Up => select_entries!(
                "AND (minus_value, at_ms, player_id) < ($2, $3, $4)
                 ORDER BY minus_value DESC, at_ms DESC, player_id DESC LIMIT $5"
            ),
        };
        let mut rows: Vec<Row> = sqlx::query_as(sql)
            .bind(&board.0)
            .bind(cursor.minus_value)
            .bind(cursor.at_ms)
            .bind(cursor.player.to_string())
            .bind(limit)
            .fetch_all(&self.pool)
            .await?;
        let first_rank = match cursor.way {
            Way::Down => cursor.rank + 1,
            Way::Up => {
                rows.reverse();
                (cursor.rank - rows.len() as i64).max(1)
            }
        };
        (first_rank..).zip(rows).map(|(rank, row)| entry(rank, row)).collect()
    }

    async fn entry(&self, board: &Board, player: PlayerId) -> Result<Option<Entry>, StoreError> {
        let row: Option<Row> = sqlx::query_as(select_entries!("AND player_id = $2"))
            .bind(&board.0)
            .bind(player.to_string())
            .fetch_optional(&self.pool)
            .await?;
        let Some(row @ (_, _, minus_value, _, at_ms, _)) = row else { return Ok(None) };
        let above: i64 = sqlx::query_scalar(
            "SELECT COUNT(*) FROM board_entries WHERE board_id = $1 AND (minus_value, at_ms, player_id) < ($2, $3, $4)",
        )
        .bind(&board.0)
        .bind(minus_value)
        .bind(at_ms)
        .bind(player.to_string())
        .fetch_one(&self.pool)
        .await?;
        entry(above + 1, row).map(Some)
    }
}

fn entry(rank: i64, (id, name, minus_value, played, at_ms, match_id): Row) -> Result<Entry, StoreError> {
    let (player, at, match_id) = (player(&id, name)?, timestamp(at_ms)?, match_id.parse().map_err(corrupt)?);
    Ok(Entry { rank, player, value: -minus_value, played, at, match_id })
}

impl Cursor {
    const TOP: Self =
        Self { way: Way::Down, rank: 0, minus_value: i64::MIN, at_ms: 0, player: PlayerId::from_bits(0) };

    fn beyond(entry: &Entry, way: Way) -> Self {
        let (minus_value, at_ms) = (-entry.value, entry.at.as_millisecond());
        Self { way, rank: entry.rank, minus_value, at_ms, player: entry.player.id }
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = if self.way == Way::Down { "after" } else { "before" };
        write!(f, "{way}.{}.{}.{}.{}", self.rank, self.minus_value, self.at_ms, self.player)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("That cursor was not made by this server. Use `next` or `previous` from a page.")]
pub(crate) struct BadCursor;

impl FromStr for Cursor {
    type Err = BadCursor;

    fn from_str(text: &str) -> Result<Self, BadCursor> {
        let parts: Vec<&str> = text.split('.').collect();
        let [way @ ("after" | "before"), rank, minus_value, at_ms, player] = parts[..] else {
            return Err(BadCursor);
        };
        Ok(Self {
            way: if way == "after" { Way::Down } else { Way::Up },
            rank: rank.parse::<u32>().map_err(|_| BadCursor)?.into(),
            minus_value: minus_value.parse().map_err(|_| BadCursor)?,
            at_ms: at_ms.parse().map_err(|_| BadCursor)?,
            player: player.parse().map_err(|_| BadCursor)?,
        })
    }
}
