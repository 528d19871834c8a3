//! Writing a finished match, and all that follows from it.
//!
//! It takes about a dozen statements however many played, so that a database far away stores it in time.

use std::collections::BTreeMap;

use jiff::Timestamp;
use seedcade_shared::{PlayerId, game::Standing, games, room::Finished};
use sqlx::AnyConnection;

use super::{
    Store, StoreError, batch, careers,
    entries::{BoardChanges, team},
    players::{self, Account},
};
use crate::ranking::{self, Contender, Feat, Period, Who};

type Accounts = BTreeMap<PlayerId, Account>;

impl Store {
    /// Stores a result, its replay, and its effect on ratings and boards in one transaction, once per match id.
    pub(crate) async fn save_match(&self, finished: &Finished, ended: Timestamp) -> Result<(), StoreError> {
        let replay = &finished.replay;
        let game = replay.setup().game.as_str();
        let mut transaction = self.begin().await?;
        let seated: Vec<_> = replay.standings().iter().filter_map(|standing| standing.player).collect();
        let accounts = players::lock(&mut transaction, &seated).await?;
        if !insert_match(&mut transaction, finished, ended).await? {
            return Ok(());
        }
        let mut contenders = read_contenders(&mut transaction, finished, &accounts).await?;
        let is_ranked = finished.unranked.is_none();
        let is_versus = games::find(game).is_ok_and(|game| !game.is_for_score());
        if is_ranked && is_versus {
            ranking::rate(&mut contenders);
        }
        // A deleted player was needed only to rate the others.
        contenders.retain(|contender| accounts.contains_key(&contender.id));
        insert_standings(&mut transaction, finished, &contenders, ended).await?;
        for Contender { standing, career, is_leaver, .. } in &mut contenders {
            career.count(standing, replay.ticks(), is_versus && standing.place == 1 && !*is_leaver);
        }
        let counted: Vec<_> = contenders.iter().map(|one| (one.id, game, &one.career)).collect();
        careers::write(&mut transaction, &counted).await?;

        let feat = |Contender { id, who, standing, rated, .. }: &Contender<'_>| {
            let feat = Feat {
                game: game.into(),
                team: team(game, replay.setup().seats),
                who: *who,
                match_id: replay.id(),
                at: ended,
                score: standing.score,
                is_first: standing.place == 1,
                rating: rated.map(|rated| rated.rating),
                daily: replay.setup().daily.map(Period::day_of_run),
            };
            (is_ranked && !accounts[id].is_banned).then_some((*id, feat))
        };
        let feats: Vec<_> = contenders.iter().filter_map(feat).collect();
        let mut boards = BoardChanges::default();
        boards.read(&mut transaction, &feats).await?;
        feats.iter().for_each(|(player, feat)| boards.count(*player, feat));
        boards.write(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}

/// Everyone who sat down, with the skill that they had, whatever has become of their account.
async fn read_contenders<'a>(
    database: &mut AnyConnection,
    finished: &'a Finished,
    accounts: &Accounts,
) -> Result<Vec<Contender<'a>>, StoreError> {
    let game = &finished.replay.setup().game;
    // Of the seats of a couch, the best counts.
    let best_seats: BTreeMap<_, _> =
        finished.replay.standings().iter().rev().filter_map(|seat| Some((seat.player?, seat))).collect();
    let (kept, deleted): (Vec<_>, Vec<_>) = best_seats.keys().partition(|&id| accounts.contains_key(id));
    let mut careers = careers::read_in_game(database, &kept, game).await?;
    let mut deleted = careers::read_deleted(database, &deleted, game).await?;
    let contender = |(id, standing)| {
        let (who, career) = match accounts.get(&id) {
            Some(account) => (account.who, careers.remove(&id).unwrap_or_default()),
            // An earlier release kept nothing of a deleted player.
            None => deleted.remove(&id).unwrap_or((Who::People, Default::default())),
        };
        Contender { id, who, standing, is_leaver: finished.leavers.contains(&id), career, rated: None }
    };
    Ok(best_seats.into_iter().map(contender).collect())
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

async fn insert_standings(
    database: &mut AnyConnection,
    Finished { replay, .. }: &Finished,
    contenders: &[Contender<'_>],
    ended: Timestamp,
) -> Result<(), StoreError> {
    const COLUMNS: &str = "match_id, seat, player_id, bot, place, score, stats, rating, rating_change, sequence, game, ended_ms";
    // `rated_ms` puts a rating just after the player's latest, unless that is already earlier.
    let insert = format!(
        "WITH seats ({COLUMNS}) AS ({{rows}})
         INSERT INTO standings ({COLUMNS}, rated_ms)
         SELECT seats.*, (
             SELECT COALESCE(rated_ms, ended_ms) + 1 FROM standings
             WHERE seats.rating IS NOT NULL AND player_id = seats.player_id AND rating IS NOT NULL
                   AND COALESCE(rated_ms, ended_ms) >= seats.ended_ms
             ORDER BY COALESCE(rated_ms, ended_ms) DESC LIMIT 1
         ) FROM seats"
    );
    let written = batch::execute(database, (&insert, 12), replay.standings(), |row, standing: &Standing| {
        let contender = contenders.iter().find(|contender| contender.standing.seat == standing.seat);
        let rated = contender.and_then(|contender| contender.rated);
        row.bind(replay.id().to_string())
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
    });
    Ok(written.await?)
}
