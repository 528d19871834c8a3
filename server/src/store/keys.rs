//! The keys that can only read: those that the admin makes, and the page keys of players.

use jiff::Timestamp;
use seedcade_shared::protocol::Player;

use super::{
    database::{Store, advisory_lock},
    decode::{parse, timestamp},
    error::StoreError,
    events::Change,
    players::{AccountStatus, with_status},
    script::Script,
};
use crate::{ids::KeyId, secrets::SecretHash};

const MAX_READ_KEYS: i64 = 100;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ReadKey {
    pub(crate) id: KeyId,
    pub(crate) name: String,
    pub(crate) created: Timestamp,
}

impl ReadKey {
    pub(crate) fn as_spectator(&self) -> Player {
        Player::new(self.id.as_spectator(), &self.name)
    }

    pub(super) fn read((id, name, created_ms): (String, String, i64)) -> Result<Self, StoreError> {
        Ok(Self { id: parse(&id)?, name, created: timestamp(created_ms)? })
    }
}

impl Store {
    pub(crate) async fn create_read_key(&self, key: &ReadKey, secret: &SecretHash) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        advisory_lock(&mut transaction, "read keys").await?;
        let inserted = sqlx::query(
            "INSERT INTO read_keys (id, hash, name, created_ms)
             SELECT $1, $2, $3, $4 WHERE (SELECT COUNT(*) FROM read_keys) < $5",
        )
        .bind(key.id.to_string())
        .bind(secret.as_str())
        .bind(&key.name)
        .bind(key.created.as_millisecond())
        .bind(MAX_READ_KEYS)
        .execute(&mut *transaction)
        .await?;
        if inserted.rows_affected() == 0 {
            return Err(StoreError::TooManyKeys(MAX_READ_KEYS));
        }
        Ok(transaction.commit().await?)
    }

    /// Newest first.
    pub(crate) async fn read_keys(&self) -> Result<Vec<ReadKey>, StoreError> {
        let select =
            sqlx::query_as("SELECT id, name, created_ms FROM read_keys ORDER BY created_ms DESC, id");
        select.fetch_all(&self.readers).await?.into_iter().map(ReadKey::read).collect()
    }

    pub(crate) async fn read_key(&self, secret: &SecretHash) -> Result<Option<ReadKey>, StoreError> {
        let select = sqlx::query_as("SELECT id, name, created_ms FROM read_keys WHERE hash = $1");
        select.bind(secret.as_str()).fetch_optional(&self.readers).await?.map(ReadKey::read).transpose()
    }

    /// Returns the key's name. The event makes every server check its streams and its spectators.
    pub(crate) async fn delete_read_key(&self, id: KeyId) -> Result<String, StoreError> {
        let mut transaction = self.begin().await?;
        let delete = sqlx::query_scalar("DELETE FROM read_keys WHERE id = $1 RETURNING name");
        let name = delete.bind(id.to_string()).fetch_all(&mut *transaction).await?.pop();
        let (name, script) = (name.ok_or(StoreError::NoKey(id))?, Script::new(&transaction));
        self.commit_with_events(transaction, script, vec![Change::BoardsChanged]).await?;
        Ok(name)
    }

    pub(crate) async fn set_page_key(&self, token: &SecretHash, key: &SecretHash) -> Result<(), StoreError> {
        let update =
            sqlx::query("UPDATE tokens SET page_key_hash = $2 WHERE hash = $1 AND page_key_hash IS NULL");
        update.bind(token.as_str()).bind(key.as_str()).execute(&self.pool).await?;
        Ok(())
    }

    pub(crate) async fn player_by_page_key(
        &self,
        key: &SecretHash,
    ) -> Result<Option<(Player, AccountStatus)>, StoreError> {
        let select = sqlx::query_as(
            "SELECT id, name, program, banned_ms FROM tokens JOIN players ON id = player_id WHERE page_key_hash = $1",
        );
        select.bind(key.as_str()).fetch_optional(&self.readers).await?.map(with_status).transpose()
    }
}
