//! Players, their tokens and their recovery codes.

use jiff::Timestamp;
use seedcade_shared::{PlayerId, protocol::Player};
use sqlx::AnyConnection;

use super::{Store, StoreError, entries::Growth, parse, timestamp};
use crate::{
    names::{self, Name},
    ranking::Who,
    secrets::SecretHash,
};

/// Recovering once more drops the oldest.
const MAX_TOKENS: i64 = 50;

pub(super) type PlayerRow = (String, String, i64);

pub(super) struct Locked {
    pub(super) who: Who,
    pub(super) is_banned: bool,
}

impl Store {
    pub(crate) async fn create_player(&self, player: &Player, token: &SecretHash) -> Result<(), StoreError> {
        let mut transaction = self.pool.begin().await?;
        sqlx::query(
            "INSERT INTO players (id, name, name_key, program, created_ms) VALUES ($1, $2, $3, $4, $5)",
        )
        .bind(player.id.to_string())
        .bind(&player.name)
        .bind(names::key(&player.name).into_bytes())
        .bind(i64::from(player.program))
        .bind(Timestamp::now().as_millisecond())
        .execute(&mut *transaction)
        .await
        .map_err(name_conflict)?;
        add_token(&mut transaction, player.id, token).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn rename_player(&self, id: PlayerId, name: &Name) -> Result<Player, StoreError> {
        let renamed = sqlx::query_as(
            "UPDATE players SET name = $1, name_key = $2 WHERE id = $3 RETURNING id, name, program",
        )
        .bind(name.as_str())
        .bind(names::key(name.as_str()).into_bytes())
        .bind(id.to_string())
        .fetch_all(&self.pool)
        .await
        .map_err(name_conflict)?;
        player(renamed.into_iter().next().ok_or(StoreError::NoPlayer(id))?)
    }

    /// Takes a player off every board and forgets their name. Their matches stay.
    pub(crate) async fn delete_player(&self, id: PlayerId) -> Result<(), StoreError> {
        let mut transaction = self.pool.begin().await?;
        lock_player(&mut transaction, id).await?.ok_or(StoreError::NoPlayer(id))?;
        let mut growth = Growth::default();
        growth.remove(&mut transaction, id).await?;
        sqlx::query("DELETE FROM players WHERE id = $1")
            .bind(id.to_string())
            .execute(&mut *transaction)
            .await?;
        growth.write(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn set_recovery_code(&self, id: PlayerId, code: &SecretHash) -> Result<(), StoreError> {
        let updated = sqlx::query("UPDATE players SET recovery_hash = $1 WHERE id = $2")
            .bind(code.as_str())
            .bind(id.to_string())
            .execute(&self.pool)
            .await?;
        if updated.rows_affected() == 0 { Err(StoreError::NoPlayer(id)) } else { Ok(()) }
    }

    /// Gives one more token to the player who has this recovery code, if anyone has.
    pub(crate) async fn recover_player(
        &self,
        code: &SecretHash,
        token: &SecretHash,
    ) -> Result<Option<Player>, StoreError> {
        let mut transaction = self.pool.begin().await?;
        // An update, for its lock.
        let found = sqlx::query_as(
            "UPDATE players SET program = program WHERE recovery_hash = $1 RETURNING id, name, program, banned_ms",
        )
        .bind(code.as_str())
        .fetch_optional(&mut *transaction)
        .await?;
        let Some(player) = found.map(unless_banned).transpose()? else { return Ok(None) };
        sqlx::query(
            "DELETE FROM tokens WHERE player_id = $1 AND hash NOT IN
             (SELECT hash FROM tokens WHERE player_id = $1 ORDER BY created_ms DESC LIMIT $2)",
        )
        .bind(player.id.to_string())
        .bind(MAX_TOKENS - 1)
        .execute(&mut *transaction)
        .await?;
        add_token(&mut transaction, player.id, token).await?;
        transaction.commit().await?;
        Ok(Some(player))
    }

    pub(crate) async fn player_by_token(&self, token: &SecretHash) -> Result<Option<Player>, StoreError> {
        let found = sqlx::query_as(
            "SELECT id, name, program, banned_ms FROM tokens JOIN players ON id = player_id WHERE hash = $1",
        )
        .bind(token.as_str())
        .fetch_optional(&self.pool)
        .await?;
        found.map(unless_banned).transpose()
    }

    /// The player, and when they were created.
    pub(crate) async fn player(&self, id: PlayerId) -> Result<(Player, Timestamp), StoreError> {
        let found = sqlx::query_as("SELECT id, name, program, created_ms FROM players WHERE id = $1")
            .bind(id.to_string())
            .fetch_optional(&self.pool)
            .await?;
        let (id, name, program, created_ms) = found.ok_or(StoreError::NoPlayer(id))?;
        Ok((player((id, name, program))?, timestamp(created_ms)?))
    }

    /// Those whose name starts like this. A whole match sorts first.
    pub(crate) async fn search_players(&self, start: &str, limit: u32) -> Result<Vec<Player>, StoreError> {
        let from = names::key(start).into_bytes();
        // No UTF-8 holds this byte.
        let until = [from.as_slice(), &[0xff]].concat();
        let found = sqlx::query_as(
            "SELECT id, name, program FROM players WHERE name_key >= $1 AND name_key < $2 ORDER BY name_key LIMIT $3",
        )
        .bind(from)
        .bind(until)
        .bind(i64::from(limit))
        .fetch_all(&self.pool)
        .await?;
        found.into_iter().map(player).collect()
    }
}

/// Holds a player's row until the transaction ends; `None` if they are deleted.
///
/// All that changes a player's careers or entries takes this lock first. Players are locked in order of id, and
/// then boards in order of id, so no two transactions can wait for each other.
pub(super) async fn lock_player(
    database: &mut AnyConnection,
    id: PlayerId,
) -> Result<Option<Locked>, StoreError> {
    // SQLite has no FOR UPDATE.
    let found: Option<(i64, Option<i64>)> =
        sqlx::query_as("UPDATE players SET program = program WHERE id = $1 RETURNING program, banned_ms")
            .bind(id.to_string())
            .fetch_optional(database)
            .await?;
    Ok(found
        .map(|(program, banned_ms)| Locked { who: Who::of(program != 0), is_banned: banned_ms.is_some() }))
}

fn unless_banned(
    (id, name, program, banned_ms): (String, String, i64, Option<i64>),
) -> Result<Player, StoreError> {
    if banned_ms.is_some() { Err(StoreError::Banned) } else { player((id, name, program)) }
}

async fn add_token(database: &mut AnyConnection, id: PlayerId, token: &SecretHash) -> Result<(), StoreError> {
    sqlx::query("INSERT INTO tokens (hash, player_id, created_ms) VALUES ($1, $2, $3)")
        .bind(token.as_str())
        .bind(id.to_string())
        .bind(Timestamp::now().as_millisecond())
        .execute(database)
        .await?;
    Ok(())
}

pub(super) fn player((id, name, program): PlayerRow) -> Result<Player, StoreError> {
    let mut player = Player::new(parse(&id)?, name);
    player.program = program != 0;
    Ok(player)
}

fn name_conflict(error: sqlx::Error) -> StoreError {
    match error.as_database_error() {
        Some(refusal) if refusal.is_unique_violation() => StoreError::NameTaken,
        _ => error.into(),
    }
}
