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
mod players;
mod ranking;
mod results;
mod rooms;
mod secrets;
mod serve;
mod store;
mod upkeep;
mod ws;

use std::{io::IsTerminal, process::ExitCode};

use config::{Cli, Command, Config, LogFormat};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, prelude::*};

fn main() -> ExitCode {
    match Cli::read().and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("error: {why}");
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
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let lines = match config.log_format {
        LogFormat::Text => lines.with_ansi(std::io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry().with(lines.with_filter(levels)).init();
}
