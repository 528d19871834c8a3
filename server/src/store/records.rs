//! Reads and writes players' records, which are their rows on the boards and their tallies against rivals.
//!
//! The caller locks the players and the seasons, reads the records, changes them in memory, and commits the
//! difference.

use std::collections::BTreeMap;

use seedcade_shared::PlayerId;
use sqlx::{Any, AnyConnection, Row, Transaction, any::AnyRow};

use super::{
    blocks::{self, Move},
    database::Store,
    decode::{ROW_COLUMNS, board_key, board_row, column, season_id, tally},
    error::StoreError,
    events::Change,
    leaders::{self, LeaderCheck},
    script::{Literal, Lock, Script, row, season_column},
};
use crate::ranking::{BoardKey, BoardRow, PlayerRecord, RankedResult, Tally, TallyKey, differences};

const TALLY_COLUMNS: &str = "player_id, rival_id, season_id, game, wins, losses, draws";

/// Reads the part of each player's record that their result can change.
pub(super) async fn read_parts(
    database: &mut AnyConnection,
    results: &[(PlayerId, RankedResult)],
) -> Result<BTreeMap<PlayerId, PlayerRecord>, StoreError> {
    let mut records: BTreeMap<_, PlayerRecord> = BTreeMap::new();
    let (mut ids, mut rows, mut tallies) = (BTreeMap::new(), Vec::new(), Vec::new());
    for (player, result) in results {
        for board in result.boards() {
            rows.push(row!(player, ids.entry(board).or_insert_with_key(BoardKey::id)));
        }
        tallies.extend(result.rivals.iter().map(|rival| row!(player, rival.id, result.game)));
    }
    let boards: BTreeMap<i64, _> = ids.iter().map(|(board, &id)| (id, board)).collect();
    let mut script = Script::new(database);
    let select = format!(
        "WITH wanted (player, board) AS (VALUES {{rows}}) SELECT player_id, board_id, {ROW_COLUMNS}
         FROM wanted JOIN board_entries ON player_id = player AND board_id = board"
    );
    for row in script.add_rows(&select, rows).fetch_rows(database).await? {
        let board = boards[&row.try_get("board_id")?].clone();
        records.entry(column(&row, "player_id")?).or_default().rows.insert(board, board_row(&row)?);
    }
    let select = format!(
        "WITH wanted (player, rival, of_game) AS (VALUES {{rows}}) SELECT {TALLY_COLUMNS}
         FROM wanted JOIN tallies ON player_id = player AND rival_id = rival AND game = of_game"
    );
    for row in script.add_rows(&select, tallies).fetch_rows(database).await? {
        records.entry(column(&row, "player_id")?).or_default().tallies.extend([keyed_tally(&row)?]);
    }
    Ok(records)
}

pub(super) async fn read_whole(
    database: &mut AnyConnection,
    player: PlayerId,
) -> Result<PlayerRecord, StoreError> {
    let mut script = Script::new(database);
    script.add(&format!("SELECT {TALLY_COLUMNS} FROM tallies WHERE player_id = {}", player.sql()));
    let tallies = script.fetch_rows(database).await?.iter().map(keyed_tally).collect::<Result<_, _>>()?;
    Ok(PlayerRecord { rows: read_rows(database, player).await?, tallies })
}

async fn read_rows(
    database: &mut AnyConnection,
    player: PlayerId,
) -> Result<BTreeMap<BoardKey, BoardRow>, StoreError> {
    let mut script = Script::new(database);
    script.add(&format!(
        "SELECT series, first_day, {ROW_COLUMNS} FROM board_entries JOIN boards ON id = board_id WHERE player_id = {}",
        player.sql()
    ));
    let keyed_row = |row: &AnyRow| {
        let (series, first_day): (String, String) = (row.try_get("series")?, row.try_get("first_day")?);
        Ok((board_key(&series, &first_day)?, board_row(row)?))
    };
    script.fetch_rows(database).await?.iter().map(keyed_row).collect()
}

fn keyed_tally(row: &AnyRow) -> Result<(TallyKey, Tally), StoreError> {
    let season = season_id(&row.try_get::<String, _>("season_id")?)?;
    Ok((TallyKey { rival: column(row, "rival_id")?, season, game: row.try_get("game")? }, tally(row)?))
}

/// One transaction's changes to records.
pub(super) struct RecordChanges {
    script: Script,
    rows: Vec<String>,
    tallies: Vec<String>,
    moves: Vec<Move>,
    /// The boards on which rows move, by id, each with the number of rows that it gains.
    boards: BTreeMap<i64, (BoardKey, i64)>,
    checks_every_leader: bool,
}

impl RecordChanges {
    pub(super) fn new(database: &AnyConnection) -> Self {
        let script = Script::new(database);
        Self {
            script,
            rows: Vec::new(),
            tallies: Vec::new(),
            moves: Vec::new(),
            boards: BTreeMap::new(),
            checks_every_leader: false,
        }
    }

