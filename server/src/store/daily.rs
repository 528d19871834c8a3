//! The secret from which the daily levels are made.

use super::{database::Store, decode::corrupt, error::StoreError};

impl Store {
    /// Returns the stored secret. If there is none yet, stores `proposal` first.
    pub(crate) async fn daily_key(&self, proposal: [u8; 32]) -> Result<[u8; 32], StoreError> {
        sqlx::query("INSERT INTO daily_key (id, secret) VALUES (1, $1) ON CONFLICT DO NOTHING")
            .bind(proposal.to_vec())
            .execute(&self.pool)
            .await?;
        let stored: Vec<u8> =
            sqlx::query_scalar("SELECT secret FROM daily_key").fetch_one(&self.pool).await?;
        stored.as_slice().try_into().map_err(corrupt)
    }
}
