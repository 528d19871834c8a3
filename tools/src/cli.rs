//! The benchmarks' command line.

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;

use crate::{
    arena::{self, Load},
    balance, boards,
    endurance::{Chaos, Soak},
    error, links, sizes, stance_cards, whirligig_bots,
};

/// Seedcade's benchmarks. Each prints what it measured, and fails if a target is missed.
#[derive(Parser)]
enum Command {
    /// Plays Five Point Five between bots, to see that it is fair and well paced
    Balance {
        /// Matches of each kind. The targets are meant for the default: fewer are noisier
        #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
        matches: u32,
    },
    /// Plays Stance between bots, with each card in turn forced into one deck
    Cards {
        /// Matches for each card
        #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
        matches: u32,
    },
    /// Plays Whirligig between each level of bot and the one below
    Gunners,
    /// Runs one room of the arena beside twenty rooms of Whirligig's genius bots
    Geniuses(Load),
    /// Measures the bytes, CPU and memory of live matches on the real server
    Arena {
        #[command(flatten)]
        load: Load,
        /// Take the median of this many runs [default: 1, or 3 with a peer]
        #[arg(long, value_parser = clap::value_parser!(u32).range(1..=9))]
        runs: Option<u32>,
        /// A folder whose `run` script measures the same arena on another server
        #[arg(long)]
        peer: Option<PathBuf>,
    },
    /// Repeats the arena with 40 and 400 rooms, ten times the rocks, and hard bots
    Scale(Load),
    /// Adds --rooms rooms at a time until one core sends late
    Capacity(Load),
    /// Repeats the arena beside clients that misbehave
    Siege(Load),
    /// Plays matches while the server is killed and its database restarted
    Chaos(Chaos),
    /// Has players come and go for a long time
    Soak(Soak),
    /// Plays over simulated bad links
    Links {
        /// The first seed of the matches in which anything can go wrong
        #[arg(long, default_value_t = 0)]
        from: u32,
        /// How many such matches
        #[arg(long, default_value_t = 1000)]
        seeds: u32,
    },
    /// Times every read route and page on both databases, at up to a million players or matches
    Boards,
    /// Measures a replay and the browser's download
    Sizes,
}

pub(crate) fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> error::Result<()> {
    match command {
        Command::Balance { matches } => Ok(balance::run(matches)?),
        Command::Cards { matches } => Ok(stance_cards::run(matches)?),
        Command::Gunners => whirligig_bots::run(),
        Command::Geniuses(load) => arena::beside_whirligig(load),
        Command::Arena { load, runs, peer } => {
            arena::run(load, runs.unwrap_or(if peer.is_some() { 3 } else { 1 }), peer.as_deref())
        }
        Command::Scale(load) => arena::scale(load),
        Command::Capacity(load) => arena::capacity(load),
        Command::Links { from, seeds } => Ok(links::run(from.into()..u64::from(from) + u64::from(seeds))?),
        Command::Siege(load) => arena::beside_bad_clients(load),
        Command::Chaos(chaos) => chaos.run(),
        Command::Soak(soak) => soak.run(),
        Command::Boards => boards::run(),
        Command::Sizes => Ok(sizes::run()?),
    }
}
