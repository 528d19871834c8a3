//! Writing players' rows on the boards, and keeping each board's total.

use std::collections::BTreeMap;

use seedcade_shared::{PlayerId, games};
use sqlx::AnyConnection;

use super::{StoreError, batch, parse, timestamp};
use crate::ranking::{Board, Feat, Mark, Marks, Period};

pub(super) type MarkRow = (i64, i64, String, i64);

/// What one transaction does to the boards, worked out in memory and then written at once.
/// The players concerned must be locked.
#[derive(Default)]
pub(super) struct BoardChanges {
    /// By player and board id: the rows as they are stored, and those that are to change.
    stored: BTreeMap<(PlayerId, i64), Mark>,
    changed: BTreeMap<(PlayerId, i64), Mark>,
    /// By id: the boards whose totals move.
    totals: BTreeMap<i64, TotalChange>,
}

struct TotalChange {
    series: String,
    first_day: String,
    rows: i64,
}

impl BoardChanges {
    /// Reads the rows that these feats may change.
    pub(super) async fn read(
        &mut self,
        database: &mut AnyConnection,
        feats: &[(PlayerId, Feat)],
    ) -> Result<(), StoreError> {
        let select = "WITH wanted (player, board) AS ({rows})
                      SELECT player_id, board_id, minus_value, at_ms, match_id, played
                      FROM wanted JOIN board_entries ON player_id = player AND board_id = board";
        let wanted: Vec<_> = feats
            .iter()
            .flat_map(|(player, feat)| feat.boards().map(move |board| (player, board.id())))
            .collect();
        let rows: Vec<(String, i64, i64, i64, String, i64)> =
            batch::fetch(database, (select, 2), &wanted, |row, (player, board)| {
                row.bind(player.to_string()).bind(board)
            })
            .await?;
        for (player, board, minus_value, at_ms, match_id, played) in rows {
            self.stored.insert((parse(&player)?, board), mark((minus_value, at_ms, match_id, played))?);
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

    /// Counts a feat on all its boards. The player's rows must have been read or removed.
    pub(super) fn count(&mut self, player: PlayerId, feat: &Feat) {
        for boards in Period::EACH.map(|period| feat.boards_of(period)) {
            let Marks(after) = Marks(boards.each_ref().map(|board| self.get(player, board))).after(feat);
            for (board, mark) in boards.iter().zip(after) {
                mark.into_iter().for_each(|mark| self.set(player, board, mark));
            }
        }
        if let Some(board) = feat.daily_board() {
            self.set(player, &board, Mark::best(self.get(player, &board), feat));
        }
    }

    /// Totals are written last and in order of id, since every result needs them.
    pub(super) async fn write(self, database: &mut AnyConnection) -> Result<(), StoreError> {
        let upsert = "INSERT INTO board_entries (player_id, board_id, minus_value, at_ms, match_id, played) {rows}
                      ON CONFLICT (player_id, board_id) DO UPDATE
                      SET minus_value = excluded.minus_value, at_ms = excluded.at_ms, match_id = excluded.match_id,
                          played = excluded.played";
        let changed = Vec::from_iter(self.changed);
        batch::execute(database, (upsert, 6), &changed, |row, ((player, board), mark)| {
            row.bind(player.to_string())
                .bind(board)
                .bind(-mark.value)
                .bind(mark.at.as_millisecond())
                .bind(mark.match_id.to_string())
                .bind(mark.played)
        })
        .await?;

        let totals: Vec<_> = self.totals.into_iter().filter(|(_, change)| change.rows != 0).collect();
        // Two first results can race on either unique index, and an upsert forgives only one. So the boards are
        // made first, with nothing added, and only then are their totals moved.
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

    fn get(&self, player: PlayerId, board: &Board) -> Option<Mark> {
        let row = (player, board.id());
        self.changed.get(&row).or(self.stored.get(&row)).copied()
    }

    fn set(&mut self, player: PlayerId, board: &Board, mark: Mark) {
        let old = self.get(player, board);
        if old.is_none() {
            let unmoved =
                || TotalChange { series: board.series(), first_day: board.first_day.to_string(), rows: 0 };
            self.totals.entry(board.id()).or_insert_with(unmoved).rows += 1;
        }
        if old != Some(mark) {
            self.changed.insert((player, board.id()), mark);
        }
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

pub(super) fn mark((minus_value, at_ms, match_id, played): MarkRow) -> Result<Mark, StoreError> {
    Ok(Mark { value: -minus_value, at: timestamp(at_ms)?, match_id: parse(&match_id)?, played })
}

/// How many shared each score in a match with so many seats.
pub(super) fn team(game: &str, seats: u8) -> u8 {
    games::find(game).map_or(1, |game| seats.min(game.largest_team()))
}
