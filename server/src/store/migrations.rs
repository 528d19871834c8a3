//! Bringing the schema up to date.

use sqlx::{
    AssertSqlSafe, SqlSafeStr,
    migrate::{Migrate, Migration, Migrator},
};

use super::{OpenError, Store, advisory_lock};

impl Store {
    /// All in one transaction. sqlx's own lock belongs to a session, which a pooler may hand to someone else.
    pub(super) async fn migrate(&self) -> Result<(), OpenError> {
        let mut transaction = self.begin_long().await?;
        advisory_lock(&mut transaction, "migrations").await?;
        transaction.ensure_migrations_table("_sqlx_migrations").await?;
        let applied = transaction.list_applied_migrations("_sqlx_migrations").await?;
        // A checkout on Windows could end its lines in CRLF, which gave the same migration another checksum.
        let as_applied = |migration: &Migration| {
            let on_windows = with_line_ending(migration, "\r\n");
            let was_applied_there = applied.iter().any(|applied| applied.checksum == on_windows.checksum);
            if was_applied_there { on_windows } else { with_line_ending(migration, "\n") }
        };
        let migrations = sqlx::migrate!("../migrations").iter().map(as_applied).collect();
        Migrator::with_migrations(migrations).set_locking(false).run(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}

fn with_line_ending(migration: &Migration, ending: &str) -> Migration {
    let sql = migration.sql.as_str().replace("\r\n", "\n").replace('\n', ending);
    let Migration { version, description, migration_type, no_tx, .. } = migration.clone();
    Migration::new(version, description, migration_type, AssertSqlSafe(sql).into_sql_str(), no_tx)
}
