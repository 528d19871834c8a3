//! The command line. The doc comments on the fields and variants are the text of `--help`.

use std::{env, net::SocketAddr, path::PathBuf};

use clap::{
    Args, CommandFactory, FromArgMatches, Parser, Subcommand,
    builder::{PathBufValueParser, TypedValueParser},
    error::ErrorKind,
};

use super::logging::LogArgs;
use crate::{
    config::{Config, ConfigError, StorageArgs},
    flag_values,
};

/// A variable without the `SEEDCADE_` prefix counts as a misspelt setting if at most this many letters are
/// wrong.
const MAX_TYPOS: usize = 2;

/// Hosts the arcade: its rooms, its leaderboard and its browser client.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<CliCommand>,
    #[command(flatten)]
    pub(super) listen: ListenArgs,
    #[command(flatten)]
    pub(super) config: Config,
    #[command(flatten, next_help_heading = "Logging")]
    pub(super) log: LogArgs,
}

#[derive(Subcommand)]
pub(super) enum CliCommand {
    /// Plays a replay file again and prints its standings as JSON
    Verify {
        /// A file from /api/v1/matches/ID/replay
        file: PathBuf,
        /// Also checks the seed against this hash, which the lobby announced when the match started
        #[arg(long, value_name = "HASH")]
        seed_hash: Option<seedcade_shared::SeedHash>,
    },
    /// Writes the SQLite database to one file. The server may be running
    Backup {
        /// An earlier backup of this name is replaced once the new one is complete
        #[arg(value_parser = PathBufValueParser::new().try_map(flag_values::path))]
        file: PathBuf,
        #[command(flatten)]
        storage: StorageArgs,
    },
    /// Copies a stopped server's SQLite database into an empty PostgreSQL one
    CopyToPostgres(StorageArgs),
    /// Exits with 0 if the server on this machine is ready. A container's health check runs this
    Health(ListenArgs),
}

#[derive(Args)]
pub(super) struct ListenArgs {
    /// The address and port to listen on
    #[arg(long, env = "SEEDCADE_BIND", default_value = "0.0.0.0:8080",
          value_parser = flag_values::socket_address)]
    pub(super) bind: SocketAddr,
}

impl Cli {
    /// Reads this process's arguments and variables. For `--help` or `--version`, it answers and ends the
    /// process.
    pub(super) fn read() -> Result<Self, ConfigError> {
        let command = without_empty_variables(Self::command()).mut_subcommands(without_empty_variables);
        let matches = command.try_get_matches().map_err(|error| match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => error.exit(),
            _ => ConfigError::from_clap(error),
        })?;
        let mut cli = Self::from_arg_matches(&matches).map_err(ConfigError::from_clap)?;
        if cli.command.is_none() {
            cli.config.check()?;
        }
        match &mut cli.command {
            Some(CliCommand::CopyToPostgres(storage) | CliCommand::Backup { storage, .. }) => {
                storage.fall_back_to_database_url_variable();
            }
            _ => cli.config.storage.fall_back_to_database_url_variable(),
        }
        Ok(cli)
    }
}

/// Makes an empty variable count as unset, as it does in a compose file.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    command.mut_args(|arg| match arg.get_env().and_then(env::var_os) {
        Some(value) if flag_values::unquote(&value.to_string_lossy()).is_empty() => arg.env(None),
        _ => arg,
    })
}

/// Finds the variables that look like misspelt settings. Returns each with the name of the nearest real
/// setting.
pub(super) fn unknown_variables() -> Vec<(String, String)> {
    let command = Cli::command();
    let settings: Vec<_> = command.get_arguments().filter_map(|arg| arg.get_env()?.to_str()).collect();
    let set = env::vars_os().filter(|(_, value)| !value.is_empty());
    let unknown = |name: String| {
        let capitals = name.trim().to_uppercase();
        let typos = |setting: &str| strsim::damerau_levenshtein(setting, &capitals);
        let nearest = *settings.iter().min_by_key(|setting| typos(setting))?;
        // Windows finds a variable in any letter case.
        let is_setting = nearest == name || (cfg!(windows) && nearest.eq_ignore_ascii_case(&name));
        let is_meant = capitals.starts_with("SEEDCADE_") || typos(nearest) <= MAX_TYPOS;
        (is_meant && !is_setting).then(|| (name, nearest.to_owned()))
    };
    set.filter_map(|(name, _)| unknown(name.into_string().ok()?)).collect()
}
