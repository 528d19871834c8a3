//! Writing players' rows on the boards, and keeping each board's total.

use std::collections::BTreeMap;

use seedcade_shared::{PlayerId, games};
use sqlx::AnyConnection;

use super::{StoreError, parse, timestamp};
use crate::ranking::{Board, Feat, Kind, Mark, Marks, Period, Who};

pub(super) type MarkRow = (i64, i64, String, i64);

/// How many rows each board has gained. Totals are written last and in order of id, since everyone needs them.
#[derive(Default)]
pub(super) struct Growth {
    gained: BTreeMap<i64, i64>,
    /// Those that may not exist yet.
    entered: BTreeMap<i64, Board>,
}

impl Growth {
    /// Counts feats, oldest first, on the boards of every period. The player must be locked.
    pub(super) async fn record(
        &mut self,
        database: &mut AnyConnection,
        (game, team): (&str, u8),
        (player, who): (PlayerId, Who),
        feats: &[Feat],
    ) -> Result<(), StoreError> {
        for period in Period::EACH {
            let first_day = |feat: &Feat| period.first_day(Period::day_of(feat.at));
            let stretches: Vec<_> = feats.chunk_by(|one, next| first_day(one) == first_day(next)).collect();
            for feats in stretches {
                let boards = Kind::VERSUS
                    .map(|kind| Board::new(game, kind, who, period, first_day(&feats[0])).for_team(team));
                let mut before = Marks::default();
                for (board, mark) in boards.iter().zip(&mut before.0) {
                    *mark = read(database, board, player).await?;
                }
                let after = feats.iter().copied().fold(before, Marks::after);
                for ((board, old), new) in boards.into_iter().zip(before.0).zip(after.0) {
                    if let Some(new) = new.filter(|&new| old != Some(new)) {
                        self.replace(database, board, player, (old, new)).await?;
                    }
                }
            }
        }
        for &feat in feats {
            let Some(day) = feat.daily else { continue };
            let board = Board::new(game, Kind::Daily, who, Period::Day, day).for_team(team);
            let old = read(database, &board, player).await?;
            self.replace(database, board, player, (old, Mark::best(old, feat))).await?;
        }
        Ok(())
    }

    async fn replace(
        &mut self,
        database: &mut AnyConnection,
        board: Board,
        player: PlayerId,
        (old, new): (Option<Mark>, Mark),
    ) -> Result<(), StoreError> {
        write(database, &board, player, new).await?;
        if old.is_none() {
            *self.gained.entry(board.id()).or_default() += 1;
            self.entered.insert(board.id(), board);
        }
        Ok(())
    }

    /// Takes a player off every board. They must be locked.
    pub(super) async fn remove(
        &mut self,
        database: &mut AnyConnection,
        player: PlayerId,
    ) -> Result<(), StoreError> {
        let boards: Vec<i64> =
            sqlx::query_scalar("DELETE FROM board_entries WHERE player_id = $1 RETURNING board_id")
                .bind(player.to_string())
                .fetch_all(database)
                .await?;
        boards.into_iter().for_each(|board| *self.gained.entry(board).or_default() -= 1);
        Ok(())
    }

    pub(super) async fn write(self, database: &mut AnyConnection) -> Result<(), StoreError> {
        for (id, gained) in self.gained {
            if let Some(board) = self.entered.get(&id) {
                // Two first results can race on either unique index, and an upsert forgives only one.
                sqlx::query("INSERT INTO boards (id, series, first_day, total) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING")
                    .bind(id)
                    .bind(board.series())
                    .bind(board.first_day.to_string())
                    .execute(&mut *database)
                    .await?;
            }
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

/// How many shared each score in a match with so many seats.
pub(super) fn team(game: &str, seats: u8) -> u8 {
    games::find(game).map_or(1, |game| seats.min(game.largest_team()))
}
