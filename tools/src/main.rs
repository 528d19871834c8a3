//! Seedcade's benchmarks. Each prints what it measured, and fails if a target is missed.

mod balance;

use std::process::ExitCode;

use clap::Parser;

/// Seedcade's benchmarks.
#[derive(Parser)]
enum Command {
    /// Plays Five Point Five between bots, to see that it is fair and well paced.
    Balance {
        /// Matches of each kind. The targets are meant for the default: fewer are noisier.
        #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
        matches: u32,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Balance { matches } => balance::run(matches),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}
