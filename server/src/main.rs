//! The Seedcade server: a thin shell that gives each room a task, sockets and a database.

mod address;
mod app;
mod commands;
mod config;
mod entropy;
mod folder;
mod http;
mod journal;
mod limits;
mod listen;
mod metrics;
mod names;
mod outage;
mod players;
mod ranking;
mod results;
mod rooms;
mod secrets;
mod serve;
mod signals;
mod store;
mod upkeep;
mod values;
mod ws;

use std::{
    io::{IsTerminal, Write},
    process::ExitCode,
};

use config::{Cli, Command, Config, LogFormat};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, prelude::*};

fn main() -> ExitCode {
    match Cli::read().and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            // The terminal may have closed, and `eprintln!` would panic.
            writeln!(std::io::stderr(), "error: {why}").ok();
            ExitCode::FAILURE
        }
    }
}

fn run(Cli { command, config }: Cli) -> Result<(), String> {
    match command {
        Some(Command::Verify { file, seed_hash }) => {
            commands::verify(&file, seed_hash).map_err(|error| format!("{}: {error}", file.display()))
        }
        Some(Command::CopyToPostgres(storage)) => {
            commands::copy_to_postgres(&storage).map_err(|error| error.to_string())
        }
        Some(Command::Health(listening)) => commands::health(listening.bind),
        None => {
            start_log(&config);
            for (name, nearest) in config::unknown_variables() {
                tracing::warn!("{name:?} is ignored, since it is no setting. The nearest one is {nearest}");
            }
            serve::run(config).map_err(|error| error.to_string())
        }
    }
}

fn start_log(config: &Config) {
    // Below warnings, libraries print what they are given: frames that hold tokens, for one.
    let levels = Targets::new()
        .with_default(config.log_level.min(LevelFilter::WARN))
        // It repeats each parameter of the database URL that it does not know, such as `sslpassword`.
        .with_target("sqlx_postgres::options", LevelFilter::OFF)
        .with_target(env!("CARGO_CRATE_NAME"), config.log_level);
    // A line that a closed terminal or a full disk refuses is dropped, and must not stop the last save.
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .log_internal_errors(false)
        .with_target(false);
    let lines = match config.log_format {
        LogFormat::Text => lines.with_ansi(std::io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry().with(lines.with_filter(levels)).init();
}
