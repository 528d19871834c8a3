//! Players and their tokens.

use jiff::Timestamp;
use seedcade_shared::{PlayerId, protocol::Player};

use super::{Store, StoreError, corrupt};
use crate::{names::Name, players::TokenHash};

impl Store {
    pub(crate) async fn create_player(
        &self,
        id: PlayerId,
        name: &Name,
        token: &TokenHash,
    ) -> Result<(), StoreError> {
        let mut transaction = self.pool.begin().await?;
        sqlx::query("INSERT INTO players (id, name, name_key, created_ms) VALUES ($1, $2, $3, $4)")
            .bind(id.to_string())
            .bind(name.as_str())
            .bind(name.key())
            .bind(Timestamp::now().as_millisecond())
            .execute(&mut *transaction)
            .await
            .map_err(name_conflict)?;
        sqlx::query("INSERT INTO tokens (hash, player_id) VALUES ($1, $2)")
            .bind(token.as_str())
            .bind(id.to_string())
            .execute(&mut *transaction)
            .await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn rename_player(&self, id: PlayerId, name: &Name) -> Result<(), StoreError> {
        sqlx::query("UPDATE players SET name = $1, name_key = $2 WHERE id = $3")
            .bind(name.as_str())
            .bind(name.key())
            .bind(id.to_string())
            .execute(&self.pool)
            .await
            .map_err(name_conflict)?;
        Ok(())
    }

    pub(crate) async fn player_by_token(&self, token: &TokenHash) -> Result<Option<Player>, StoreError> {
        let found: Option<(String, String)> =
            sqlx::query_as("SELECT id, name FROM tokens JOIN players ON id = player_id WHERE hash = $1")
                .bind(token.as_str())
                .fetch_optional(&self.pool)
                .await?;
        found.map(|(id, name)| player(&id, name)).transpose()
    }
}

pub(super) fn player(id: &str, name: String) -> Result<Player, StoreError> {
    Ok(Player::new(id.parse().map_err(corrupt)?, name))
}

fn name_conflict(error: sqlx::Error) -> StoreError {
    match error.as_database_error() {
        Some(refusal) if refusal.is_unique_violation() => StoreError::NameTaken,
        _ => error.into(),
    }
}
