//! Finished matches and their replays.

use jiff::Timestamp;
use seedcade_shared::{MatchId, protocol::Player, replay::Replay, room::Finished};

use super::{Board, Store, StoreError, corrupt, players::player, timestamp};

pub(crate) struct StoredMatch {
    pub(crate) replay: Replay,
    pub(crate) ended: Timestamp,
    pub(crate) unranked: Option<String>,
    /// Under the names that they have now.
    pub(crate) players: Vec<Player>,
}

impl Store {
    /// Stores a result, its replay and its effect on the boards in one transaction, once per match id.
    pub(crate) async fn save_match(&self, finished: &Finished, ended: Timestamp) -> Result<(), StoreError> {
        let replay = &finished.replay;
        let (id, setup) = (replay.id().to_string(), replay.setup());
        let mut transaction = self.pool.begin().await?;
        let inserted = sqlx::query(
            "INSERT INTO matches (id, game, revision, seed, settings, ticks, ended_ms, unranked, replay)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO NOTHING",
        )
        .bind(&id)
        .bind(&setup.game)
        .bind(i64::from(setup.revision))
        .bind(setup.seed.to_string())
        .bind(serde_json::json!(setup.settings).to_string())
        .bind(i64::from(replay.ticks().0))
        .bind(ended.as_millisecond())
        .bind(finished.unranked.clone())
        .bind(replay.to_bytes())
        .execute(&mut *transaction)
        .await?;
        if inserted.rows_affected() == 0 {
            return Ok(());
        }
        for standing in replay.standings() {
            sqlx::query(
                "INSERT INTO standings (match_id, seat, player_id, bot, place, score, stats)
                 VALUES ($1, $2, $3, $4, $5, $6, $7)",
            )
            .bind(&id)
            .bind(i64::from(standing.seat.0))
            .bind(standing.player.map(|player| player.to_string()))
            .bind(standing.bot.map(|level| level.name().to_owned()))
            .bind(i64::from(standing.place))
            .bind(standing.score)
            .bind(serde_json::json!(standing.stats).to_string())
            .execute(&mut *transaction)
            .await?;
        }
        if finished.unranked.is_none() {
            let scores =
                replay.standings().iter().filter_map(|standing| Some((standing.player?, standing.score)));
            Board::best_scores(&setup.game)
                .record(&mut transaction, scores.collect(), replay.id(), ended)
                .await?;
        }
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn find_match(&self, id: MatchId) -> Result<Option<StoredMatch>, StoreError> {
        let found: Option<(Vec<u8>, i64, Option<String>)> =
            sqlx::query_as("SELECT replay, ended_ms, unranked FROM matches WHERE id = $1")
                .bind(id.to_string())
                .fetch_optional(&self.pool)
                .await?;
        let Some((replay, ended_ms, unranked)) = found else { return Ok(None) };
        let players: Vec<(String, String)> = sqlx::query_as(
            "SELECT id, name FROM standings JOIN players ON id = player_id WHERE match_id = $1 ORDER BY seat",
        )
        .bind(id.to_string())
        .fetch_all(&self.pool)
        .await?;
        Ok(Some(StoredMatch {
            replay: Replay::from_bytes(&replay).map_err(corrupt)?,
            ended: timestamp(ended_ms)?,
            unranked,
            players: players.into_iter().map(|(id, name)| player(&id, name)).collect::<Result<_, _>>()?,
        }))
    }
}
