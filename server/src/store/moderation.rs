//! What a host may take back: a player's place on the boards, or a match.

use std::collections::BTreeMap;

use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId};
use sqlx::{AnyConnection, FromRow};

use super::{
    Store, StoreError, careers,
    entries::{BoardChanges, team},
    parse, players, timestamp,
};
use crate::ranking::Feat;

const VOIDED: &str = "The server's host voided it.";

impl Store {
    /// A banned player is on no board. Their matches stay, so lifting the ban brings their entries back.
    pub(crate) async fn set_banned(&self, id: PlayerId, is_banned: bool) -> Result<(), StoreError> {
        let mut transaction = self.begin_long().await?;
        let updated = sqlx::query("UPDATE players SET banned_ms = $2 WHERE id = $1")
            .bind(id.to_string())
            .bind(is_banned.then(|| Timestamp::now().as_millisecond()))
            .execute(&mut *transaction)
            .await?;
        if updated.rows_affected() == 0 {
            return Err(StoreError::NoPlayer(id));
        }
        let mut boards = BoardChanges::default();
        rank_again(&mut transaction, &mut boards, id).await?;
        boards.write(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Makes a match unranked, and takes back the rating that it gave or took. Later matches are not rated again.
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
        let mut careers = careers::read_in_game(&mut transaction, &seated, &found.game).await?;
        for (player, rated) in ratings {
            if let (Some(rated), Some(mut career)) = (rated, careers.remove(&player)) {
                career.shift_rating(-rated.change);
                careers::write(&mut transaction, &[(player, &found.game, &career)]).await?;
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
            rank_again(&mut transaction, &mut boards, player).await?;
        }
        boards.write(&mut transaction).await?;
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

/// Makes a player's entries anew from the ranked matches that their careers count.
async fn rank_again(
    database: &mut AnyConnection,
    boards: &mut BoardChanges,
    id: PlayerId,
) -> Result<(), StoreError> {
    let Some(account) = players::lock(database, &[id]).await?.remove(&id) else { return Ok(()) };
    boards.remove(database, id).await?;
    if account.is_banned {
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
    for FeatRow { game, id: match_id, ended_ms, score, place, rating, daily, seats } in rows {
        let feat = Feat {
            team: team(&game, seats as u8),
            game,
            who: account.who,
            match_id: parse(&match_id)?,
            at: timestamp(ended_ms)?,
            score,
            is_first: place == 1,
            rating,
            daily: daily.as_deref().map(parse).transpose()?,
        };
        boards.count(id, &feat);
    }
    Ok(())
}
