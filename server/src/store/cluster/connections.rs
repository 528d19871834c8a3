//! The cluster's connections. Renewals, takeovers and joins each have one to themselves, so that nothing else can
//! hold them up. All other queries share a small pool.

use std::{collections::HashMap, sync::Arc};

use seedcade_shared::{PlayerId, protocol::Player};
use sqlx::{
    AssertSqlSafe, ConnectOptions, PgConnection, PgPool,
    postgres::{PgConnectOptions, PgPoolOptions},
};

use crate::store::{
    database::{ACQUIRE_TIMEOUT, REQUEST_TIMEOUT, Store, with_timeout},
    error::StoreError,
    keys::ReadKey,
    players::{AccountStatus, with_status},
    postgres::UrlError,
};

const POOL_SIZE: u32 = 2;

/// Names one node from when it joins the cluster until it leaves or is evicted.
pub(crate) type NodeId = i64;

#[derive(Clone)]
pub(crate) struct ClusterStore {
    pub(super) pool: PgPool,
}

impl ClusterStore {
    /// Connects, when it is first used, to the same database as `store`.
    pub(crate) fn beside(store: &Store) -> Result<Self, UrlError> {
        let options = PgConnectOptions::from_url(&store.pool.connect_options().database_url)?;
        let pool = PgPoolOptions::new().max_connections(POOL_SIZE).acquire_timeout(ACQUIRE_TIMEOUT);
        // After a failover, an old connection may lead to a database that can only be read.
        let pool = pool.test_before_acquire(false).before_acquire(|database, _| {
            Box::pin(async {
                let read_only = sqlx::query_scalar("SHOW transaction_read_only").fetch_one(database).await;
                Ok(read_only.is_ok_and(|it: String| it == "off"))
            })
        });
        Ok(Self { pool: pool.connect_lazy_with(options) })
    }

    /// Returns the secret that the nodes share. If there is none yet, stores `proposal` first.
    pub(crate) async fn key(&self, proposal: [u8; 32]) -> Result<Vec<u8>, StoreError> {
        let upsert = "INSERT INTO cluster_key (id, secret) VALUES (1, $1)
                      ON CONFLICT (id) DO UPDATE SET id = 1 RETURNING secret";
        Ok(sqlx::query_scalar(upsert).bind(proposal).fetch_one(&self.pool).await?)
    }

    /// Those of these players who are not deleted, and the spectator of every read key.
    pub(crate) async fn accounts(
        &self,
        players: &[PlayerId],
    ) -> Result<HashMap<PlayerId, (Player, AccountStatus)>, StoreError> {
        let select = sqlx::query_as("SELECT id, name, program, banned_ms FROM players WHERE id = ANY($1)");
        let ids: Vec<_> = players.iter().map(PlayerId::to_string).collect();
        let players = select.bind(ids).fetch_all(&self.pool).await?.into_iter().map(with_status);
        let keys = sqlx::query_as("SELECT id, name, created_ms FROM read_keys").fetch_all(&self.pool).await?;
        let screens =
            keys.into_iter().map(|key| Ok((ReadKey::read(key)?.as_spectator(), AccountStatus::Active)));
        players.chain(screens).map(|account| account.map(|account| (account.0.id, account))).collect()
    }

    pub(crate) async fn close(&self) {
        self.pool.close().await;
    }
}

/// A connection for one task. It is replaced after any failure.
pub(super) struct DedicatedConnection {
    options: Arc<PgConnectOptions>,
    open: Option<PgConnection>,
}

impl DedicatedConnection {
    pub(super) fn new(store: &ClusterStore) -> Self {
        Self { options: store.pool.connect_options(), open: None }
    }

    pub(super) async fn run<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> Result<T, StoreError> {
        with_timeout(REQUEST_TIMEOUT, async {
            let mut open = match self.open.take() {
                Some(open) => open,
                None => self.connect().await?,
            };
            let done = work(&mut open).await?;
            self.open = Some(open);
            Ok(done)
        })
        .await
    }

    async fn connect(&self) -> sqlx::Result<PgConnection> {
        let mut open = self.options.connect().await?;
        // A statement that waits for a lock would not notice that it was abandoned, and such would pile up.
        let limit = format!("SET statement_timeout = {}", REQUEST_TIMEOUT.as_millis());
        sqlx::query(AssertSqlSafe(limit)).execute(&mut open).await?;
        Ok(open)
    }
}
