//! Writing a finished match, and all that follows from it.

use std::collections::BTreeMap;

use jiff::Timestamp;
use seedcade_shared::{game::Standing, games, room::Finished};
use sqlx::AnyConnection;

use super::{
    Store, StoreError, careers,
    entries::{Growth, team},
    players::lock_player,
};
use crate::ranking::{self, Contender, Feat, Period};

impl Store {
    /// Stores a result, its replay, and its effect on ratings and boards in one transaction, once per match id.
    pub(crate) async fn save_match(&self, finished: &Finished, ended: Timestamp) -> Result<(), StoreError> {
        let replay = &finished.replay;
        let game = &replay.setup().game;
        let mut transaction = self.pool.begin().await?;
        let (mut contenders, gone) = lock_contenders(&mut transaction, game, replay.standings()).await?;
        if !insert_match(&mut transaction, finished, ended).await? {
            return Ok(());
        }
        let is_ranked = finished.unranked.is_none();
        let is_versus = games::find(game).is_ok_and(|game| !game.is_for_score());
        if is_ranked && is_versus {
            ranking::rate(&mut contenders, &gone);
        }
        for standing in replay.standings() {
            let contender = contenders.iter().find(|contender| contender.standing.seat == standing.seat);
            insert_standing(&mut transaction, finished, standing, contender, ended).await?;
        }
        let mut growth = Growth::default();
        for Contender { id, who, standing, mut career, rated } in contenders {
            career.count(standing, replay.ticks(), is_versus);
            careers::write(&mut transaction, id, game, &career).await?;
            if is_ranked {
                let feat = Feat {
                    match_id: replay.id(),
                    at: ended,
                    score: standing.score,
                    is_first: standing.place == 1,
                    rating: rated.map(|rated| rated.rating),
                    daily: replay.setup().daily.map(Period::day_of_run),
                };
                growth
                    .record(&mut transaction, (game, team(game, replay.setup().seats)), (id, who), &[feat])
                    .await?;
            }
        }
        growth.write(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}

/// The players of a match, and apart from them the seats of any who have been deleted or banned since.
async fn lock_contenders<'a>(
    database: &mut AnyConnection,
    game: &str,
    standings: &'a [Standing],
) -> Result<(Vec<Contender<'a>>, Vec<&'a Standing>), StoreError> {
    // Of the seats of a couch, the best counts.
    let by_id: BTreeMap<_, _> =
        standings.iter().rev().filter_map(|standing| Some((standing.player?, standing))).collect();
    let (mut contenders, mut gone) = (Vec::new(), Vec::new());
    for (id, standing) in by_id {
        let Some(player) = lock_player(database, id).await?.filter(|player| !player.is_banned) else {
            gone.push(standing);
            continue;
        };
        let career = careers::read(database, id).await?.remove(game).unwrap_or_default();
        contenders.push(Contender { id, who: player.who, standing, career, rated: None });
    }
    Ok((contenders, gone))
}

/// Says whether the match is new.
async fn insert_match(
    database: &mut AnyConnection,
    Finished { replay, unranked, .. }: &Finished,
    ended: Timestamp,
) -> Result<bool, StoreError> {
    let setup = replay.setup();
    let inserted = sqlx::query(
        "INSERT INTO matches (id, game, revision, seed, settings, ticks, ended_ms, unranked, daily)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO NOTHING",
    )
    .bind(replay.id().to_string())
    .bind(&setup.game)
    .bind(i64::from(setup.revision))
    .bind(setup.seed.to_string())
    .bind(serde_json::json!(setup.settings).to_string())
    .bind(i64::from(replay.ticks().0))
    .bind(ended.as_millisecond())
    .bind(unranked.clone())
    .bind(setup.daily.map(|daily| Period::day_of_run(daily).to_string()))
    .execute(&mut *database)
    .await?;
    if inserted.rows_affected() == 0 {
        return Ok(false);
    }
    sqlx::query("INSERT INTO replays (match_id, file) VALUES ($1, $2)")
        .bind(replay.id().to_string())
        .bind(replay.to_bytes())
        .execute(database)
        .await?;
    Ok(true)
}

async fn insert_standing(
    database: &mut AnyConnection,
    Finished { replay, .. }: &Finished,
    standing: &Standing,
    contender: Option<&Contender<'_>>,
    ended: Timestamp,
) -> Result<(), StoreError> {
    let rated = contender.and_then(|contender| contender.rated);
    sqlx::query(
        "INSERT INTO standings
         (match_id, seat, player_id, bot, place, score, stats, rating, rating_change, sequence, game, ended_ms)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
    )
    .bind(replay.id().to_string())
    .bind(i64::from(standing.seat.0))
    .bind(standing.player.map(|player| player.to_string()))
    .bind(standing.bot.map(|level| level.name().to_owned()))
    .bind(i64::from(standing.place))
    .bind(standing.score)
    .bind(serde_json::json!(standing.stats).to_string())
    .bind(rated.map(|rated| rated.rating))
    .bind(rated.map(|rated| rated.change))
    .bind(contender.map(|contender| contender.career.played))
    .bind(&replay.setup().game)
    .bind(ended.as_millisecond())
    .execute(database)
    .await?;
    Ok(())
}
