//! Everything that the database keeps about one player, as a JSON document.

use seedcade_shared::PlayerId;
use serde_json::{Map, Value};
use sqlx::{Column, Row, any::AnyRow};

use super::{
    database::Store,
    decode::{decode_many, from_json, optional_time},
    error::StoreError,
};
use crate::json_time::JsonTime;

/// Each list of the document, and its query. A column whose name ends in `_ms` is a time, and one that ends in
/// `_json` is JSON. A test fails if a table that refers to players is missing here.
pub(crate) const PERSONAL_DATA: [(&str, &str); 9] = [
    (
        "account",
        "SELECT id, name, program, created_ms, banned_ms, name_locked_ms, invite_id, invite_room, inviter_id,
                CASE WHEN recovery_hash IS NULL THEN 'none' ELSE 'set' END AS recovery_code
         FROM players WHERE id = $1",
    ),
    ("tokens", "SELECT created_ms FROM tokens WHERE player_id = $1 ORDER BY created_ms"),
    (
        "totals",
        "SELECT game, played, first_places, ticks, stats AS stats_json, mu, sigma FROM careers
         WHERE player_id = $1 ORDER BY game",
    ),
    (
        "matches",
        "SELECT match_id AS match, matches.game, revision, matches.ended_ms, ticks, unranked, room_code, seat, place,
                score, stats AS stats_json, rating, rating_change, left_early
         FROM standings JOIN matches ON id = match_id WHERE player_id = $1 ORDER BY standings.ended_ms, match_id, seat",
    ),
    (
        "skills",
        "SELECT game, NULLIF(season_id, '') AS season, match_id AS match, mu, sigma FROM skills
         WHERE player_id = $1 ORDER BY game, season_id, sequence",
    ),
    (
        "boards",
        "SELECT series AS board, first_day, -minus_value AS value, at_ms, match_id AS match, played, uncertainty,
                opponents
         FROM board_entries JOIN boards ON id = board_id WHERE player_id = $1 ORDER BY series, first_day",
    ),
    (
        "rivals",
        "SELECT rival_id AS rival, NULLIF(season_id, '') AS season, game, wins, losses, draws FROM tallies
         WHERE player_id = $1 ORDER BY rival_id, season_id, game",
    ),
    ("events", "SELECT at_ms, details AS details_json FROM events WHERE player_id = $1 ORDER BY number"),
    ("moderation", "SELECT at_ms, action, note FROM admin_log WHERE subject = $1 ORDER BY number"),
];

impl Store {
    /// The text has one line for each row. It is written row by row, since a player can have very many.
    pub(crate) async fn personal_data(&self, id: PlayerId) -> Result<String, StoreError> {
        let (mut snapshot, mut lists) = (self.begin_snapshot().await?, Vec::new());
        for (name, select) in PERSONAL_DATA {
            let rows = sqlx::query(select).bind(id.to_string()).fetch(&mut *snapshot);
            let line = |row| Ok(format!("\n    {}", Value::Object(fields(&row)?)));
            let lines: Vec<_> = decode_many(rows, line).await?;
            lists.push(format!("  \"{name}\": [{}\n  ]", lines.join(",")));
        }
        Ok(format!("{{\n{}\n}}\n", lists.join(",\n")))
    }
}

fn fields(row: &AnyRow) -> Result<Map<String, Value>, StoreError> {
    let field = |name: &str| -> Result<(String, Value), StoreError> {
        let (name, value) = match name.rsplit_once('_') {
            Some((stem, "ms")) => {
                let time = optional_time(row, name)?;
                (stem, time.map(|time| JsonTime(time).to_string()).into())
            }
            Some((stem, "json")) => (stem, from_json(&row.try_get::<String, _>(name)?)?),
            _ => {
                let whole = row.try_get::<Option<i64>, _>(name).map(Value::from);
                let number = whole.or_else(|_| row.try_get::<f64, _>(name).map(Value::from));
                (name, number.or_else(|_| row.try_get::<String, _>(name).map(Value::from))?)
            }
        };
        Ok((name.into(), value))
    };
    row.columns().iter().map(|column| field(column.name())).collect()
}
