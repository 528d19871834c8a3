//! The PostgreSQL that the scripts start.

use std::process::Command;

use crate::{error::Result, process::output_of};

/// Makes a database, and returns its URL.
pub(crate) fn create(name: &str) -> Result<String> {
    let superuser = std::env::var("SEEDCADE_TEST_POSTGRES").map_err(|_| "run this through scripts/bench")?;
    run(&superuser, &format!("CREATE DATABASE {name}"))?;
    Ok(format!("{}/{name}", superuser.rsplit_once('/').ok_or("an odd database URL")?.0))
}

pub(crate) fn run(url: &str, sql: &str) -> Result<String> {
    output_of(Command::new("psql").args(["--no-psqlrc", "--tuples-only", "--command", sql, url]))
}

/// Runs `stop` or `restart` on the database, through a function that `scripts/lib/postgres.sh` exports.
pub(crate) fn control(action: &str) -> Result<()> {
    let status = Command::new("bash").args(["-c", &format!("control_postgres {action}")]).status()?;
    if status.success() { Ok(()) } else { Err(format!("PostgreSQL did not {action}").into()) }
}
