//! A server whose database is filled with made-up players and matches.

use std::{
    process::Command,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::{
    error::Result,
    postgres,
    process::output_of,
    server::{Cores, ServerProcess},
};

const FILL: &str = include_str!("fill.sql");
const READY_WITHIN: Duration = Duration::from_secs(300);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Database {
    PostgreSQL,
    SQLite,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct DataSize {
    pub(super) players: u32,
    pub(super) matches: u32,
}

pub(super) struct FilledServer {
    pub(super) size: DataSize,
    server: ServerProcess,
    postgres_url: Option<String>,
    token: String,
}

impl FilledServer {
    pub(super) fn new(database: Database, size: DataSize) -> Result<Self> {
        let create = || postgres::create(&format!("boards_{}", size.players));
        let postgres_url = (database == Database::PostgreSQL).then(create).transpose()?;
        let mut server = postgres_url
            .as_deref()
            .map_or_else(|| ServerProcess::start(Cores::All), ServerProcess::on_postgres)?;
        server.terminate()?;
        let mut filled = Self { size, server, postgres_url, token: String::new() };
        let fill = FILL
            .replace(":players", &size.players.to_string())
            .replace(":matches", &size.matches.to_string());
        if database == Database::PostgreSQL {
            // This turns off the checks of foreign keys. The made-up rows are known to be valid, and checking
            // them takes most of the time.
            filled.sql(&format!(
                "SET session_replication_role = replica;\n{}",
                fill.replace(":bytes", "BYTEA")
            ))?;
            filled.sql("VACUUM ANALYZE")?;
        } else {
            let quickly =
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -2000000;";
            filled.sql(&format!("{quickly}\n{}", fill.replace(":bytes", "BLOB")))?;
        }
        let began = Instant::now();
        filled.server.restart()?;
        while filled.server.get("readyz").is_err() && began.elapsed() < READY_WITHIN {
            thread::sleep(Duration::from_millis(50));
        }
        println!("{database:?} at {size:?}: ready {:.1} s after its start", began.elapsed().as_secs_f64());
        filled.token = filled.server.new_player()?;
        Ok(filled)
    }

    pub(super) fn get(&self, path: &str) -> Result<Vec<u8>> {
        self.server.get_as(&self.token, path).map_err(|why| format!("/{path}: {why}").into())
    }

    pub(super) fn json(&self, path: &str) -> Result<Value> {
        Ok(serde_json::from_slice(&self.get(path)?)?)
    }

    pub(super) fn sql(&self, sql: &str) -> Result<String> {
        match &self.postgres_url {
            Some(url) => postgres::run(url, sql),
            None => output_of(
                Command::new("sqlite3")
                    .arg("-bail")
                    .arg(self.server.data.path().join("seedcade.sqlite"))
                    .arg(sql),
            ),
        }
    }
}
