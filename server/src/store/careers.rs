//! Each player's totals and skill, per game.

use std::collections::BTreeMap;

use seedcade_shared::PlayerId;
use skillratings::weng_lin::WengLinRating;
use sqlx::AnyConnection;

use super::{Store, StoreError, from_json};
use crate::ranking::Career;

impl Store {
    /// By game id.
    pub(crate) async fn careers(&self, player: PlayerId) -> Result<BTreeMap<String, Career>, StoreError> {
        read(&mut *self.pool.acquire().await?, player).await
    }
}

pub(super) async fn read(
    database: &mut AnyConnection,
    player: PlayerId,
) -> Result<BTreeMap<String, Career>, StoreError> {
    let rows: Vec<(String, i64, i64, i64, String, f64, f64)> = sqlx::query_as(
        "SELECT game, played, first_places, ticks, stats, mu, sigma FROM careers WHERE player_id = $1",
    )
    .bind(player.to_string())
    .fetch_all(database)
    .await?;
    rows.into_iter()
        .map(|(game, played, first_places, ticks, stats, rating, uncertainty)| {
            let skill = WengLinRating { rating, uncertainty };
            Ok((game, Career { played, first_places, ticks, stats: from_json(&stats)?, skill }))
        })
        .collect()
}

pub(super) async fn write(
    database: &mut AnyConnection,
    player: PlayerId,
    game: &str,
    career: &Career,
) -> Result<(), StoreError> {
    sqlx::query(
        "INSERT INTO careers (player_id, game, played, first_places, ticks, stats, mu, sigma)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (player_id, game) DO UPDATE
         SET played = $3, first_places = $4, ticks = $5, stats = $6, mu = $7, sigma = $8",
    )
    .bind(player.to_string())
    .bind(game)
    .bind(career.played)
    .bind(career.first_places)
    .bind(career.ticks)
    .bind(serde_json::json!(career.stats).to_string())
    .bind(career.skill.rating)
    .bind(career.skill.uncertainty)
    .execute(database)
    .await?;
    Ok(())
}
