//! Reading finished matches, their replays, and the histories that they make.

use std::collections::BTreeMap;

use jiff::{Timestamp, civil::Date};
use seedcade_shared::{MatchId, PlayerId, game::Settings, protocol::Player};
use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, FromRow};

use super::{Store, StoreError, from_json, parse, players::player, timestamp};
use crate::ranking::RatingChange;

/// PostgreSQL takes everyone for an average player with few matches. It would keep one plan for all, and fetch
/// and sort all of a veteran's matches. This makes it walk the right index, and stop after a page.
const BEGIN_IN_INDEX_ORDER: &str =
    "BEGIN; SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL enable_bitmapscan = off";

#[derive(Debug, PartialEq)]
pub(crate) struct StoredMatch {
    pub(crate) id: MatchId,
    pub(crate) game: String,
    pub(crate) revision: i64,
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
    /// Under the name that they have now, unless they are deleted.
    pub(crate) player: Option<Player>,
    pub(crate) bot: Option<String>,
    pub(crate) place: i64,
    pub(crate) score: i64,
    pub(crate) stats: BTreeMap<String, i64>,
    pub(crate) rated: Option<RatingChange>,
}

/// Which matches a history holds.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub(crate) struct Filter {
    pub(crate) game: Option<&'static str>,
    pub(crate) player: Option<PlayerId>,
    /// Only those that were rated for `player`.
    pub(crate) rated: bool,
    pub(crate) since_ms: i64,
}

/// The matches that are older than one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Before(i64, MatchId);

impl Before {
    pub(crate) const ANY: Self = Self(i64::MAX, MatchId::from_bits(0));
}

#[derive(FromRow)]
struct Row {
    position: i64,
    id: String,
    game: String,
    revision: i64,
    seed: String,
    daily: Option<String>,
    settings: String,
    ticks: i64,
    ended_ms: i64,
    unranked: Option<String>,
    seat: i64,
    player_id: Option<String>,
    name: Option<String>,
    program: Option<i64>,
    bot: Option<String>,
    place: i64,
    score: i64,
    stats: String,
    rating: Option<i64>,
    rating_change: Option<i64>,
}

/// One row for each seat of the matches that `chosen` selects, each as an `id` and the `position` to sort by.
fn select_seats(chosen: &str) -> AssertSqlSafe<String> {
    AssertSqlSafe(format!(
        "SELECT position, matches.id, matches.game, revision, seed, daily, settings, ticks, matches.ended_ms,
                unranked, seat, player_id, name, program, bot, place, score, stats, rating, rating_change
         FROM ({chosen}) AS chosen JOIN matches ON matches.id = chosen.id JOIN standings ON match_id = chosen.id
         LEFT JOIN players ON players.id = player_id ORDER BY position DESC, chosen.id DESC, place, seat"
    ))
}

impl Store {
    pub(crate) async fn find_match(&self, id: MatchId) -> Result<StoredMatch, StoreError> {
        let select = select_seats("SELECT id, ended_ms AS position FROM matches WHERE id = $1");
        let rows = sqlx::query_as(select).bind(id.to_string()).fetch_all(&self.pool).await?;
        gather(&rows)?.pop().ok_or(StoreError::NoMatch(id))
    }

    pub(crate) async fn replay_file(&self, id: MatchId) -> Result<Vec<u8>, StoreError> {
        let found = sqlx::query_scalar("SELECT file FROM replays WHERE match_id = $1").bind(id.to_string());
        found.fetch_optional(&self.pool).await?.ok_or(StoreError::NoMatch(id))
    }

    /// Newest first, and where to go on if there are more. Rated matches are in the order of their ratings.
    pub(crate) async fn history(
        &self,
        filter: Filter,
        Before(before_ms, before_id): Before,
        limit: u32,
    ) -> Result<(Vec<StoredMatch>, Option<Before>), StoreError> {
        // A statement for each shape of filter, so that each is planned on its own index. All take every argument.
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
        // A couch has several seats in one match. Asking for this where it is not needed costs PostgreSQL its index.
        let distinct = if filter.player.is_some() && !filter.rated { "DISTINCT" } else { "" };
        let chosen = format!(
            "SELECT {distinct} {id} AS id, {position} AS position FROM {table}
             WHERE {game} AND {whose} AND ended_ms >= $3 AND {position} BETWEEN $3 AND $4
                   AND ({position} < $4 OR {id} < $5)
             ORDER BY {position} DESC, {id} DESC LIMIT $6"
        );
        let begin = if self.file.is_some() { "BEGIN" } else { BEGIN_IN_INDEX_ORDER };
        let mut transaction = self.pool.begin_with(begin).await?;
        let rows: Vec<Row> = sqlx::query_as(select_seats(&chosen))
            .bind(filter.game.unwrap_or_default())
            .bind(filter.player.map(|player| player.to_string()).unwrap_or_default())
            .bind(filter.since_ms)
            .bind(before_ms)
            .bind(before_id.to_string())
            .bind(i64::from(limit) + 1)
            .fetch_all(&mut *transaction)
            .await?;
        transaction.commit().await?;
        let mut matches = gather(&rows)?;
        let has_more = matches.len() > limit as usize;
        matches.truncate(limit as usize);
        let last = matches.last().filter(|_| has_more).map(|last| (last.id, last.id.to_string()));
        let next =
            last.and_then(|(id, text)| Some(Before(rows.iter().find(|row| row.id == text)?.position, id)));
        Ok((matches, next))
    }
}

fn gather(rows: &[Row]) -> Result<Vec<StoredMatch>, StoreError> {
    let whole_match = |seats: &[Row]| {
        let row = &seats[0];
        Ok(StoredMatch {
            id: parse(&row.id)?,
            game: row.game.clone(),
            revision: row.revision,
            seed: row.seed.clone(),
            daily: row.daily.as_deref().map(parse).transpose()?,
            settings: from_json(&row.settings)?,
            ticks: row.ticks,
            ended: timestamp(row.ended_ms)?,
            unranked: row.unranked.clone(),
            standings: seats.iter().map(standing).collect::<Result<_, _>>()?,
        })
    };
    rows.chunk_by(|one, other| one.id == other.id).map(whole_match).collect()
}

fn standing(row: &Row) -> Result<StoredStanding, StoreError> {
    let named = || Some((row.player_id.clone()?, row.name.clone()?, row.program?));
    Ok(StoredStanding {
        seat: row.seat,
        player_id: row.player_id.as_deref().map(parse).transpose()?,
        player: named().map(player).transpose()?,
        bot: row.bot.clone(),
        place: row.place,
        score: row.score,
        stats: from_json(&row.stats)?,
        rated: row.rating.zip(row.rating_change).map(|(rating, change)| RatingChange { rating, change }),
    })
}