    /// The changes that take a locked player off every board. Their tallies stay.
    pub(super) async fn removing_rows(
        database: &mut AnyConnection,
        player: PlayerId,
    ) -> Result<Self, StoreError> {
        Script::new(database).lock(Lock::KeepSeasons).run(database).await?;
        let stored = PlayerRecord { rows: read_rows(database, player).await?, ..PlayerRecord::default() };
        let mut changes = Self::new(database);
        changes.add(player, &stored, &PlayerRecord::default());
        Ok(changes)
    }

    /// Adds the difference between a record as it was read, and as it should be.
    pub(super) fn add(&mut self, player: PlayerId, old: &PlayerRecord, new: &PlayerRecord) {
        let delete = |table, columns| {
            format!(
                "DELETE FROM {table} WHERE player_id = {} AND ({columns}) IN (VALUES {{rows}})",
                player.sql()
            )
        };
        let mut removed = Vec::new();
        for (board, old, new) in differences(&old.rows, &new.rows) {
            let id = board.id();
            match new {
                Some(BoardRow { value, at, match_id, played, evidence }) => self.rows.push(row!(
                    player,
                    id,
                    -value,
                    at.as_millisecond(),
                    match_id,
                    played,
                    evidence.map(|evidence| evidence.uncertainty),
                    evidence.map(|evidence| evidence.opponents),
                )),
                None => removed.push(row!(id)),
            }
            let position = |row: Option<BoardRow>| row.map(|row| (row.value, row.at));
            if position(old) != position(new) {
                for (row, by) in old.zip(Some(-1)).into_iter().chain(new.zip(Some(1))) {
                    self.moves.push(Move { board: id, player, row, by });
                    self.boards.entry(id).or_insert_with(|| (board.clone(), 0)).1 += by;
                }
            }
        }
        self.script.add_rows(&delete("board_entries", "board_id"), removed);

        let mut removed = Vec::new();
        for (TallyKey { rival, season, game }, _, new) in differences(&old.tallies, &new.tallies) {
            let season = season_column(*season);
            match new {
                Some(new) => {
                    self.tallies.push(row!(player, rival, season, game, new.wins, new.losses, new.draws));
                }
                None => removed.push(row!(rival, season, game)),
            }
        }
        self.script.add_rows(&delete("tallies", "rival_id, season_id, game"), removed);
    }

    /// Statements that are added to this run once the removed rows are gone.
    pub(super) fn script(&mut self) -> &mut Script {
        &mut self.script
    }

    /// Otherwise only the boards that change are checked for a new leader.
    pub(super) fn checking_every_leader(self) -> Self {
        Self { checks_every_leader: true, ..self }
    }

    /// Writes the changes and commits, with these events and then those of new leaders.
    pub(super) async fn commit(
        self,
        store: &Store,
        mut transaction: Transaction<'static, Any>,
        mut events: Vec<Change>,
    ) -> Result<(), StoreError> {
        let Self { mut script, rows, tallies, moves, boards, checks_every_leader } = self;
        let upsert_rows = format!(
            "INSERT INTO board_entries (player_id, board_id, {ROW_COLUMNS}) VALUES {{rows}}
             ON CONFLICT (player_id, board_id) DO UPDATE
             SET minus_value = excluded.minus_value, at_ms = excluded.at_ms, match_id = excluded.match_id,
                 played = excluded.played, uncertainty = excluded.uncertainty, opponents = excluded.opponents"
        );
        let upsert_tallies = format!(
            "INSERT INTO tallies ({TALLY_COLUMNS}) VALUES {{rows}}
             ON CONFLICT (player_id, rival_id, season_id, game) DO UPDATE
             SET wins = excluded.wins, losses = excluded.losses, draws = excluded.draws"
        );
        let add_to_totals = "INSERT INTO boards (id, series, first_day, total) VALUES {rows}
                             ON CONFLICT (id) DO UPDATE SET total = boards.total + excluded.total";
        let gains = boards
            .iter()
            .filter(|(_, (_, gain))| *gain != 0)
            .map(|(id, (board, gain))| row!(id, board.series(), board.scope.first_day.to_string(), gain));
        script.add_rows(&upsert_rows, rows).add_rows(&upsert_tallies, tallies);
        if checks_every_leader || !moves.is_empty() {
            script.lock(Lock::SharedRows).add_rows(add_to_totals, gains);
        }
        blocks::count_moves(&mut script, &moves);

        let changed = boards.iter().filter(|(_, (board, _))| board.announces_leader()).map(|(&id, _)| id);
        let check =
            if checks_every_leader { LeaderCheck::Every } else { LeaderCheck::Among(changed.collect()) };
        events.extend(leaders::find_new(&mut transaction, &mut script, check).await?);
        store.commit_with_events(transaction, script, events).await
    }
}
