//! The Seedcade server: a thin shell that gives each room a task, sockets and a database.

mod address;
mod app;
mod config;
mod entropy;
mod http;
mod names;
mod players;
mod ranking;
mod results;
mod rooms;
mod secrets;
mod serve;
mod store;
mod verify;
mod ws;

use std::{io::IsTerminal, process::ExitCode};

use clap::Parser;
use config::{Cli, Command};

fn main() -> ExitCode {
    let cli = Cli::parse();
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false)
        .init();
    let outcome = match cli.command {
        Some(Command::Verify { file }) => {
            verify::run(&file).map_err(|error| format!("{}: {error}", file.display()))
        }
        None => serve::run(cli.config).map_err(|error| error.to_string()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("error: {why}");
            ExitCode::FAILURE
        }
    }
}
