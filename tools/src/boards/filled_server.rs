//! A server whose database is filled with made-up players and matches.

use std::{
    process::Command,
    thread,
    time::{Duration, Instant},
};

use clap::ValueEnum;
use serde_json::{Value, json};

use super::fill::{self, DataSize};
use crate::{
    error::Result,
    postgres,
    process::output_of,
    server::{Build, Cores, ServerProcess},
};

const ADMIN_TOKEN: &str = "the-admin-token-of-a-benchmark";
const WAIT_AT_MOST: Duration = Duration::from_secs(600);
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// The server cuts any block that has more rows than this.
const LARGEST_BLOCK: u32 = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub(super) enum Database {
    PostgreSQL,
    SQLite,
}

impl Database {
    /// The one that a flag names, or else both.
    pub(super) fn chosen(only: Option<Self>) -> Vec<Self> {
        only.map_or_else(|| Self::value_variants().into(), |database| vec![database])
    }
}

pub(super) struct FilledServer {
    pub(super) size: DataSize,
    pub(super) server: ServerProcess,
    postgres_url: Option<String>,
    token: String,
}

impl FilledServer {
    /// Fills a new database, and leaves its server stopped.
    pub(super) fn new(database: Database, size: DataSize) -> Result<Self> {
        let create = || postgres::create(&format!("boards_{}", size.players));
        let postgres_url = (database == Database::PostgreSQL).then(create).transpose()?;
        let mut server = postgres_url
            .as_deref()
            .map_or_else(|| ServerProcess::start(Build::Current, Cores::All), ServerProcess::on_postgres)?;
        server.terminate()?;
        server.set("ADMIN_TOKEN", ADMIN_TOKEN);
        let filled = Self { size, server, postgres_url, token: String::new() };
        match database {
            Database::PostgreSQL => filled.fill_postgres()?,
            Database::SQLite => filled.fill_sqlite()?,
        }
        Ok(filled)
    }

    fn fill_postgres(&self) -> Result<()> {
        // The role turns off the checks of foreign keys. The made-up rows are known to be valid, and checking
        // them takes most of the time.
        let quickly = "SET session_replication_role = replica; SET work_mem = '256MB';
                       SET maintenance_work_mem = '2GB';";
        let indexes = "SELECT indexname, indexdef FROM pg_indexes
                       WHERE schemaname = 'public' AND indexdef NOT LIKE 'CREATE UNIQUE %'";
        let (drop, create) = self.drop_and_create(indexes)?;
        self.sql(&format!(
            "{quickly} {drop} ALTER TABLE board_entries DROP CONSTRAINT board_entries_pkey;\n{}
             ALTER TABLE board_entries ADD PRIMARY KEY (player_id, board_id); {create}",
            fill::statements(self.size, "BYTEA")?
        ))?;
        self.sql("VACUUM ANALYZE")?;
        self.sql("CHECKPOINT").map(|_| ())
    }

    fn fill_sqlite(&self) -> Result<()> {
        let quickly = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;
                       PRAGMA threads = 2;";
        let (drop, create) =
            self.drop_and_create("SELECT name, sql FROM sqlite_schema WHERE sql LIKE 'CREATE INDEX %'")?;
        self.sql(&format!("{quickly} {drop}\n{} {create}", fill::statements(self.size, "BLOB")?)).map(|_| ())
    }

    /// An index is quicker to build after its rows. `indexes` selects each one's name and definition.
    fn drop_and_create(&self, indexes: &str) -> Result<(String, String)> {
        let found = self.sql(&format!(
            "WITH found (name, definition) AS ({indexes}) SELECT name, definition || ';' FROM found"
        ))?;
        let each = found.split(';').filter_map(|index| index.split_once('|'));
        Ok(each.map(|(name, create)| (format!("DROP INDEX {name};"), format!("{create};"))).unzip())
    }

