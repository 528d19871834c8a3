//! Writes players' rows on the boards, and keeps each board's count of rows up to date.

use std::collections::BTreeMap;

use seedcade_shared::PlayerId;
use sqlx::AnyConnection;

use super::{
    batch,
    decode::{board_row, parse},
    error::StoreError,
};
use crate::ranking::{BoardKey, BoardRow, BoardRows, Period, RankedResult};

/// One transaction's changes to the boards. They are worked out in memory, and then written together. The
/// caller must have locked the players.
#[derive(Default)]
pub(super) struct BoardChanges {
    /// The rows as they are in the database, by player and board id.
    stored: BTreeMap<(PlayerId, i64), BoardRow>,
    /// The rows to write, by player and board id.
    changed: BTreeMap<(PlayerId, i64), BoardRow>,
    /// The boards that gain or lose rows, by id.
    totals: BTreeMap<i64, TotalChange>,
}

struct TotalChange {
    series: String,
    first_day: String,
    rows: i64,
}

impl BoardChanges {
    /// Reads the rows that these results may change.
    pub(super) async fn read(
        &mut self,
        database: &mut AnyConnection,
        results: &[(PlayerId, RankedResult)],
    ) -> Result<(), StoreError> {
        let select = "WITH wanted (player, board) AS ({rows})
                      SELECT player_id, board_id, minus_value, at_ms, match_id, played
                      FROM wanted JOIN board_entries ON player_id = player AND board_id = board";
        let wanted: Vec<_> = results
            .iter()
            .flat_map(|(player, result)| result.boards().map(move |board| (player, board.id())))
            .collect();
        let rows: Vec<(String, i64, i64, i64, String, i64)> =
            batch::fetch(database, (select, 2), &wanted, |row, (player, board)| {
                row.bind(player.to_string()).bind(board)
            })
            .await?;
        for (player, board, minus_value, at_ms, match_id, played) in rows {
            self.stored.insert((parse(&player)?, board), board_row((minus_value, at_ms, match_id, played))?);
        }
        Ok(())
    }

    /// Takes a player off every board.
    pub(super) async fn remove(
        &mut self,
        database: &mut AnyConnection,
        player: PlayerId,
    ) -> Result<(), StoreError> {
        let boards: Vec<(i64, String, String)> = sqlx::query_as(
            "SELECT id, series, first_day FROM board_entries JOIN boards ON id = board_id WHERE player_id = $1",
        )
        .bind(player.to_string())
        .fetch_all(&mut *database)
        .await?;
        sqlx::query("DELETE FROM board_entries WHERE player_id = $1")
            .bind(player.to_string())
            .execute(database)
            .await?;
        for (id, series, first_day) in boards {
            self.totals.entry(id).or_insert(TotalChange { series, first_day, rows: 0 }).rows -= 1;
        }
        Ok(())
    }

    /// Counts a result on all its boards. The player's rows must have been read or removed first.
    pub(super) fn count(&mut self, player: PlayerId, result: &RankedResult) {
        for boards in Period::EACH.map(|period| result.boards_of(period)) {
            let [score, rating, wins] = boards.each_ref().map(|board| self.get(player, board));
            let after = BoardRows { score, rating, wins }.after(result);
            for (board, row) in boards.iter().zip([after.score, after.rating, after.wins]) {
                row.into_iter().for_each(|row| self.set(player, board, row));
            }
        }
        if let Some(board) = result.daily_board() {
            self.set(player, &board, BoardRow::best(self.get(player, &board), result));
        }
    }

    /// Writes the changes. Many results need the same boards' totals, so those are locked last, and in order
    /// of id.
    pub(super) async fn write(self, database: &mut AnyConnection) -> Result<(), StoreError> {
        let upsert = "INSERT INTO board_entries (player_id, board_id, minus_value, at_ms, match_id, played) {rows}
                      ON CONFLICT (player_id, board_id) DO UPDATE
                      SET minus_value = excluded.minus_value, at_ms = excluded.at_ms, match_id = excluded.match_id,
                          played = excluded.played";
        let changed = Vec::from_iter(self.changed);
        batch::execute(database, (upsert, 6), &changed, |statement, ((player, board), row)| {
            statement
                .bind(player.to_string())
                .bind(board)
                .bind(-row.value)
                .bind(row.at.as_millisecond())
                .bind(row.match_id.to_string())
                .bind(row.played)
        })
        .await?;

        let totals: Vec<_> = self.totals.into_iter().filter(|(_, change)| change.rows != 0).collect();
        // Two results can race to create the same board, and collide on either of its unique indexes. An
        // upsert handles only one index. So missing boards are created first, and their totals are changed in
        // a second statement.
        let insert = "INSERT INTO boards (id, series, first_day, total) {rows} ON CONFLICT";
        batch::execute(database, (&format!("{insert} DO NOTHING"), 4), &totals, |row, (id, change)| {
            row.bind(id).bind(&change.series).bind(&change.first_day).bind(0_i64)
        })
        .await?;
        // Unlike an update, an upsert locks its rows in the order given.
        let add = format!("{insert} (id) DO UPDATE SET total = boards.total + excluded.total");
        batch::execute(database, (&add, 4), &totals, |row, (id, change)| {
            row.bind(id).bind(&change.series).bind(&change.first_day).bind(change.rows)
        })
        .await?;
        Ok(())
    }

    fn get(&self, player: PlayerId, board: &BoardKey) -> Option<BoardRow> {
        let row = (player, board.id());
        self.changed.get(&row).or(self.stored.get(&row)).copied()
    }

    fn set(&mut self, player: PlayerId, board: &BoardKey, row: BoardRow) {
        let old = self.get(player, board);
        if old.is_none() {
            let unmoved =
                || TotalChange { series: board.series(), first_day: board.first_day.to_string(), rows: 0 };
            self.totals.entry(board.id()).or_insert_with(unmoved).rows += 1;
        }
        if old != Some(row) {
            self.changed.insert((player, board.id()), row);
        }
    }
}

pub(super) async fn read(
    database: &mut AnyConnection,
    board: &BoardKey,
    player: PlayerId,
) -> Result<Option<BoardRow>, StoreError> {
    let found = sqlx::query_as(
        "SELECT minus_value, at_ms, match_id, played FROM board_entries WHERE player_id = $1 AND board_id = $2",
    )
    .bind(player.to_string())
    .bind(board.id())
    .fetch_optional(database)
    .await?;
    found.map(board_row).transpose()
}
