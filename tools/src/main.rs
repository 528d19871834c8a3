//! Seedcade's benchmarks and its simulation of bad links. Run them with `scripts/bench`.

mod arena;
mod balance;
mod boards;
mod cli;
mod cluster;
mod dungeon;
mod endurance;
mod error;
mod flight;
mod links;
mod linux;
mod parallel;
mod postgres;
mod process;
mod random_input;
mod report;
mod server;
mod sizes;
mod stance_cards;
mod whirligig_bots;

fn main() -> std::process::ExitCode {
    cli::main()
}
