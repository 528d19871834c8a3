//! Banning a player and voiding a match, and rebuilding the boards after either.

use std::collections::BTreeMap;

use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId};
use sqlx::{AnyConnection, Row};

use super::{
    database::Store,
    decode::{narrow, parse, timestamp},
    entries::BoardChanges,
    error::StoreError,
    players::{self, AccountStatus},
    stats,
};
use crate::ranking::{self, RankedResult};

const VOIDED: &str = "The server's host voided it.";

impl Store {
    /// Bans a player, or lifts their ban. A banned player is on no board. Their matches stay, so lifting the
    /// ban brings their entries back.
    pub(crate) async fn set_account_status(
        &self,
        id: PlayerId,
        status: AccountStatus,
    ) -> Result<(), StoreError> {
        let mut transaction = self.begin_long().await?;
        let updated = sqlx::query("UPDATE players SET banned_ms = $2 WHERE id = $1")
            .bind(id.to_string())
            .bind((status == AccountStatus::Banned).then(|| Timestamp::now().as_millisecond()))
            .execute(&mut *transaction)
            .await?;
        if updated.rows_affected() == 0 {
            return Err(StoreError::NoPlayer(id));
        }
        let mut boards = BoardChanges::default();
        rebuild_entries(&mut transaction, &mut boards, id).await?;
        boards.write(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Makes a match unranked, and undoes its rating changes. Later matches are not rated again.
    pub(crate) async fn void_match(&self, id: MatchId) -> Result<(), StoreError> {
        let found = self.find_match(id).await?;
        let ratings: BTreeMap<_, _> =
            found.standings.iter().filter_map(|seat| Some((seat.player_id?, seat.rated))).collect();
        let seated: Vec<_> = ratings.keys().copied().collect();
        let mut transaction = self.begin_long().await?;
        players::lock(&mut transaction, &seated).await?;
        let voided = sqlx::query("UPDATE matches SET unranked = $2 WHERE id = $1 AND unranked IS NULL")
            .bind(id.to_string())
            .bind(VOIDED)
            .execute(&mut *transaction)
            .await?;
        if voided.rows_affected() == 0 {
            return Ok(());
        }
        sqlx::query("UPDATE standings SET rating = NULL, rating_change = NULL WHERE match_id = $1")
            .bind(id.to_string())
            .execute(&mut *transaction)
            .await?;
        let mut boards = BoardChanges::default();
        let mut all_stats = stats::read_in_game(&mut transaction, &seated, &found.game).await?;
        for (player, rated) in ratings {
            if let (Some(rated), Some(mut player_stats)) = (rated, all_stats.remove(&player)) {
                player_stats.shift_rating(-rated.change);
                stats::write(&mut transaction, &[(player, &found.game, &player_stats)]).await?;
                sqlx::query(
                    "UPDATE standings SET rating = rating - $3 WHERE player_id = $1 AND game = $2
                     AND sequence > (SELECT sequence FROM standings WHERE match_id = $4 AND player_id = $1)",
                )
                .bind(player.to_string())
                .bind(&found.game)
                .bind(rated.change)
                .bind(id.to_string())
                .execute(&mut *transaction)
                .await?;
            }
            rebuild_entries(&mut transaction, &mut boards, player).await?;
        }
        boards.write(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}

/// Rebuilds all of a player's board entries from their ranked matches.
async fn rebuild_entries(
    database: &mut AnyConnection,
    boards: &mut BoardChanges,
    id: PlayerId,
) -> Result<(), StoreError> {
    let Some(account) = players::lock(database, &[id]).await?.remove(&id) else { return Ok(()) };
    boards.remove(database, id).await?;
    if account.status == AccountStatus::Banned {
        return Ok(());
    }
    let rows = sqlx::query(
        "SELECT matches.game, revision, id, matches.ended_ms, score, place, rating, daily,
                (SELECT COUNT(*) FROM standings AS seat WHERE seat.match_id = id) AS seats
         FROM standings JOIN matches ON id = match_id
         WHERE player_id = $1 AND unranked IS NULL AND sequence IS NOT NULL ORDER BY sequence",
    )
    .bind(id.to_string())
    .fetch_all(&mut *database)
    .await?;
    for row in rows {
        let game: String = row.try_get("game")?;
        let revision = narrow(row.try_get("revision")?)?;
        let result = RankedResult {
            team: ranking::team_size(&game, revision, narrow(row.try_get("seats")?)?),
            game,
            revision,
            who: account.who,
            match_id: parse(&row.try_get::<String, _>("id")?)?,
            at: timestamp(row.try_get("ended_ms")?)?,
            score: row.try_get("score")?,
            is_first: row.try_get::<i64, _>("place")? == 1,
            rating: row.try_get("rating")?,
            daily: row.try_get::<Option<String>, _>("daily")?.as_deref().map(parse).transpose()?,
        };
        boards.count(id, &result);
    }
    Ok(())
}
