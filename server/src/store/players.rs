//! Players, their tokens and their recovery codes.

use std::collections::BTreeMap;

use jiff::Timestamp;
use seedcade_shared::{PlayerId, protocol::Player};
use sqlx::AnyConnection;

use super::{
    batch,
    database::Store,
    decode::{parse, player_from, player_kind, timestamp},
    error::StoreError,
    events::Change,
    invites::{self, Admission},
    names::{self, Actor},
    records::RecordChanges,
    script::{Literal, Script},
    stats,
};
use crate::{
    names::{PlayerName, keys},
    ranking::PlayerKind,
    secrets::SecretHash,
};

/// The most tokens that one player has. One more recovery removes the oldest.
const MAX_TOKENS: i64 = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AccountStatus {
    Active,
    Banned,
}

impl AccountStatus {
    fn of(banned_ms: Option<i64>) -> Self {
        if banned_ms.is_some() { Self::Banned } else { Self::Active }
    }
}

/// A player whose row this transaction has locked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LockedPlayer {
    pub(super) who: PlayerKind,
    pub(super) status: AccountStatus,
}

impl Store {
    /// An invite is used only if the player is made. It is checked first, so a stranger learns of no name.
    pub(crate) async fn create_player(
        &self,
        player: &Player,
        token: &SecretHash,
        admission: Option<&Admission>,
    ) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        let (invite, room, inviter) = match admission {
            Some(Admission::Invite(code)) => {
                (Some(invites::spend(&mut transaction, code).await?), None, None)
            }
            Some(&Admission::Room(code, host)) => (None, Some(code), Some(host)),
            None => (None, None, None),
        };
        names::claim(&mut transaction, player.id, &player.name).await?;
        sqlx::query(
            "INSERT INTO players (id, name, name_key, search_key, skeleton, program, created_ms, invite_id, invite_room, inviter_id)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
        )
        .bind(player.id.to_string())
        .bind(&player.name)
        .bind(keys::identity(&player.name).into_bytes())
        .bind(keys::search(&player.name).into_bytes())
        .bind(keys::skeleton(&player.name).into_bytes())
        .bind(i64::from(player.program))
        .bind(Timestamp::now().as_millisecond())
        .bind(invite.map(String::from))
        .bind(room.map(|code| code.to_string()))
        .bind(inviter.map(|id| id.to_string()))
        .execute(&mut *transaction)
        .await
        .map_err(name_conflict)?;
        add_token(&mut transaction, player.id, token).await?;
        Ok(transaction.commit().await?)
    }

    /// The admin's choice of name is locked. Returns the player as they were before.
    pub(crate) async fn rename_player(
        &self,
        id: PlayerId,
        name: &PlayerName,
        actor: Actor,
    ) -> Result<(Player, AccountStatus), StoreError> {
        let mut transaction = self.begin().await?;
        let status = lock(&mut transaction, &[id]).await?.get(&id).ok_or(StoreError::NoPlayer(id))?.status;
        let (former, program, locked_ms): (String, i64, Option<i64>) =
            sqlx::query_as("SELECT name, program, name_locked_ms FROM players WHERE id = $1")
                .bind(id.to_string())
                .fetch_one(&mut *transaction)
                .await?;
        if locked_ms.is_some() && actor == Actor::Player {
            return Err(StoreError::NameLocked);
        }
        names::claim(&mut transaction, id, name.as_str()).await?;
        sqlx::query(
            "UPDATE players SET name = $2, name_key = $3, search_key = $4, skeleton = $5, name_locked_ms = $6
             WHERE id = $1",
        )
        .bind(id.to_string())
        .bind(name.as_str())
        .bind(keys::identity(name.as_str()).into_bytes())
        .bind(keys::search(name.as_str()).into_bytes())
        .bind(keys::skeleton(name.as_str()).into_bytes())
        .bind((actor == Actor::Admin).then(|| Timestamp::now().as_millisecond()))
        .execute(&mut *transaction)
        .await
        .map_err(name_conflict)?;
        let event = (former != name.as_str()).then_some(Change::PlayerRenamed { player: id, name: None });
        let script = Script::new(&transaction);
        self.commit_with_events(transaction, script, Vec::from_iter(event)).await?;
        Ok((player_from((id.to_string(), former, program))?, status))
    }

    pub(crate) async fn unlock_name(&self, id: PlayerId) -> Result<(), StoreError> {
        let update =
            sqlx::query("UPDATE players SET name_locked_ms = NULL WHERE id = $1").bind(id.to_string());
        if update.execute(&self.pool).await?.rows_affected() == 0 {
            Err(StoreError::NoPlayer(id))
        } else {
            Ok(())
        }
    }

    /// Takes a player off every board and forgets their name. Their matches stay.
    pub(crate) async fn delete_player(&self, id: PlayerId) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        lock(&mut transaction, &[id]).await?.get(&id).ok_or(StoreError::NoPlayer(id))?;
        let mut changes = RecordChanges::removing_rows(&mut transaction, id).await?;
        stats::keep_skill_of_deleted(&mut transaction, id).await?;
        changes.script().add(&format!("DELETE FROM tallies WHERE player_id = '{id}'"));
        changes.script().add(&format!("DELETE FROM players WHERE id = '{id}'"));
        forget_logged_names(changes.script(), &[id]);
        changes.commit(self, transaction, vec![Change::PlayerDeleted { player: id }]).await
    }

    pub(crate) async fn set_recovery_code(&self, id: PlayerId, code: &SecretHash) -> Result<(), StoreError> {
        let updated = sqlx::query("UPDATE players SET recovery_hash = $1 WHERE id = $2")
            .bind(code.as_str())
            .bind(id.to_string())
            .execute(&self.pool)
            .await?;
        if updated.rows_affected() == 0 { Err(StoreError::NoPlayer(id)) } else { Ok(()) }
    }

    /// Finds the player who has this recovery code, and gives them one more token.
    pub(crate) async fn recover_player(
        &self,
        code: &SecretHash,
        token: &SecretHash,
    ) -> Result<Option<Player>, StoreError> {
        let mut transaction = self.begin().await?;
        // The update changes nothing. It is there to lock the row on both databases.
        let found = sqlx::query_as(
            "UPDATE players SET program = program WHERE recovery_hash = $1 RETURNING id, name, program, banned_ms",
        )
        .bind(code.as_str())
        .fetch_optional(&mut *transaction)
        .await?;
        let Some((player, status)) = found.map(with_status).transpose()? else { return Ok(None) };
        if status == AccountStatus::Banned {
            return Err(StoreError::Banned);
        }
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

    pub(crate) async fn player_by_token(
        &self,
        token: &SecretHash,
    ) -> Result<Option<(Player, AccountStatus)>, StoreError> {
        let found = sqlx::query_as(
            "SELECT id, name, program, banned_ms FROM tokens JOIN players ON id = player_id WHERE hash = $1",
        )
        .bind(token.as_str())
        .fetch_optional(&self.readers)
        .await?;
        found.map(with_status).transpose()
    }

    /// The player, and when they were created. A banned player counts as a deleted one.
    pub(crate) async fn player(&self, id: PlayerId) -> Result<(Player, Timestamp), StoreError> {
        let found = sqlx::query_as(
            "SELECT id, name, program, created_ms FROM players WHERE id = $1 AND banned_ms IS NULL",
        )
        .bind(id.to_string())
        .fetch_optional(&self.readers)
        .await?;
        let (id, name, program, created_ms) = found.ok_or(StoreError::NoPlayer(id))?;
        Ok((player_from((id, name, program))?, timestamp(created_ms)?))
    }
}

