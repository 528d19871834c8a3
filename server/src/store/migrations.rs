//! Brings the database's schema up to date.

use sqlx::{
    AssertSqlSafe, SqlSafeStr,
    migrate::{Migrate, Migration, MigrationType, Migrator},
};

use super::{
    database::{Store, advisory_lock},
    error::OpenError,
    script::Script,
};

/// A rank counts entries of an index. PostgreSQL also reads the row of each entry whose page has changed since the
/// last vacuum, which is several times slower. By default it would vacuum only once a fifth of the rows have changed.
const VACUUM_BOARDS_OFTEN: &str = "ALTER TABLE board_entries SET (autovacuum_vacuum_scale_factor = 0.001)";
/// These keep the write-ahead log small. If a row's new version fits on its page, no index needs a write. And busy tables
/// are analysed every minute, which would copy samples of their bytes.
const WRITE_CHEAPLY: &str = "
    ALTER TABLE room_tails SET (fillfactor = 60), ALTER tail SET STATISTICS 0;
    ALTER TABLE rooms SET (fillfactor = 75), ALTER whole SET STATISTICS 0;
    ALTER TABLE room_logs ALTER bytes SET STATISTICS 0;
    ALTER TABLE cluster_rooms SET (fillfactor = 85), ALTER listing SET STATISTICS 0;
    ALTER TABLE board_entries SET (fillfactor = 90);
    ALTER TABLE waiting_results ALTER file SET STATISTICS 0;
    ALTER TABLE replays ALTER file SET STATISTICS 0";

/// A file in `migrations/`.
struct MigrationFile {
    version: i64,
    /// The file's name without its number and extension, and with spaces for underscores.
    description: String,
    sql: &'static str,
}

fn files() -> impl ExactSizeIterator<Item = MigrationFile> {
    seedcade_migrations::FILES.iter().map(|&(name, sql)| {
        let (number, words) = name.split_once('_').expect("a migration's name has a number and words");
        let version = number.parse().expect("a migration's name starts with a number");
        MigrationFile { version, description: words.replace('_', " "), sql }
    })
}

impl MigrationFile {
    fn with_line_ending(&self, ending: &str) -> Migration {
        let sql = AssertSqlSafe(self.sql.replace("\r\n", "\n").replace('\n', ending)).into_sql_str();
        Migration::new(self.version, self.description.clone().into(), MigrationType::Simple, sql, false)
    }
}

impl Store {
    /// Applies all missing migrations in one transaction. It takes a lock of its own, because sqlx's lock
    /// belongs to a session, and a connection pooler may give that session to someone else.
    pub(super) async fn migrate(&self) -> Result<(), OpenError> {
        let mut transaction = self.begin_long().await?;
        advisory_lock(&mut transaction, "migrations").await?;
        transaction.ensure_migrations_table("_sqlx_migrations").await?;
        let applied = transaction.list_applied_migrations("_sqlx_migrations").await?;
        // A server that was built on Windows may have applied a migration with CRLF line endings, which has
        // another checksum.
        let as_applied = |file: MigrationFile| {
            let on_windows = file.with_line_ending("\r\n");
            let was_applied_there = applied.iter().any(|applied| applied.checksum == on_windows.checksum);
            if was_applied_there { on_windows } else { file.with_line_ending("\n") }
        };
        let migrations = files().map(as_applied).collect();
        // `Migrator::run` does the same, but the compiler cannot prove that its future is `Send`. This method is
        // hidden from sqlx's documentation, so check that it is still there when you update sqlx.
        Migrator::with_migrations(migrations)
            .set_locking(false)
            // Later migrations only add, so a node can run beside newer ones during an upgrade.
            .set_ignore_missing(self.is_node)
            .run_direct(None, &mut *transaction, false)
            .await?;
        // A migration cannot do this, since it runs on SQLite too.
        if applied.len() < files().len() {
            Script::new(&transaction)
                .on_postgres(VACUUM_BOARDS_OFTEN)
                .on_postgres(WRITE_CHEAPLY)
                .run(&mut transaction)
                .await?;
        }
        Ok(transaction.commit().await?)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn identity(migration: &Migration) -> (i64, String, String, bool) {
        (
            migration.version,
            migration.description.to_string(),
            hex::encode(&migration.checksum),
            migration.no_tx,
        )
    }

    #[tokio::test]
    async fn the_list_is_what_sqlx_reads_from_the_folder() {
        let folder =
            Migrator::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../migrations")).await.unwrap();
        let listed = Vec::from_iter(files().map(|file| identity(&file.with_line_ending("\n"))));
        assert_eq!(folder.iter().map(identity).collect::<Vec<_>>(), listed);
    }

    /// Whether a node that knows nothing of this statement can go on working once it has run.
    fn only_adds(statement: &str) -> bool {
        let words = statement.split_whitespace().collect::<Vec<_>>().join(" ").to_uppercase();
        let has = |part| words.contains(part);
        let is_optional_column =
            has(" ADD COLUMN ") && (has(" DEFAULT ") || !has("NOT NULL")) && !has("UNIQUE") && !has("CHECK");
        ["CREATE TABLE ", "CREATE INDEX ", "INSERT INTO "].iter().any(|start| words.starts_with(start))
            || words.starts_with("ALTER TABLE ") && is_optional_column
    }

    #[test]
    fn from_the_first_cluster_on_migrations_only_add() {
        for file in files().filter(|file| file.version >= 9) {
            let sql: Vec<_> = file.sql.lines().filter(|line| !line.trim().starts_with("--")).collect();
            for statement in sql.join(" ").split(';').filter(|statement| !statement.trim().is_empty()) {
                assert!(only_adds(statement), "older nodes could not run beside this: {statement}");
            }
        }
        assert!(only_adds("ALTER TABLE a ADD COLUMN b BIGINT NOT NULL DEFAULT 0"));
        for breaking in
            ["ALTER TABLE a ADD COLUMN b TEXT NOT NULL", "ALTER TABLE a RENAME b TO c", "DROP TABLE a"]
        {
            assert!(!only_adds(breaking), "{breaking}");
        }
    }

    #[test]
    fn released_migrations_never_change() {
        let released = [
            (
                1,
                "players matches boards",
                "e3a8356f1c4e351a713fcef0697d0c5a2039a606ed6ee379cbdc8ad7cfd7d96882fa2ac4b5fb328c9c102abefbc8320c",
            ),
            (
                2,
                "rooms and bans",
                "24ad6d237790e58a96cd586d95c41e645ecbd4e68008c551201d0d8bdb44e69d611f3e320c752576b97268b53a29ec72",
            ),
            (
                3,
                "daily levels",
                "4ae24c908cd25fe31273f51d1e69adfd75f428f5136901e89306f6dd93fec0a2a4ac640aa860bc065f3643b3da488ddb",
            ),
        ];
        for (file, (version, description, checksum)) in files().zip(released) {
            assert_eq!(
                identity(&file.with_line_ending("\n")),
                (version, description.into(), checksum.into(), false)
            );
        }
    }
}
