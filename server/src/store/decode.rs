//! Turns the database's columns, which are only text, numbers and bytes, into the server's types.

use std::{error::Error, num::TryFromIntError, str::FromStr};

use futures_util::{TryStreamExt, stream::BoxStream};
use jiff::Timestamp;
use seedcade_shared::protocol::Player;
use serde::de::DeserializeOwned;
use sqlx::{Row, any::AnyRow};

use super::error::StoreError;
use crate::ranking::{BoardKey, BoardRow, Evidence, PlayerKind, SeasonId, Tally};

/// The error for a stored value that this server would not have written.
pub(super) fn corrupt(error: impl Error + Send + Sync + 'static) -> StoreError {
    sqlx::Error::Decode(error.into()).into()
}

/// Decodes an answer that may have very many rows. They are ready in bulk, so reading them without a pause would
/// hold up every request on this thread.
pub(super) async fn decode_many<R, T, All: Default + Extend<T>>(
    mut rows: BoxStream<'_, sqlx::Result<R>>,
    decode: impl Fn(R) -> Result<T, StoreError>,
) -> Result<All, StoreError> {
    let mut all = All::default();
    while let Some(row) = rows.try_next().await? {
        all.extend([decode(row)?]);
        tokio::task::coop::consume_budget().await;
    }
    Ok(all)
}

pub(super) fn parse<T: FromStr<Err: Error + Send + Sync + 'static>>(text: &str) -> Result<T, StoreError> {
    text.parse().map_err(corrupt)
}

/// Converts a `BIGINT`, the only integer that both databases share, to a smaller type.
pub(super) fn narrow<T: TryFrom<i64, Error = TryFromIntError>>(number: i64) -> Result<T, StoreError> {
    number.try_into().map_err(corrupt)
}

pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, StoreError> {
    serde_json::from_str(text).map_err(corrupt)
}

pub(super) fn timestamp(ms: i64) -> Result<Timestamp, StoreError> {
    Timestamp::from_millisecond(ms).map_err(corrupt)
}

pub(super) fn player_kind(program: i64) -> PlayerKind {
    if program == 0 { PlayerKind::People } else { PlayerKind::Programs }
}

pub(super) fn player_from((id, name, program): (String, String, i64)) -> Result<Player, StoreError> {
    let mut player = Player::new(parse(&id)?, name);
    player.program = program != 0;
    Ok(player)
}

/// Reads a column of text, such as an id.
pub(super) fn column<T: FromStr<Err: Error + Send + Sync + 'static>>(
    row: &AnyRow,
    name: &str,
) -> Result<T, StoreError> {
    parse(&row.try_get::<String, _>(name)?)
}

pub(super) fn optional_column<T: FromStr<Err: Error + Send + Sync + 'static>>(
    row: &AnyRow,
    name: &str,
) -> Result<Option<T>, StoreError> {
    row.try_get::<Option<String>, _>(name)?.as_deref().map(parse).transpose()
}

pub(super) fn optional_time(row: &AnyRow, name: &str) -> Result<Option<Timestamp>, StoreError> {
    row.try_get::<Option<i64>, _>(name)?.map(timestamp).transpose()
}

/// Reads a `season_id` column, which is empty for all time.
pub(super) fn season_id(text: &str) -> Result<Option<SeasonId>, StoreError> {
    (!text.is_empty()).then(|| parse(text)).transpose()
}

pub(super) fn board_key(series: &str, first_day: &str) -> Result<BoardKey, StoreError> {
    let unknown = || sqlx::Error::Decode(format!("{series:?} names no board").into()).into();
    BoardKey::from_series(series, parse(first_day)?).ok_or_else(unknown)
}

/// Reads the columns `player_id`, `name` and `program`.
pub(super) fn player(row: &AnyRow) -> Result<Player, StoreError> {
    player_from((row.try_get("player_id")?, row.try_get("name")?, row.try_get("program")?))
}

/// The columns of `board_entries` that [`board_row`] reads.
pub(super) const ROW_COLUMNS: &str = "minus_value, at_ms, match_id, played, uncertainty, opponents";

pub(super) fn board_row(row: &AnyRow) -> Result<BoardRow, StoreError> {
    let evidence = row.try_get::<Option<i64>, _>("uncertainty")?.zip(row.try_get("opponents")?);
    Ok(BoardRow {
        value: -row.try_get::<i64, _>("minus_value")?,
        at: timestamp(row.try_get("at_ms")?)?,
        match_id: column(row, "match_id")?,
        played: row.try_get("played")?,
        evidence: evidence.map(|(uncertainty, opponents)| Evidence { uncertainty, opponents }),
    })
}

pub(super) fn player_and_row(row: &AnyRow) -> Result<(Player, BoardRow), StoreError> {
    Ok((player(row)?, board_row(row)?))
}

pub(super) fn tally(row: &AnyRow) -> Result<Tally, StoreError> {
    Ok(Tally { wins: row.try_get("wins")?, losses: row.try_get("losses")?, draws: row.try_get("draws")? })
}
