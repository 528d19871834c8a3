//! What a host may take back: a player's place on the boards, or a match.

use std::collections::BTreeMap;

use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId};
use sqlx::{AnyConnection, FromRow};

use super::{
    Store, StoreError, careers,
    entries::{Growth, team},
    parse,
    players::lock_player,
    timestamp,
};
use crate::ranking::Feat;

const VOIDED: &str = "The server's host voided it.";

impl Store {
    /// A banned player is on no board. Their matches stay, so lifting the ban brings their entries back.
    pub(crate) async fn set_banned(&self, id: PlayerId, is_banned: bool) -> Result<(), StoreError> {
        let mut transaction = self.pool.begin().await?;
        let updated = sqlx::query("UPDATE players SET banned_ms = $2 WHERE id = $1")
            .bind(id.to_string())
            .bind(is_banned.then(|| Timestamp::now().as_millisecond()))
            .execute(&mut *transaction)
            .await?;
        if updated.rows_affected() == 0 {
            return Err(StoreError::NoPlayer(id));
        }
        let mut growth = Growth::default();
        rank_again(&mut transaction, &mut growth, id).await?;
        growth.write(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Makes a match unranked, and takes back the rating that it gave or took. Later matches are not rated again.
    pub(crate) async fn void_match(&self, id: MatchId) -> Result<(), StoreError> {
        let found = self.find_match(id).await?;
        let players: BTreeMap<_, _> =
            found.standings.iter().filter_map(|seat| Some((seat.player_id?, seat.rated))).collect();
        let mut transaction = self.pool.begin().await?;
        for &player in players.keys() {
            lock_player(&mut transaction, player).await?;
        }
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
        let mut growth = Growth::default();
        for (player, rated) in players {
            if let (Some(rated), Some(mut career)) =
                (rated, careers::read(&mut transaction, player).await?.remove(&found.game))
            {
                career.shift_rating(-rated.change);
                careers::write(&mut transaction, player, &found.game, &career).await?;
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
            rank_again(&mut transaction, &mut growth, player).await?;
        }
        growth.write(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}

#[derive(FromRow)]
struct FeatRow {
    game: String,
    id: String,
    ended_ms: i64,
    score: i64,
    place: i64,
    rating: Option<i64>,
    daily: Option<String>,
    seats: i64,
}

/// Makes a player's entries anew from their ranked matches, but for any that ended while they were banned.
async fn rank_again(
    database: &mut AnyConnection,
    growth: &mut Growth,
    id: PlayerId,
) -> Result<(), StoreError> {
    let Some(locked) = lock_player(database, id).await? else { return Ok(()) };
    growth.remove(database, id).await?;
    if locked.is_banned {
        return Ok(());
    }
    let rows: Vec<FeatRow> = sqlx::query_as(
        "SELECT matches.game, id, matches.ended_ms, score, place, rating, daily,
                (SELECT COUNT(*) FROM standings AS seat WHERE seat.match_id = id) AS seats
         FROM standings JOIN matches ON id = match_id
         WHERE player_id = $1 AND unranked IS NULL AND sequence IS NOT NULL ORDER BY sequence",
    )
    .bind(id.to_string())
    .fetch_all(&mut *database)
    .await?;
    let mut by_game: BTreeMap<(String, u8), Vec<Feat>> = BTreeMap::new();
    for FeatRow { game, id: match_id, ended_ms, score, place, rating, daily, seats } in rows {
        let feat = Feat {
            match_id: parse(&match_id)?,
            at: timestamp(ended_ms)?,
            score,
            is_first: place == 1,
            rating,
            daily: daily.as_deref().map(parse).transpose()?,
        };
        let team = team(&game, seats as u8);
        by_game.entry((game, team)).or_default().push(feat);
    }
    for ((game, team), feats) in by_game {
        growth.record(database, (&game, team), (id, locked.who), &feats).await?;
    }
    Ok(())
}
