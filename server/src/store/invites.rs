//! Invites, and letting a new player in with one.

use jiff::Timestamp;
use seedcade_shared::{PlayerId, RoomCode};
use sqlx::{AnyConnection, Row, any::AnyRow};

use super::{
    cursors::TimeCursor,
    database::Store,
    decode::{column, optional_time, timestamp},
    error::{InviteError, StoreError},
};
use crate::{ids::InviteId, secrets::SecretHash};

/// What a new player of a members-only server has shown.
pub(crate) enum Admission {
    Invite(SecretHash),
    /// The link to this room, which has this host.
    Room(RoomCode, PlayerId),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Invite {
    pub(crate) id: InviteId,
    pub(crate) name: Option<String>,
    pub(crate) uses: i64,
    pub(crate) used: i64,
    pub(crate) created: Timestamp,
    pub(crate) expires: Timestamp,
    pub(crate) revoked: Option<Timestamp>,
}

impl Invite {
    /// Says why the invite lets nobody in, if it does not.
    pub(crate) fn check(&self, now: Timestamp) -> Result<(), InviteError> {
        match self {
            Self { revoked: Some(_), .. } => Err(InviteError::Revoked),
            _ if self.used >= self.uses => Err(InviteError::UsedUp),
            _ if self.expires <= now => Err(InviteError::Expired),
            _ => Ok(()),
        }
    }

    fn read(row: &AnyRow) -> Result<Self, StoreError> {
        Ok(Self {
            id: column(row, "id")?,
            name: row.try_get("name")?,
            uses: row.try_get("uses")?,
            used: row.try_get("used")?,
            created: timestamp(row.try_get("created_ms")?)?,
            expires: timestamp(row.try_get("expires_ms")?)?,
            revoked: optional_time(row, "revoked_ms")?,
        })
    }
}

impl Store {
    pub(crate) async fn create_invite(&self, invite: &Invite, code: &SecretHash) -> Result<(), StoreError> {
        sqlx::query(
            "INSERT INTO invites (id, hash, name, uses, used, created_ms, expires_ms) VALUES ($1, $2, $3, $4, 0, $5, $6)",
        )
        .bind(invite.id.to_string())
        .bind(code.as_str())
        .bind(&invite.name)
        .bind(invite.uses)
        .bind(invite.created.as_millisecond())
        .bind(invite.expires.as_millisecond())
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Newest first.
    pub(crate) async fn invites(&self, before: TimeCursor, limit: u32) -> Result<Vec<Invite>, StoreError> {
        let select = sqlx::query(
            "SELECT id, name, uses, used, created_ms, expires_ms, revoked_ms FROM invites
             WHERE (created_ms, id) < ($1, $2) ORDER BY created_ms DESC, id DESC LIMIT $3",
        );
        let rows = before.bind(select).bind(i64::from(limit)).fetch_all(&self.readers).await?;
        rows.iter().map(Invite::read).collect()
    }

    /// Returns false if no invite has this code, and fails if its invite has ended.
    pub(crate) async fn has_open_invite(&self, code: &SecretHash) -> Result<bool, StoreError> {
        let select =
            "SELECT id, name, uses, used, created_ms, expires_ms, revoked_ms FROM invites WHERE hash = $1";
        let Some(row) = sqlx::query(select).bind(code.as_str()).fetch_optional(&self.readers).await? else {
            return Ok(false);
        };
        Invite::read(&row)?.check(Timestamp::now())?;
        Ok(true)
    }

    /// Returns the invite's name. Those whom it has let in stay.
    pub(crate) async fn revoke_invite(&self, id: InviteId) -> Result<Option<String>, StoreError> {
        let update = "UPDATE invites SET revoked_ms = COALESCE(revoked_ms, $2) WHERE id = $1 RETURNING name";
        let names = sqlx::query_scalar(update).bind(id.to_string()).bind(Timestamp::now().as_millisecond());
        names.fetch_all(&self.pool).await?.pop().ok_or(StoreError::NoInvite(id))
    }
}

/// Counts one use of an invite. Its row stays locked, so two guests cannot both have its last use.
pub(super) async fn spend(database: &mut AnyConnection, code: &SecretHash) -> Result<InviteId, StoreError> {
    let update = "UPDATE invites SET used = used + 1 WHERE hash = $1
                  RETURNING id, name, uses, used - 1 AS used, created_ms, expires_ms, revoked_ms";
    let found = sqlx::query(update).bind(code.as_str()).fetch_all(database).await?;
    let invite = Invite::read(found.first().ok_or(InviteError::Unknown)?)?;
    invite.check(Timestamp::now())?;
    Ok(invite.id)
}
