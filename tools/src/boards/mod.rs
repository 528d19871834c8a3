//! Measures the leaderboards on both databases: how reads slow down as players and matches multiply, and how
//! quickly ranks, results and events come at a million players.

mod duel;
mod fill;
mod filled_server;
mod moderation;
mod profiles;
mod ranks;
mod requests;
mod results;
mod scaling;
mod streams;
mod webhook_receiver;

use std::{thread, time::Instant};

use clap::Args;
use fill::DataSize;
use filled_server::{Database, FilledServer};
pub(crate) use moderation::Moderation;
use webhook_receiver::WebhookReceiver;

use crate::{error::Result, report::Report};

#[derive(Args)]
pub(crate) struct Boards {
    /// Players in the largest database. The targets are meant for the default: fewer are quicker
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(100_000..=2_000_000))]
    players: u32,
    /// Runs on this database alone
    #[arg(long)]
    only: Option<Database>,
}

impl Boards {
    pub(crate) fn run(self) -> Result<()> {
        let mut report = Report::default();
        for database in Database::chosen(self.only) {
            println!("On {database:?}");
            measure(database, self.players, &mut report)?;
        }
        Ok(report.finish()?)
    }
}

fn measure(database: Database, players: u32, report: &mut Report) -> Result<()> {
    let receiver = WebhookReceiver::start()?;
    let mut servers = fill_three_sizes(database, players)?;
    receiver.subscribe(&mut servers[2].server);
    servers.iter_mut().try_for_each(FilledServer::start)?;
    scaling::measure(&servers, report)?;

    let [small, medium, largest] = servers;
    drop((small, medium));
    ranks::measure(&largest, report)?;
    profiles::measure(&largest, report)?;
    duel::add_tokens(&largest)?;
    streams::measure(&largest, report)?;
    results::measure(&largest, database, &receiver, report)?;
    println!("Again, now that those results have moved rows:");
    ranks::measure(&largest, report)?;
    results::measure_backlog(&largest)
}

/// The second size is ten times the first. The third shows which requests depend on the number of players alone.
fn fill_three_sizes(database: Database, most: u32) -> Result<[FilledServer; 3]> {
    let began = Instant::now();
    let fill = |players, matches| FilledServer::new(database, DataSize { players, matches });
    let servers = thread::scope(|scope| -> Result<_> {
        let largest = scope.spawn(|| fill(most, most / 10));
        let (small, medium) = (fill(most / 100, most / 10)?, fill(most / 10, most)?);
        Ok([small, medium, largest.join().map_err(|_| "the fill panicked")??])
    })?;
    println!("Filled in {:.0} s", began.elapsed().as_secs_f64());
    Ok(servers)
}
