//! Each player's skill after each rated match, for all time and for each season.

use std::collections::BTreeMap;

use seedcade_shared::{MatchId, PlayerId};
use sqlx::AnyConnection;

use super::{
    batch,
    decode::{decode_many, parse, season_id},
    error::StoreError,
    script::season_column,
};
use crate::ranking::{SeasonId, Skill};

/// One match in the history of one of a player's ratings.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) player: PlayerId,
    pub(super) game: &'a str,
    pub(super) season: Option<SeasonId>,
    /// How many matches of the game the player had before.
    pub(super) sequence: i64,
}

impl Step<'_> {
    /// The `sequence` of a match that comes after all of a player's own.
    pub(super) const AFTER_ALL: i64 = i64::MAX;
}

#[derive(Clone, Copy)]
pub(super) enum Nearest {
    Before,
    At,
    After,
}

/// For each step, finds the nearest rated match of that history, and the skill that it left the player with.
pub(super) async fn read(
    database: &mut AnyConnection,
    nearest: Nearest,
    steps: &[Step<'_>],
) -> Result<BTreeMap<(PlayerId, Option<SeasonId>), (MatchId, Skill)>, StoreError> {
    let (pick, comparison) = match nearest {
        Nearest::Before => ("MAX", "<"),
        Nearest::At => ("MAX", "="),
        Nearest::After => ("MIN", ">"),
    };
    let same_history = "player_id = player AND game = of_game AND season_id = season";
    let select = format!(
        "WITH wanted (player, of_game, season, step) AS ({{rows}})
         SELECT player, season, match_id, mu, sigma FROM wanted JOIN skills ON {same_history} AND sequence = (
             SELECT {pick}(sequence) FROM skills WHERE {same_history} AND sequence {comparison} step
         )"
    );
    let skill = |(player, season, id, mu, sigma): (String, String, String, f64, f64)| {
        Ok(((parse(&player)?, season_id(&season)?), (parse(&id)?, Skill { mu, sigma })))
    };
    batch::fetch(database, (&select, 4), steps, bind_step).await?.into_iter().map(skill).collect()
}

/// Stores the skills that matches left their players with.
pub(super) async fn write(
    database: &mut AnyConnection,
    skills: &[(Step<'_>, MatchId, Skill)],
) -> Result<(), StoreError> {
    let upsert = "INSERT INTO skills (player_id, game, season_id, sequence, match_id, mu, sigma) {rows}
                  ON CONFLICT (player_id, game, season_id, sequence) DO UPDATE
                  SET mu = excluded.mu, sigma = excluded.sigma";
    let written = batch::execute(database, (upsert, 7), skills, |row, (step, id, skill)| {
        bind_step(row, step).bind(id.to_string()).bind(skill.mu).bind(skill.sigma)
    });
    Ok(written.await?)
}

pub(super) async fn delete(database: &mut AnyConnection, step: &Step<'_>) -> Result<(), StoreError> {
    let delete = "DELETE FROM skills WHERE player_id = $1 AND game = $2 AND season_id = $3 AND sequence = $4";
    bind_step(sqlx::query(delete), step).execute(database).await?;
    Ok(())
}

/// A player's skills, by match and season. They are of one game unless that is empty, and from this `sequence` on.
pub(super) async fn read_all(
    database: &mut AnyConnection,
    player: PlayerId,
    (game, sequence): (&str, i64),
) -> Result<BTreeMap<(MatchId, Option<SeasonId>), Skill>, StoreError> {
    let select = sqlx::query_as(
        "SELECT match_id, season_id, mu, sigma FROM skills WHERE player_id = $1 AND $2 IN (game, '') AND sequence >= $3",
    );
    let skill = |(id, season, mu, sigma): (String, String, f64, f64)| {
        Ok(((parse(&id)?, season_id(&season)?), Skill { mu, sigma }))
    };
    decode_many(select.bind(player.to_string()).bind(game).bind(sequence).fetch(database), skill).await
}

fn bind_step<'a>(row: batch::Statement<'a>, step: &'a Step<'_>) -> batch::Statement<'a> {
    row.bind(step.player.to_string()).bind(step.game).bind(season_column(step.season)).bind(step.sequence)
}
