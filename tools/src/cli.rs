//! The benchmarks' command line.

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;

use crate::{
    arena::{self, Load, PartyLoad, capacity, overload},
    balance,
    boards::{Boards, Moderation},
    cluster::ClusterBench,
    dungeon,
    endurance::{Chaos, Soak},
    error, flight, links, sizes, stance_cards, whirligig_bots,
};

/// Seedcade's benchmarks. Each prints what it measured, and fails if a target is missed.
#[derive(Parser)]
enum Benchmark {
    /// Plays Five Point Five between bots, to see that it is fair and well paced
    Balance {
        /// Matches of each kind. The targets are meant for the default: fewer are noisier
        #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
        matches: u32,
        /// Runs only these parts, which is quicker while tuning
        #[arg(long, value_delimiter = ',')]
        only: Vec<balance::Part>,
    },
    /// Plays Stance between bots, with each card in turn forced into one deck
    Cards {
        /// Matches for each card
        #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
        matches: u32,
    },
    /// Plays Sector 7G and Hoshi with bots, to see that they are well paced and that no choice is best by far
    Flight {
        /// Runs for each figure. The targets are meant for the default: fewer are noisier
        #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..))]
        runs: u32,
        /// Plays only this game
        #[arg(long, value_parser = ["sector-7g", "hoshi"])]
        only: Option<String>,
    },
    /// Searches each floor of Dungeon for a way through, and plays runs with its bots
    Dungeon {
        /// Seeds to search. Each bot plays a fifth as many runs
        #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
        seeds: u32,
    },
    /// Plays Whirligig between bots, to see that their levels differ and that no seat is favoured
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
    /// Adds rooms until one core sends late, and compares that with the release
    Capacity,
    /// Compares the rooms that all cores hold with those that one does
    Cores,
    /// Offers three times what the machine holds, beside a few honest rooms
    Overload,
    /// Has a hundred JSON programs watch one room
    Spectators,
    /// Repeats the arena beside clients that misbehave
    Siege(Load),
    /// Compares a party of 32 with the same tables as separate rooms
    Party(PartyLoad),
    /// Plays matches while the server is killed and its database restarted
    Chaos(Chaos),
    /// Plays on three nodes while they are killed, frozen and cut off, and measures what a cluster costs
    Cluster(ClusterBench),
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
    /// Times reads, results and events on both databases, at up to a million players or matches
    Boards(Boards),
    /// Times other writes while the admin unbans and voids a player of 50,000 matches
    Moderation(Moderation),
    /// Measures a replay and the browser's download
    Sizes,
}

pub(crate) fn main() -> ExitCode {
    match run(Benchmark::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Benchmark) -> error::Result<()> {
    match command {
        Benchmark::Balance { matches, only } => Ok(balance::run(matches, &only)?),
        Benchmark::Cards { matches } => Ok(stance_cards::run(matches)?),
        Benchmark::Flight { runs, only } => flight::run(runs, only.as_deref()),
        Benchmark::Dungeon { seeds } => dungeon::run(seeds),
        Benchmark::Gunners => whirligig_bots::run(),
        Benchmark::Geniuses(load) => arena::beside_whirligig(load),
        Benchmark::Arena { load, runs, peer } => {
            arena::run(load, runs.unwrap_or(if peer.is_some() { 3 } else { 1 }), peer.as_deref())
        }
        Benchmark::Scale(load) => arena::scale(load),
        Benchmark::Capacity => capacity::against_release(),
        Benchmark::Cores => capacity::across_cores(),
        Benchmark::Overload => overload::overload(),
        Benchmark::Spectators => overload::spectators(),
        Benchmark::Links { from, seeds } => Ok(links::run(from.into()..u64::from(from) + u64::from(seeds))?),
        Benchmark::Siege(load) => arena::beside_bad_clients(load),
        Benchmark::Party(load) => load.run(),
        Benchmark::Chaos(chaos) => chaos.run(),
        Benchmark::Cluster(cluster) => cluster.run(),
        Benchmark::Soak(soak) => soak.run(),
        Benchmark::Boards(boards) => boards.run(),
        Benchmark::Moderation(moderation) => moderation.run(),
        Benchmark::Sizes => Ok(sizes::run()?),
    }
}
