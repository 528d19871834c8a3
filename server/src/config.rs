//! The command line.

use std::{net::SocketAddr, path::PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum};
use url::Url;

/// Hosts Seedcade: its rooms, its leaderboard and its browser client.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) config: Config,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Plays a replay file again and prints its standings as JSON
    Verify {
        /// From /api/v1/matches/ID/replay
        file: PathBuf,
    },
}

#[derive(Args)]
pub(crate) struct Config {
    /// The address and port to listen on
    #[arg(long, env = "SEEDCADE_BIND", default_value = "0.0.0.0:8080")]
    pub(crate) bind: SocketAddr,

    /// Where the SQLite file goes [default: the user's data folder]
    #[arg(long, env = "SEEDCADE_DATA_DIR")]
    data_dir: Option<PathBuf>,

    /// A postgres:// URL, to use in place of SQLite; DATABASE_URL is read too
    #[arg(long, env = "SEEDCADE_DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,

    /// The address that invites carry, if players do not reach the server directly
    #[arg(long, env = "SEEDCADE_PUBLIC_URL", value_parser = parse_public_url)]
    pub(crate) public_url: Option<Url>,

    /// Whether a connection that floods is closed
    #[arg(long, env = "SEEDCADE_RATE_LIMITS", default_value = "on")]
    pub(crate) rate_limits: Switch,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Switch {
    On,
    Off,
}

impl Config {
    /// An empty value counts as none, as it does in a compose file.
    pub(crate) fn database_url(&self) -> Option<String> {
        [self.database_url.clone(), std::env::var("DATABASE_URL").ok()]
            .into_iter()
            .flatten()
            .find(|url| !url.is_empty())
    }

    pub(crate) fn data_dir(&self) -> PathBuf {
        let usual = || directories::BaseDirs::new().map(|dirs| dirs.data_dir().join("seedcade-server"));
        self.data_dir.clone().or_else(usual).unwrap_or_else(|| "seedcade-data".into())
    }
}

fn parse_public_url(text: &str) -> Result<Url, &'static str> {
    let is_plain = |url: &Url| url.query().is_none() && url.fragment().is_none() && url.username().is_empty();
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https") && is_plain(url));
    let mut url = url.ok_or("it must look like https://example.org/arcade/")?;
    if !url.path().ends_with('/') {
        url.set_path(&format!("{}/", url.path()));
    }
    Ok(url)
}
