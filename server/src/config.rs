//! The command line.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
};

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, error::ErrorKind};
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;
use url::Url;

use crate::limits::Limits;

const SHORTEST_ADMIN_TOKEN: usize = 16;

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
        /// Also check the seed against this hash, as the lobby announced it at the start
        #[arg(long, value_name = "HASH")]
        seed_hash: Option<seedcade_shared::SeedHash>,
    },
    /// Copies a stopped server's SQLite database into an empty PostgreSQL one
    CopyToPostgres(Storage),
    /// Exits with 0 if the server on this machine is ready, for a container's health check
    Health(Listening),
}

#[derive(Args)]
pub(crate) struct Listening {
    /// The address and port to listen on
    #[arg(long, env = "SEEDCADE_BIND", default_value = "0.0.0.0:8080")]
    pub(crate) bind: SocketAddr,
}

#[derive(Args)]
pub(crate) struct Storage {
    /// For the SQLite file, and for results that wait for the database [default: the user's data folder]
    #[arg(long, env = "SEEDCADE_DATA_DIR")]
    data_dir: Option<PathBuf>,

    /// A postgres:// URL, to use in place of SQLite; DATABASE_URL is read too
    #[arg(long, env = "SEEDCADE_DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,
}

#[derive(Args)]
pub(crate) struct Config {
    #[command(flatten)]
    pub(crate) listening: Listening,

    #[command(flatten)]
    pub(crate) storage: Storage,

    /// The address that invites and links carry [default: the one that each visitor used]
    #[arg(long, env = "SEEDCADE_PUBLIC_URL", value_parser = parse_public_url)]
    pub(crate) public_url: Option<Url>,

    /// Whether an invite made on localhost carries this machine's network address; a container does not know it
    #[arg(long, env = "SEEDCADE_GUESS_ADDRESS", default_value = "on")]
    pub(crate) guess_address: Switch,

    /// The addresses or ranges, with commas between, whose X-Forwarded headers count
    #[arg(long, env = "SEEDCADE_TRUSTED_PROXY", value_delimiter = ',', value_parser = parse_range)]
    pub(crate) trusted_proxy: Vec<IpNet>,

    /// Where to serve Prometheus metrics, at /metrics [default: nowhere]
    #[arg(long, env = "SEEDCADE_METRICS_BIND")]
    pub(crate) metrics_bind: Option<SocketAddr>,

    /// Turns /api/v1/admin on, for requests that bear this token
    #[arg(long, env = "SEEDCADE_ADMIN_TOKEN", hide_env_values = true)]
    pub(crate) admin_token: Option<String>,

    /// How the log is written to standard error
    #[arg(long, env = "SEEDCADE_LOG_FORMAT", default_value = "text")]
    pub(crate) log_format: LogFormat,

    /// error, warn, info or debug
    #[arg(long, env = "SEEDCADE_LOG_LEVEL", default_value = "info")]
    pub(crate) log_level: LevelFilter,

    #[command(flatten, next_help_heading = "Limits")]
    pub(crate) limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

impl Cli {
    /// A wrong setting is explained in one line. A request for help is answered, and ends the process.
    pub(crate) fn read() -> Result<Self, String> {
        let command = without_empty_variables(Self::command()).mut_subcommands(without_empty_variables);
        let matches = command.try_get_matches().map_err(|error| match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => error.exit(),
            _ => in_one_line(&error),
        })?;
        let cli = Self::from_arg_matches(&matches).map_err(|error| in_one_line(&error))?;
        // Not left to clap, which would repeat the value.
        let is_fit = |token: &String| {
            token.len() >= SHORTEST_ADMIN_TOKEN && token.bytes().all(|byte| byte.is_ascii_graphic())
        };
        if !cli.config.admin_token.iter().all(is_fit) {
            return Err(format!(
                "--admin-token needs {SHORTEST_ADMIN_TOKEN} or more ASCII characters and no space. \
                 Make one with `openssl rand -hex 24`."
            ));
        }
        Ok(cli)
    }
}

/// An empty variable counts as unset, as it does in a compose file.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    command.mut_args(|arg| match arg.get_env().and_then(std::env::var_os) {
        Some(value) if value.is_empty() => arg.env(None),
        _ => arg,
    })
}

fn in_one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    // A URL in the wrong place must not bring its password into a log.
    let words = cause
        .flat_map(str::split_whitespace)
        .skip(1)
        .map(|word| if word.contains('@') { "'…'" } else { word });
    format!("{}. See --help.", words.collect::<Vec<_>>().join(" ").trim_end_matches('.'))
}

impl Storage {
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

fn parse_range(text: &str) -> Result<IpNet, &'static str> {
    let one = text.trim().parse::<IpAddr>().map(IpNet::from);
    one.or_else(|_| text.trim().parse()).map_err(|_| "it must look like 127.0.0.1 or 10.0.0.0/8")
}
