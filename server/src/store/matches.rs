//! Reads finished matches, their replays, and lists of matches.

use std::collections::BTreeMap;

use jiff::{Timestamp, civil::Date};
use seedcade_shared::{MatchId, PlayerId, RoomCode, game::Settings, protocol::Player};
use serde::Serialize;
use sqlx::{AssertSqlSafe, Row, any::AnyRow};

use super::{
    cursors::HistoryCursor,
    database::{Backend, Store},
    decode::{from_json, narrow, optional_column, parse, player_from, timestamp},
    error::StoreError,
    rooms::RoomKey,
};
use crate::ranking::RatingChange;

/// Makes PostgreSQL walk the right index and stop after one page. By default, it assumes that every player
/// has few matches, and would fetch and sort all the matches of someone who has thousands.
const BEGIN_IN_INDEX_ORDER: &str =
    "BEGIN; SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL enable_bitmapscan = off";

#[derive(Debug, PartialEq)]
pub(crate) struct StoredMatch {
    pub(crate) id: MatchId,
    pub(crate) game: String,
    pub(crate) revision: u16,
    pub(crate) seed: String,
    pub(crate) daily: Option<Date>,
    pub(crate) settings: Settings,
    pub(crate) ticks: i64,
    pub(crate) ended: Timestamp,
    pub(crate) unranked: Option<String>,
    /// Best place first.
    pub(crate) standings: Vec<StoredStanding>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct StoredStanding {
    pub(crate) seat: i64,
    pub(crate) player_id: Option<PlayerId>,
    /// The player under their present name. It is `None` for a bot, or a deleted or banned player.
    pub(crate) player: Option<Player>,
    pub(crate) bot: Option<String>,
    pub(crate) place: i64,
    pub(crate) score: i64,
    pub(crate) stats: BTreeMap<String, i64>,
    pub(crate) rated: Option<RatingChange>,
}

/// Which matches to list. A cursor's checksum covers this as JSON, so its field names must never change.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct MatchFilter {
    pub(crate) game: Option<&'static str>,
    pub(crate) player: Option<PlayerId>,
    /// Whether to list only the matches that were rated for `player`.
    pub(crate) rated: bool,
    pub(crate) since_ms: i64,
    /// The matches must have ended before this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) until_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) room: Option<RoomKey>,
}

/// Selects one row for each seat of some matches. `chosen` is a query that gives each match's `id`, and the
/// `position` to sort it by.
fn select_seats(chosen: &str) -> AssertSqlSafe<String> {
    AssertSqlSafe(format!(
        "SELECT position, matches.id, matches.game, revision, seed, daily, settings, ticks, matches.ended_ms,
                unranked, seat, player_id, name, program, bot, place, score, stats, rating, rating_change
         FROM ({chosen}) AS chosen JOIN matches ON matches.id = chosen.id JOIN standings ON match_id = chosen.id
         LEFT JOIN players ON players.id = player_id AND banned_ms IS NULL
         ORDER BY position DESC, chosen.id DESC, place, seat"
    ))
}

impl Store {
    pub(crate) async fn find_match(&self, id: MatchId) -> Result<StoredMatch, StoreError> {
        let select = select_seats("SELECT id, ended_ms AS position FROM matches WHERE id = $1");
        let rows = sqlx::query(select).bind(id.to_string()).fetch_all(&self.readers).await?;
        read_matches(&rows)?.pop().map(|(found, _)| found).ok_or(StoreError::NoMatch(id))
    }

    pub(crate) async fn replay_file(&self, id: MatchId) -> Result<Vec<u8>, StoreError> {
        let select = "SELECT file FROM matches LEFT JOIN replays ON match_id = id WHERE id = $1";
        let found: Option<Option<_>> =
            sqlx::query_scalar(select).bind(id.to_string()).fetch_optional(&self.readers).await?;
        found.ok_or(StoreError::NoMatch(id))?.ok_or(StoreError::ReplayPruned)
    }

    pub(crate) async fn has_replay(&self, id: MatchId) -> Result<bool, StoreError> {
        let select = sqlx::query("SELECT 1 FROM replays WHERE match_id = $1").bind(id.to_string());
        Ok(select.fetch_optional(&self.readers).await?.is_some())
    }

    /// Of the rooms that have had this code, the one that played last.
    pub(crate) async fn last_room(&self, code: RoomCode) -> Result<Option<RoomKey>, StoreError> {
        let found = sqlx::query_scalar(
            "SELECT room_id FROM matches WHERE room_code = $1 ORDER BY ended_ms DESC LIMIT 1",
        );
        Ok(found.bind(code.to_string()).fetch_optional(&self.readers).await?.map(|id| RoomKey { code, id }))
    }

