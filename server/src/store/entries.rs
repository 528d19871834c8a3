//! Writing players' rows on the boards, and keeping each board's total.

use std::collections::BTreeMap;

use seedcade_shared::PlayerId;
use sqlx::AnyConnection;

use super::{StoreError, parse, timestamp};
use crate::ranking::{Board, Feat, Kind, Mark, Marks, Period, Who};

pub(super) type MarkRow = (i64, i64, String, i64);

/// How many rows each board has gained. Totals are written last and in order of id, since everyone needs them.
#[derive(Default)]
pub(super) struct Growth(BTreeMap<i64, (Board, i64)>);

impl Growth {
    /// Counts a feat on the boards of every period. The player must be locked.
    pub(super) async fn record(
        &mut self,
        database: &mut AnyConnection,
        game: &str,
        (player, who): (PlayerId, Who),
        feat: Feat,
    ) -> Result<(), StoreError> {
        for period in Period::EACH {
            let boards =
                Kind::VERSUS.map(|kind| Board::new(game, kind, who, period, Period::day_of(feat.at)));
            let mut before = Marks::default();
            for (board, mark) in boards.iter().zip(&mut before.0) {
                *mark = read(database, board, player).await?;
            }
            for ((board, old), new) in boards.into_iter().zip(before.0).zip(before.after(feat).0) {
                let Some(new) = new.filter(|&new| old != Some(new)) else { continue };
                write(database, &board, player, new).await?;
                if old.is_none() {
                    self.0.entry(board.id()).or_insert((board, 0)).1 += 1;
                }
            }
        }
        Ok(())
    }

    pub(super) async fn write(self, database: &mut AnyConnection) -> Result<(), StoreError> {
        for (id, (board, gained)) in self.0 {
            // Two first results can race on either unique index, and an upsert forgives only one.
            sqlx::query("INSERT INTO boards (id, series, first_day, total) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING")
                .bind(id)
                .bind(board.series())
                .bind(board.first_day.to_string())
                .execute(&mut *database)
                .await?;
            sqlx::query("UPDATE boards SET total = total + $2 WHERE id = $1")
                .bind(id)
                .bind(gained)
                .execute(&mut *database)
                .await?;
        }
        Ok(())
    }
}

pub(super) async fn read(
    database: &mut AnyConnection,
    board: &Board,
    player: PlayerId,
) -> Result<Option<Mark>, StoreError> {
    let found = sqlx::query_as(
        "SELECT minus_value, at_ms, match_id, played FROM board_entries WHERE player_id = $1 AND board_id = $2",
    )
    .bind(player.to_string())
    .bind(board.id())
    .fetch_optional(database)
    .await?;
    found.map(mark).transpose()
}

async fn write(
    database: &mut AnyConnection,
    board: &Board,
    player: PlayerId,
    mark: Mark,
) -> Result<(), StoreError> {
    sqlx::query(
        "INSERT INTO board_entries (player_id, board_id, minus_value, at_ms, match_id, played)
         VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (player_id, board_id) DO UPDATE
         SET minus_value = $3, at_ms = $4, match_id = $5, played = $6",
    )
    .bind(player.to_string())
    .bind(board.id())
    .bind(-mark.value)
    .bind(mark.at.as_millisecond())
    .bind(mark.match_id.to_string())
    .bind(mark.played)
    .execute(database)
    .await?;
    Ok(())
}

pub(super) fn mark((minus_value, at_ms, match_id, played): MarkRow) -> Result<Mark, StoreError> {
    Ok(Mark { value: -minus_value, at: timestamp(at_ms)?, match_id: parse(&match_id)?, played })
}