/// Locks these players' rows until the transaction ends, and returns those who are not deleted.
///
/// Take this lock before changing a player's totals, skills or record.
pub(super) async fn lock(
    database: &mut AnyConnection,
    players: &[PlayerId],
) -> Result<BTreeMap<PlayerId, LockedPlayer>, StoreError> {
    // SQLite needs no row locks, since it runs one writing transaction at a time.
    let locking = if batch::is_postgres(database) { "FOR NO KEY UPDATE" } else { "" };
    let select =
        format!("SELECT id, program, banned_ms FROM players WHERE id IN ({{rows}}) ORDER BY id {locking}");
    let rows = batch::fetch(database, (&select, 1), players, |row, id| row.bind(id.to_string())).await?;
    let account = |(id, program, banned_ms): (String, i64, Option<i64>)| {
        Ok((parse(&id)?, LockedPlayer { who: player_kind(program), status: AccountStatus::of(banned_ms) }))
    };
    rows.into_iter().map(account).collect()
}

/// Clears the former names of deleted players from the admin's log.
pub(super) fn forget_logged_names(script: &mut Script, players: &[PlayerId]) {
    script.add_rows(
        "UPDATE admin_log SET note = NULL WHERE subject IN ({rows})",
        players.iter().map(Literal::sql),
    );
}

pub(super) fn with_status(
    (id, name, program, banned_ms): (String, String, i64, Option<i64>),
) -> Result<(Player, AccountStatus), StoreError> {
    Ok((player_from((id, name, program))?, AccountStatus::of(banned_ms)))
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

fn name_conflict(error: sqlx::Error) -> StoreError {
    match error.as_database_error() {
        Some(refusal) if refusal.is_unique_violation() => StoreError::NameTaken,
        _ => error.into(),
    }
}