    /// Starts the server, and waits until it has cut its boards into blocks, as it does after an upgrade.
    pub(super) fn start(&mut self) -> Result<()> {
        let began = Instant::now();
        self.server.restart()?;
        wait_until("the server is ready", || Ok(self.server.get("readyz").is_ok()))?;
        let ready = began.elapsed().as_secs_f64();
        let uncut = format!(
            "SELECT COUNT(*) FROM boards
             WHERE total - (SELECT COALESCE(SUM(entries), 0) FROM board_blocks WHERE board_id = boards.id) > {LARGEST_BLOCK}"
        );
        wait_until("the boards are cut", || Ok(self.number(&uncut)? == 0.0))?;
        let boards = self.number("SELECT COUNT(DISTINCT board_id) FROM board_blocks")?;
        println!(
            "{:?}: ready {ready:.1} s after its start, and {boards} boards cut into blocks {:.1} s later",
            self.size,
            began.elapsed().as_secs_f64() - ready
        );
        self.token = self.server.new_player()?;
        Ok(())
    }

    pub(super) fn get(&self, path: &str) -> Result<Vec<u8>> {
        let token = if path.starts_with("api/v1/admin/") { ADMIN_TOKEN } else { &self.token };
        self.server.get_as(token, path).map_err(|why| format!("/{path}: {why}").into())
    }

    pub(super) fn json(&self, path: &str) -> Result<Value> {
        Ok(serde_json::from_slice(&self.get(path)?)?)
    }

    /// Returns how many milliseconds one request takes.
    pub(super) fn time(&self, path: &str) -> Result<f64> {
        let began = Instant::now();
        self.get(path)?;
        Ok(began.elapsed().as_secs_f64() * 1e3)
    }

    /// Makes a room for two, and returns its code.
    pub(super) fn create_room(&self, game: &str) -> Result<String> {
        self.server.create("rooms", &self.token, &json!({"game": game, "seats": 2}), "code")
    }

    /// Makes a season that covers every real match and none of the made-up ones, and returns its id.
    pub(super) fn create_season(&self, name: &str) -> Result<String> {
        let season = json!({"name": name, "from": "2000-01-01", "until": "2999-12-31"});
        self.server.create("admin/seasons", ADMIN_TOKEN, &season, "id")
    }

    /// Calls an admin route that takes no body.
    pub(super) fn moderate(&self, method: &str, path: &str) -> Result<()> {
        self.server.call(method, ADMIN_TOKEN, &format!("api/v1/admin/{path}")).map(|_| ())
    }

    /// Returns one line for each row, with `|` between its columns.
    pub(super) fn sql(&self, sql: &str) -> Result<String> {
        match &self.postgres_url {
            Some(url) => postgres::run(url, sql),
            None => output_of(
                Command::new("sqlite3")
                    .args(["-bail", "-cmd", ".timeout 10000"])
                    .arg(self.server.data.path().join("seedcade.sqlite"))
                    .arg(sql),
            ),
        }
    }

    pub(super) fn player_at(&self, board: i64, rank: u32) -> Result<String> {
        self.sql(&format!(
            "SELECT player_id FROM board_entries WHERE board_id = {board}
         ORDER BY minus_value, at_ms, player_id LIMIT 1 OFFSET {}",
            rank - 1
        ))
    }

    pub(super) fn number(&self, select: &str) -> Result<f64> {
        Ok(self.sql(select)?.parse()?)
    }
}

impl Drop for FilledServer {
    fn drop(&mut self) {
        self.server.process.kill().ok();
        if let Some(Err(why)) = self.postgres_url.as_deref().map(postgres::delete) {
            eprintln!("cannot delete a database: {why}");
        }
    }
}

pub(super) fn wait_until(what: &str, mut is_done: impl FnMut() -> Result<bool>) -> Result<()> {
    let began = Instant::now();
    while !is_done()? {
        if began.elapsed() > WAIT_AT_MOST {
            return Err(format!("gave up waiting until {what}").into());
        }
        thread::sleep(LOOK_EVERY);
    }
    Ok(())
}
