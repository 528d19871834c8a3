//! Turns the database's columns, which are only text, numbers and bytes, into the server's types.

use std::{error::Error, num::TryFromIntError, str::FromStr};

use jiff::Timestamp;
use seedcade_shared::protocol::Player;
use serde::de::DeserializeOwned;

use super::error::StoreError;
use crate::ranking::{BoardRow, PlayerKind};

/// The error for a stored value that this server would not have written.
pub(super) fn corrupt(error: impl Error + Send + Sync + 'static) -> StoreError {
    sqlx::Error::Decode(error.into()).into()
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

pub(super) fn board_row(
    (minus_value, at_ms, match_id, played): (i64, i64, String, i64),
) -> Result<BoardRow, StoreError> {
    Ok(BoardRow { value: -minus_value, at: timestamp(at_ms)?, match_id: parse(&match_id)?, played })
}
