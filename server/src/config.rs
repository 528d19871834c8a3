//! The command line.

use std::{env, net::SocketAddr, path::PathBuf};

use clap::{
    Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum,
    builder::{PathBufValueParser, TypedValueParser},
    error::ErrorKind,
};
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;
use url::Url;

use crate::{
    limits::Limits,
    values::{self, Switch},
};

const SHORTEST_ADMIN_TOKEN: usize = 16;
/// A variable without the `SEEDCADE_` prefix counts as a misspelt setting if at most this many letters are wrong.
const MOST_TYPING_SLIPS: usize = 2;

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
    #[arg(long, env = "SEEDCADE_BIND", default_value = "0.0.0.0:8080", value_parser = values::socket_address)]
    pub(crate) bind: SocketAddr,
}

#[derive(Args)]
pub(crate) struct Storage {
    /// For the SQLite file, and for results that wait for the database [default: the user's data folder]
    #[arg(long, env = "SEEDCADE_DATA_DIR", value_parser = PathBufValueParser::new().try_map(values::folder))]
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
    #[arg(long, env = "SEEDCADE_PUBLIC_URL", value_parser = values::public_url)]
    pub(crate) public_url: Option<Url>,

    /// Whether an invite made on localhost carries this machine's network address; a container does not know it
    #[arg(long, env = "SEEDCADE_GUESS_ADDRESS", default_value = "on", value_name = "on|off", value_parser = values::switch)]
    pub(crate) guess_address: Switch,

    /// The addresses or ranges, with commas between, whose X-Forwarded headers count
    #[arg(long, env = "SEEDCADE_TRUSTED_PROXY", value_delimiter = ',', value_parser = values::address_range)]
    pub(crate) trusted_proxy: Vec<IpNet>,

    /// Where to serve Prometheus metrics, at /metrics [default: nowhere]
    #[arg(long, env = "SEEDCADE_METRICS_BIND", value_parser = values::socket_address)]
    pub(crate) metrics_bind: Option<SocketAddr>,

    /// Turns /api/v1/admin on, for requests that bear this token
    #[arg(long, env = "SEEDCADE_ADMIN_TOKEN", hide_env_values = true)]
    admin_token: Option<String>,

    /// How the log is written to standard error: text or json
    #[arg(long, env = "SEEDCADE_LOG_FORMAT", default_value = "text", value_parser = log_format)]
    pub(crate) log_format: LogFormat,

    /// error, warn, info or debug
    #[arg(long, env = "SEEDCADE_LOG_LEVEL", default_value = "info", value_parser = log_level)]
    pub(crate) log_level: LevelFilter,

    #[command(flatten, next_help_heading = "Limits")]
    pub(crate) limits: Limits,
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
        let is_fit = |token: &str| {
            token.len() >= SHORTEST_ADMIN_TOKEN && token.bytes().all(|byte| byte.is_ascii_graphic())
        };
        if !cli.config.admin_token().is_none_or(is_fit) {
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
    command.mut_args(|arg| match arg.get_env().and_then(env::var_os) {
        Some(value) if values::unquote(&value.to_string_lossy()).is_empty() => arg.env(None),
        _ => arg,
    })
}

/// The variables that look meant for this server and are none of its settings, each with the nearest that is.
pub(crate) fn unknown_variables() -> Vec<(String, String)> {
    let command = Cli::command();
    let settings: Vec<_> = command.get_arguments().filter_map(|arg| arg.get_env()?.to_str()).collect();
    let set = env::vars_os().filter(|(_, value)| !value.is_empty());
    let unknown = |name: String| {
        let capitals = name.trim().to_uppercase();
        let slips = |setting: &str| strsim::damerau_levenshtein(setting, &capitals);
        let nearest = *settings.iter().min_by_key(|setting| slips(setting))?;
        // Windows finds a variable in any letter case.
        let is_setting = nearest == name || (cfg!(windows) && nearest.eq_ignore_ascii_case(&name));
        let is_meant = capitals.starts_with("SEEDCADE_") || slips(nearest) <= MOST_TYPING_SLIPS;
        (is_meant && !is_setting).then(|| (name, nearest.to_owned()))
    };
    set.filter_map(|(name, _)| unknown(name.into_string().ok()?)).collect()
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

impl Config {
    pub(crate) fn admin_token(&self) -> Option<&str> {
        self.admin_token.as_deref().map(values::unquote)
    }
}

impl Storage {
    pub(crate) fn database_url(&self) -> Option<String> {
        [self.database_url.clone(), env::var("DATABASE_URL").ok()]
            .into_iter()
            .flatten()
            .map(|url| values::unquote(&url).to_owned())
            .find(|url| !url.is_empty())
    }

    pub(crate) fn data_dir(&self) -> PathBuf {
        let usual = || directories::BaseDirs::new().map(|dirs| dirs.data_dir().join("seedcade-server"));
        self.data_dir.clone().or_else(usual).unwrap_or_else(|| "seedcade-data".into())
    }
}

fn log_format(typed: &str) -> Result<LogFormat, &'static str> {
    LogFormat::from_str(values::unquote(typed), true).or(Err("it must be one of: text, json"))
}

fn log_level(typed: &str) -> Result<LevelFilter, &'static str> {
    let level = values::unquote(typed).to_lowercase().replace("warning", "warn");
    level.parse().or(Err("it must be one of: error, warn, info, debug"))
}
