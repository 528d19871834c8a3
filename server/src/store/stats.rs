//! Each player's totals and skill in each game, which are in the table `careers`.

use std::collections::BTreeMap;

use seedcade_shared::PlayerId;
use sqlx::AnyConnection;

use super::{
    batch,
    database::Store,
    decode::{from_json, parse, player_kind},
    error::StoreError,
};
use crate::ranking::{PlayerKind, PlayerStats, Skill};

/// A row of `careers`. Its first column is the game's id or the player's id, whichever the query does not
/// filter by.
type StatsColumns = (String, i64, i64, i64, String, f64, f64);

impl Store {
    /// A player's totals, by game id.
    pub(crate) async fn stats_by_game(
        &self,
        player: PlayerId,
    ) -> Result<BTreeMap<String, PlayerStats>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT game, played, first_places, ticks, stats, mu, sigma FROM careers WHERE player_id = $1",
        )
        .bind(player.to_string())
        .fetch_all(&self.readers)
        .await?;
        rows.into_iter().map(stats_from).collect()
    }
}

/// How many matches a player has of each game, ranked or not.
pub(super) async fn read_played(
    database: &mut AnyConnection,
    player: PlayerId,
) -> Result<BTreeMap<String, i64>, StoreError> {
    let select = sqlx::query_as("SELECT game, played FROM careers WHERE player_id = $1");
    Ok(select.bind(player.to_string()).fetch_all(database).await?.into_iter().collect())
}

/// Reads each player's totals in the game that they come with.
pub(super) async fn read_in_game(
    database: &mut AnyConnection,
    players: &[(PlayerId, &str)],
) -> Result<BTreeMap<PlayerId, PlayerStats>, StoreError> {
    let select = "WITH wanted (player, game) AS ({rows})
                  SELECT player_id, played, first_places, ticks, stats, mu, sigma
                  FROM wanted JOIN careers ON player_id = player AND careers.game = wanted.game";
    let rows =
        batch::fetch(database, (select, 2), players, |row, &(id, game)| row.bind(id.to_string()).bind(game));
    rows.await?
        .into_iter()
        .map(|row| stats_from(row).and_then(|(id, player_stats)| Ok((parse(&id)?, player_stats))))
        .collect()
}

/// Reads what [`keep_skill_of_deleted`] kept of these deleted players.
pub(super) async fn read_deleted(
    database: &mut AnyConnection,
    players: &[(PlayerId, &str)],
) -> Result<BTreeMap<PlayerId, (PlayerKind, PlayerStats)>, StoreError> {
    let select = "WITH wanted (player, game) AS ({rows})
                  SELECT id, program, mu, sigma FROM wanted JOIN deleted_players ON id = player
                  LEFT JOIN deleted_skills ON player_id = id AND deleted_skills.game = wanted.game";
    let rows =
        batch::fetch(database, (select, 2), players, |row, &(id, game)| row.bind(id.to_string()).bind(game));
    let deleted = |(id, program, mu, sigma): (String, i64, Option<f64>, Option<f64>)| {
        let skill = mu.zip(sigma).map(|(mu, sigma)| Skill { mu, sigma }).unwrap_or_default();
        Ok((parse(&id)?, (player_kind(program), PlayerStats { skill, ..PlayerStats::default() })))
    };
    rows.await?.into_iter().map(deleted).collect()
}

/// Keeps a player's skill before they are deleted. A match that they are already in can then still rate their
/// rivals.
pub(super) async fn keep_skill_of_deleted(
    database: &mut AnyConnection,
    player: PlayerId,
) -> Result<(), StoreError> {
    for copy in [
        "INSERT INTO deleted_players (id, program) SELECT id, program FROM players WHERE id = $1",
        "INSERT INTO deleted_skills (player_id, game, mu, sigma)
         SELECT player_id, game, mu, sigma FROM careers WHERE player_id = $1",
    ] {
        sqlx::query(copy).bind(player.to_string()).execute(&mut *database).await?;
    }
    Ok(())
}

pub(super) async fn write(
    database: &mut AnyConnection,
    all_stats: &[(PlayerId, &str, PlayerStats)],
) -> Result<(), StoreError> {
    let upsert = "INSERT INTO careers (player_id, game, played, first_places, ticks, stats, mu, sigma) {rows}
                  ON CONFLICT (player_id, game) DO UPDATE
                  SET played = excluded.played, first_places = excluded.first_places, ticks = excluded.ticks,
                      stats = excluded.stats, mu = excluded.mu, sigma = excluded.sigma";
    let written = batch::execute(database, (upsert, 8), all_stats, |row, (player, game, player_stats)| {
        row.bind(player.to_string())
            .bind(*game)
            .bind(player_stats.played)
            .bind(player_stats.first_places)
            .bind(player_stats.ticks)
            .bind(serde_json::json!(player_stats.sums).to_string())
            .bind(player_stats.skill.mu)
            .bind(player_stats.skill.sigma)
    });
    Ok(written.await?)
}

/// Changes the skill with which a player goes into their next match, even if they have been deleted.
pub(super) async fn set_skill(
    database: &mut AnyConnection,
    player: PlayerId,
    game: &str,
    Skill { mu, sigma }: Skill,
) -> Result<(), StoreError> {
    for update in [
        "UPDATE careers SET mu = $3, sigma = $4 WHERE player_id = $1 AND game = $2",
        "UPDATE deleted_skills SET mu = $3, sigma = $4 WHERE player_id = $1 AND game = $2",
    ] {
        sqlx::query(update)
            .bind(player.to_string())
            .bind(game)
            .bind(mu)
            .bind(sigma)
            .execute(&mut *database)
            .await?;
    }
    Ok(())
}

fn stats_from(row: StatsColumns) -> Result<(String, PlayerStats), StoreError> {
    let (key, played, first_places, ticks, stats, mu, sigma) = row;
    let skill = Skill { mu, sigma };
    Ok((key, PlayerStats { played, first_places, ticks, sums: from_json(&stats)?, skill }))
}
