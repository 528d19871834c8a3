//! Stores a finished match, and updates ratings, totals and boards.
//!
//! It takes about a dozen statements however many played, so that even a distant database stores it in time.

use std::collections::BTreeMap;

use jiff::Timestamp;
use seedcade_shared::{PlayerId, game::Standing, room::Finished};
use sqlx::AnyConnection;

use super::{
    batch,
    database::Store,
    entries::BoardChanges,
    error::StoreError,
    players::{self, AccountStatus, LockedPlayer},
    rooms::RoomKey,
    stats,
};
use crate::ranking::{self, Participant, Period, PlayerKind, RankedResult};

type LockedPlayers = BTreeMap<PlayerId, LockedPlayer>;

impl Store {
    /// Stores a result, its replay, and its effect on ratings and boards in one transaction. Storing the same
    /// match again changes nothing.
    pub(crate) async fn save_match(
        &self,
        finished: &Finished,
        room: RoomKey,
        ended: Timestamp,
    ) -> Result<(), StoreError> {
        let replay = &finished.replay;
        let (game, revision) = (replay.setup().game.as_str(), replay.setup().revision);
        let mut transaction = self.begin().await?;
        let seated: Vec<_> = replay.standings().iter().filter_map(|standing| standing.player).collect();
        let accounts = players::lock(&mut transaction, &seated).await?;
        if !insert_match(&mut transaction, finished, room, ended).await? {
            return Ok(());
        }
        let mut participants = read_participants(&mut transaction, finished, &accounts).await?;
        let is_ranked = finished.unranked.is_none();
        let is_versus = ranking::rules_of(game, revision).is_some_and(|rules| !rules.is_for_score());
        if is_ranked && is_versus {
            ranking::rate(&mut participants);
        }
        // A deleted player was needed only to rate the others.
        participants.retain(|participant| accounts.contains_key(&participant.id));
        insert_standings(&mut transaction, finished, &participants, ended).await?;
        for Participant { standing, player_stats, is_leaver, .. } in &mut participants {
            player_stats.count(standing, replay.ticks());
            player_stats.first_places += i64::from(is_versus && standing.place == 1 && !*is_leaver);
        }
        let counted: Vec<_> = participants.iter().map(|one| (one.id, game, &one.player_stats)).collect();
        stats::write(&mut transaction, &counted).await?;

        let result = |Participant { id, who, standing, rated, .. }: &Participant<'_>| {
            let result = RankedResult {
                game: game.into(),
                revision,
                team: ranking::team_size(game, revision, replay.setup().seats),
                who: *who,
                match_id: replay.id(),
                at: ended,
                score: standing.score,
                is_first: standing.place == 1,
                rating: rated.map(|rated| rated.rating),
                daily: replay.setup().daily_run().map(Period::day_of_run),
            };
            (is_ranked && accounts[id].status == AccountStatus::Active).then_some((*id, result))
        };
        let results: Vec<_> = participants.iter().filter_map(result).collect();
        let mut boards = BoardChanges::default();
        boards.read(&mut transaction, &results).await?;
        results.iter().for_each(|(player, result)| boards.count(*player, result));
        boards.write(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}

/// Reads every player of the match with their totals, including those who have since been banned or deleted.
async fn read_participants<'a>(
    database: &mut AnyConnection,
    finished: &'a Finished,
    accounts: &LockedPlayers,
) -> Result<Vec<Participant<'a>>, StoreError> {
    let game = &finished.replay.setup().game;
    // If people shared a device, their one player has several seats. The best of those counts.
    let best_seats: BTreeMap<_, _> =
        finished.replay.standings().iter().rev().filter_map(|seat| Some((seat.player?, seat))).collect();
    let (kept, deleted): (Vec<_>, Vec<_>) = best_seats.keys().partition(|&id| accounts.contains_key(id));
    let mut all_stats = stats::read_in_game(database, &kept, game).await?;
    let mut deleted = stats::read_deleted(database, &deleted, game).await?;
    let participant = |(id, standing)| {
        let (who, player_stats) = match accounts.get(&id) {
            Some(account) => (account.who, all_stats.remove(&id).unwrap_or_default()),
            // A player who was deleted by an older release has no skill kept, and counts as a newcomer.
            None => deleted.remove(&id).unwrap_or((PlayerKind::People, Default::default())),
        };
        Participant {
            id,
            who,
            standing,
            is_leaver: finished.leavers.contains(&id),
            player_stats,
            rated: None,
        }
    };
    Ok(best_seats.into_iter().map(participant).collect())
}

/// Inserts the match and its replay. Returns `false` if the match was stored before.
async fn insert_match(
    database: &mut AnyConnection,
    Finished { replay, unranked, .. }: &Finished,
    room: RoomKey,
    ended: Timestamp,
) -> Result<bool, StoreError> {
    let setup = replay.setup();
    let inserted = sqlx::query(
        "INSERT INTO matches (id, game, revision, seed, settings, ticks, ended_ms, unranked, daily, room_code, room_id)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT (id) DO NOTHING",
    )
    .bind(replay.id().to_string())
    .bind(&setup.game)
    .bind(i64::from(setup.revision))
    .bind(setup.seed.to_string())
    .bind(serde_json::json!(setup.settings).to_string())
    .bind(i64::from(replay.ticks().0))
    .bind(ended.as_millisecond())
    .bind(unranked.clone())
    .bind(setup.daily_run().map(|daily| Period::day_of_run(daily).to_string()))
    .bind(room.code.to_string())
    .bind(room.id)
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
    participants: &[Participant<'_>],
    ended: Timestamp,
) -> Result<(), StoreError> {
    const COLUMNS: &str = "match_id, seat, player_id, bot, place, score, stats, rating, rating_change, sequence, game, ended_ms";
    // A rating history is sorted by time. If the clock has stepped back, `rated_ms` puts this rating just
    // after the player's latest one. Otherwise it is null.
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
        let participant = participants.iter().find(|participant| participant.standing.seat == standing.seat);
        let rated = participant.and_then(|participant| participant.rated);
        row.bind(replay.id().to_string())
            .bind(i64::from(standing.seat.0))
            .bind(standing.player.map(|player| player.to_string()))
            .bind(standing.bot.map(|level| level.name().to_owned()))
            .bind(i64::from(standing.place))
            .bind(standing.score)
            .bind(serde_json::json!(standing.stats).to_string())
            .bind(rated.map(|rated| rated.rating))
            .bind(rated.map(|rated| rated.change))
            .bind(participant.map(|participant| participant.player_stats.played))
            .bind(&replay.setup().game)
            .bind(ended.as_millisecond())
    });
    Ok(written.await?)
}