    /// One page of matches, newest first, and the cursor of the next page if there is one. Rated matches come
    /// in the order in which they were rated.
    pub(crate) async fn history(
        &self,
        filter: MatchFilter,
        HistoryCursor { position_ms: before_ms, id: before_id }: HistoryCursor,
        limit: u32,
    ) -> Result<(Vec<StoredMatch>, Option<HistoryCursor>), StoreError> {
        let until_ms = filter.until_ms.unwrap_or(i64::MAX);
        // Starting at the end of the range saves a scan. A rating's position can be later than its match's end.
        let (before_ms, before_id) = match filter.rated {
            true => (before_ms, before_id),
            false => (before_ms, before_id).min((until_ms, MatchId::from_bits(0))),
        };
        // Each kind of filter gets its own statement, so that each is planned on its own index. All of them
        // take the same arguments.
        let (table, id, position, whose) = match filter.player {
            None => ("matches", "id", "ended_ms", "$2 = ''"),
            Some(_) if filter.rated => (
                "standings",
                "match_id",
                "COALESCE(rated_ms, ended_ms)",
                "player_id = $2 AND rating IS NOT NULL",
            ),
            Some(_) => ("standings", "match_id", "ended_ms", "player_id = $2"),
        };
        let game = if filter.game.is_some() { "game = $1" } else { "$1 = ''" };
        let room = match filter.room {
            Some(_) => format!("{id} IN (SELECT id FROM matches WHERE room_code = $7 AND room_id = $8)"),
            None => "$7 = '' AND $8 = 0".into(),
        };
        // People who share a device have several seats in one match, which needs `DISTINCT`. It is left out
        // elsewhere, because it keeps PostgreSQL from using the index.
        let distinct = if filter.player.is_some() && !filter.rated { "DISTINCT" } else { "" };
        // The plus sign keeps `until` from replacing the cursor as the start of the scan.
        let chosen = format!(
            "SELECT {distinct} {id} AS id, {position} AS position FROM {table}
             WHERE {game} AND {whose} AND {room} AND ended_ms >= $3 AND {position} BETWEEN $3 AND $4
                   AND ({position} < $4 OR {id} < $5) AND +ended_ms < $9
             ORDER BY {position} DESC, {id} DESC LIMIT $6"
        );
        let begin = match self.backend {
            Backend::Sqlite(_) => "BEGIN",
            Backend::Postgres => BEGIN_IN_INDEX_ORDER,
        };
        let mut transaction = self.readers.begin_with(begin).await?;
        let rows = sqlx::query(select_seats(&chosen))
            .bind(filter.game.unwrap_or_default())
            .bind(filter.player.map(|player| player.to_string()).unwrap_or_default())
            .bind(filter.since_ms)
            .bind(before_ms)
            .bind(before_id.to_string())
            .bind(i64::from(limit) + 1)
            .bind(filter.room.map(|room| room.code.to_string()).unwrap_or_default())
            .bind(filter.room.map_or(0, |room| room.id))
            .bind(until_ms)
            .fetch_all(&mut *transaction)
            .await?;
        transaction.commit().await?;
        let mut matches = read_matches(&rows)?;
        let has_more = matches.len() > limit as usize;
        matches.truncate(limit as usize);
        let next = matches.last().filter(|_| has_more).map(|&(_, cursor)| cursor);
        Ok((matches.into_iter().map(|(found, _)| found).collect(), next))
    }
}

/// Groups the rows of [`select_seats`] into matches. Each comes with the cursor of the matches that follow
/// it.
fn read_matches(rows: &[AnyRow]) -> Result<Vec<(StoredMatch, HistoryCursor)>, StoreError> {
    let mut matches: Vec<(StoredMatch, HistoryCursor)> = Vec::new();
    for row in rows {
        let (id, standing) = (parse(&row.try_get::<String, _>("id")?)?, read_standing(row)?);
        match matches.last_mut() {
            Some((current, _)) if current.id == id => current.standings.push(standing),
            _ => matches.push((
                read_match(row, id, standing)?,
                HistoryCursor { position_ms: row.try_get("position")?, id },
            )),
        }
    }
    Ok(matches)
}

fn read_match(row: &AnyRow, id: MatchId, best: StoredStanding) -> Result<StoredMatch, StoreError> {
    Ok(StoredMatch {
        id,
        game: row.try_get("game")?,
        revision: narrow(row.try_get("revision")?)?,
        seed: row.try_get("seed")?,
        daily: optional_column(row, "daily")?,
        settings: from_json(&row.try_get::<String, _>("settings")?)?,
        ticks: row.try_get("ticks")?,
        ended: timestamp(row.try_get("ended_ms")?)?,
        unranked: row.try_get("unranked")?,
        standings: vec![best],
    })
}

fn read_standing(row: &AnyRow) -> Result<StoredStanding, StoreError> {
    let player_id: Option<String> = row.try_get("player_id")?;
    let account = match (player_id.clone(), row.try_get("name")?) {
        (Some(id), Some(name)) => Some(player_from((id, name, row.try_get("program")?))?),
        _ => None,
    };
    let rating: Option<i64> = row.try_get("rating")?;
    let change: Option<i64> = row.try_get("rating_change")?;
    Ok(StoredStanding {
        seat: row.try_get("seat")?,
        player_id: player_id.as_deref().map(parse).transpose()?,
        player: account,
        bot: row.try_get("bot")?,
        place: row.try_get("place")?,
        score: row.try_get("score")?,
        stats: from_json(&row.try_get::<String, _>("stats")?)?,
        rated: rating.zip(change).map(|(rating, change)| RatingChange { rating, change }),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_has_the_json_that_released_cursors_were_made_with() {
        let filter = MatchFilter {
            game: Some("acorn"),
            player: Some(PlayerId::from_bits(255)),
            rated: true,
            since_ms: 7,
            until_ms: None,
            room: None,
        };
        let json = r#"{"game":"acorn","player":"p_00000000000000ff","rated":true,"since_ms":7}"#;
        assert_eq!(serde_json::json!(filter).to_string(), json);
    }
}
