//! Each player's totals and skill, per game.

use std::collections::BTreeMap;

use seedcade_shared::PlayerId;
use skillratings::weng_lin::WengLinRating;
use sqlx::AnyConnection;

use super::{Store, StoreError, batch, from_json, parse};
use crate::ranking::{Career, Who};

/// Its first column is the game or the player, whichever was not asked for.
type CareerRow = (String, i64, i64, i64, String, f64, f64);

impl Store {
    /// By game id.
    pub(crate) async fn careers(&self, player: PlayerId) -> Result<BTreeMap<String, Career>, StoreError> {
        let rows = sqlx::query_as(
            "SELECT game, played, first_places, ticks, stats, mu, sigma FROM careers WHERE player_id = $1",
        )
        .bind(player.to_string())
        .fetch_all(&self.pool)
        .await?;
        rows.into_iter().map(career).collect()
    }
}

pub(super) async fn read_in_game(
    database: &mut AnyConnection,
    players: &[PlayerId],
    game: &str,
) -> Result<BTreeMap<PlayerId, Career>, StoreError> {
    let select = "WITH wanted (player, game) AS ({rows})
                  SELECT player_id, played, first_places, ticks, stats, mu, sigma
                  FROM wanted JOIN careers ON player_id = player AND careers.game = wanted.game";
    let rows = batch::fetch(database, (select, 2), players, |row, id| row.bind(id.to_string()).bind(game));
    rows.await?
        .into_iter()
        .map(|row| career(row).and_then(|(id, career)| Ok((parse(&id)?, career))))
        .collect()
}

/// What [`keep_for_rivals`] kept of these players.
pub(super) async fn read_deleted(
    database: &mut AnyConnection,
    players: &[PlayerId],
    game: &str,
) -> Result<BTreeMap<PlayerId, (Who, Career)>, StoreError> {
    let select = "WITH wanted (player, game) AS ({rows})
                  SELECT id, program, mu, sigma FROM wanted JOIN deleted_players ON id = player
                  LEFT JOIN deleted_skills ON player_id = id AND deleted_skills.game = wanted.game";
    let rows = batch::fetch(database, (select, 2), players, |row, id| row.bind(id.to_string()).bind(game));
    let deleted = |(id, program, mu, sigma): (String, i64, Option<f64>, Option<f64>)| {
        let skill = mu.zip(sigma).map(WengLinRating::from).unwrap_or_default();
        Ok((parse(&id)?, (Who::of(program != 0), Career { skill, ..Career::default() })))
    };
    rows.await?.into_iter().map(deleted).collect()
}

/// Before a player is deleted, keeps what is needed to rate a match that they have already sat down in.
pub(super) async fn keep_for_rivals(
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
    careers: &[(PlayerId, &str, &Career)],
) -> Result<(), StoreError> {
    let upsert = "INSERT INTO careers (player_id, game, played, first_places, ticks, stats, mu, sigma) {rows}
                  ON CONFLICT (player_id, game) DO UPDATE
                  SET played = excluded.played, first_places = excluded.first_places, ticks = excluded.ticks,
                      stats = excluded.stats, mu = excluded.mu, sigma = excluded.sigma";
    let written = batch::execute(database, (upsert, 8), careers, |row, &(player, game, career)| {
        row.bind(player.to_string())
            .bind(game)
            .bind(career.played)
            .bind(career.first_places)
            .bind(career.ticks)
            .bind(serde_json::json!(career.stats).to_string())
            .bind(career.skill.rating)
            .bind(career.skill.uncertainty)
    });
    Ok(written.await?)
}

fn career(row: CareerRow) -> Result<(String, Career), StoreError> {
    let (key, played, first_places, ticks, stats, rating, uncertainty) = row;
    let skill = WengLinRating { rating, uncertainty };
    Ok((key, Career { played, first_places, ticks, stats: from_json(&stats)?, skill }))
}
