//! The connection pool, its transactions and its timeouts.

use std::{
    fmt,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use sqlx::{Any, AnyConnection, AnyPool, AssertSqlSafe, Transaction, any::AnyPoolOptions};
use tokio::sync::Notify;

use super::{batch, error::StoreError};
use crate::ranking::Calendar;

/// How long a player or a request waits for a database that hangs.
pub(crate) const REQUEST_TIMEOUT: Duration = Duration::from_millis(2500);
/// The timeout for work that nobody is waiting for, and that is tried again if it fails.
pub(crate) const BACKGROUND_TIMEOUT: Duration = Duration::from_secs(10);
/// PostgreSQL cancels a statement after this long. Otherwise a stuck one would keep its connection long after
/// the server has given up on it.
const STATEMENT_TIMEOUT: Duration = Duration::from_secs(5);
/// PostgreSQL ends a transaction that is idle for this long. Otherwise it would keep its locks for hours if this
/// machine lost power.
const IDLE_LIMIT: Duration = Duration::from_secs(60);
/// A node that is lost must free its locks before the other nodes' statements give up on them.
pub(super) const IDLE_LIMIT_IN_CLUSTER: Duration = Duration::from_secs(3);
pub(super) const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(2);
/// This many keep SQLite from other writes for some tens of milliseconds.
const STEP_SIZE: usize = 250;
/// PostgreSQL overrates how many rows a query on a large board reads. It would then compile the query, sort the
/// rows, or read a whole table for a join, each of which takes far longer than walking the index.
const USE_INDEXES: &str = "SET LOCAL jit = off; SET LOCAL enable_bitmapscan = off; \
                           SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off";

/// Runs `work`, and gives up if the database hangs.
pub(crate) async fn with_timeout<T>(
    timeout: Duration,
    work: impl Future<Output = Result<T, StoreError>>,
) -> Result<T, StoreError> {
    tokio::time::timeout(timeout, work).await.unwrap_or(Err(StoreError::TimedOut))
}

#[derive(Clone)]
pub(super) enum Backend {
    Sqlite(PathBuf),
    Postgres,
}

#[derive(Clone)]
pub(crate) struct Store {
    pub(super) pool: AnyPool,
    /// For queries that only read. On PostgreSQL it is the same pool.
    pub(super) readers: AnyPool,
    pub(super) backend: Backend,
    pub(super) is_node: bool,
    /// The most matches or rows that one transaction of a long piece of work takes on.
    pub(super) step_size: usize,
    pub(super) calendar: Arc<Mutex<Arc<Calendar>>>,
    pub(super) new_events: Arc<Notify>,
}

impl Store {
    pub(super) fn new(pool: AnyPool, readers: AnyPool, backend: Backend) -> Self {
        let calendar = Arc::new(Mutex::new(Arc::new(Calendar::new([]))));
        Self {
            pool,
            readers,
            backend,
            is_node: false,
            step_size: STEP_SIZE,
            calendar,
            new_events: Arc::default(),
        }
    }

    /// The same store, for a node of a cluster.
    pub(crate) fn for_node(self) -> Self {
        Self { is_node: true, ..self }
    }

    /// The same store, on which even a few matches are a long piece of work.
    #[cfg(test)]
    pub(crate) fn with_step_size(self, step_size: usize) -> Self {
        Self { step_size, ..self }
    }

    /// Whether other nodes share this database's rooms and players.
    pub(crate) fn is_node(&self) -> bool {
        self.is_node
    }

    /// The pool connects when it is first used.
    pub(super) fn pool(url: &str, options: AnyPoolOptions) -> sqlx::Result<AnyPool> {
        sqlx::any::install_default_drivers();
        options.acquire_timeout(ACQUIRE_TIMEOUT).connect_lazy(url)
    }

    /// Changes one row. A read would prove nothing, since a full or read-only database still answers reads.
    pub(crate) async fn check_writable(&self) -> Result<(), StoreError> {
        let count = "INSERT INTO write_check (id, checks) VALUES (1, 1)
                     ON CONFLICT (id) DO UPDATE SET checks = write_check.checks + 1";
        sqlx::raw_sql(count).execute(&self.pool).await?;
        Ok(())
    }

    /// The space that the database takes on its disk.
    pub(crate) async fn size_in_bytes(&self) -> Result<i64, StoreError> {
        let select = match self.backend {
            Backend::Sqlite(_) => "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
            Backend::Postgres => "SELECT pg_database_size(current_database())",
        };
        Ok(sqlx::query_scalar(select).fetch_one(&self.readers).await?)
    }

    pub(crate) fn is_sqlite(&self) -> bool {
        matches!(self.backend, Backend::Sqlite(_))
    }

    #[cfg(test)]
    pub(crate) async fn run_sql(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&self.pool).await.expect("the statements run");
    }

    /// Begins a transaction that only reads, and sees the database as it was at one moment.
    pub(super) async fn begin_snapshot(&self) -> sqlx::Result<Transaction<'static, Any>> {
        let begin = match self.backend {
            Backend::Sqlite(_) => "BEGIN".into(),
            Backend::Postgres => format!("BEGIN ISOLATION LEVEL REPEATABLE READ; {USE_INDEXES}"),
        };
        self.readers.begin_with(AssertSqlSafe(begin)).await
    }

    /// Begins a transaction that writes, and in which no statement should take long.
    pub(super) async fn begin(&self) -> sqlx::Result<Transaction<'static, Any>> {
        self.begin_with_limits(
            STATEMENT_TIMEOUT,
            if self.is_node { IDLE_LIMIT_IN_CLUSTER } else { IDLE_LIMIT },
        )
        .await
    }

    /// Begins a transaction that writes, and in which a statement may read a whole table.
    pub(super) async fn begin_long(&self) -> sqlx::Result<Transaction<'static, Any>> {
        // To PostgreSQL, zero means no limit.
        self.begin_with_limits(Duration::ZERO, IDLE_LIMIT).await
    }

    async fn begin_with_limits(
        &self,
        on_a_statement: Duration,
        on_idling: Duration,
    ) -> sqlx::Result<Transaction<'static, Any>> {
        let begin = match self.backend {
            Backend::Sqlite(_) => "BEGIN IMMEDIATE".into(),
            Backend::Postgres => format!(
                "BEGIN; SET LOCAL idle_in_transaction_session_timeout = {}; SET LOCAL statement_timeout = {}; \
                 {USE_INDEXES}",
                on_idling.as_millis(),
                on_a_statement.as_millis()
            ),
        };
        self.pool.begin_with(AssertSqlSafe(begin)).await
    }
}

/// Names the database for the log. It never shows the URL, which holds a password.
impl fmt::Display for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.backend {
            Backend::Sqlite(file) => file.display().fmt(f),
            Backend::Postgres => f.write_str("PostgreSQL"),
        }
    }
}

/// Locks `key` until this transaction ends. SQLite needs no such lock, since it runs one writing transaction
/// at a time.
pub(super) async fn advisory_lock(database: &mut AnyConnection, key: &str) -> sqlx::Result<()> {
    if batch::is_postgres(database) {
        let lock = "SELECT 1 FROM pg_advisory_xact_lock(hashtextextended($1, 0))";
        sqlx::query(lock).bind(format!("seedcade/{key}")).execute(database).await?;
    }
    Ok(())
}
