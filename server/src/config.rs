//! The server's settings. Each field is a command-line flag and a `SEEDCADE_*` variable, and its doc comment
//! is the text of `--help`.

use std::{env, ffi::OsString, net::SocketAddr, path::PathBuf};

use clap::{
    Args, FromArgMatches,
    builder::{PathBufValueParser, TypedValueParser},
};
use ipnet::IpNet;
use jiff::tz::TimeZone;
use url::Url;

use crate::{
    access::Access,
    banner::BannerStyle,
    cluster::ClusterArgs,
    flag_values::{self, OnOff},
    limits::Limits,
    names::NameFilter,
    pruning::Pruning,
    webhooks::WebhookArgs,
};

/// The settings of one server, for [`run`](crate::run).
#[derive(Args)]
pub struct Config {
    #[command(flatten)]
    pub(crate) storage: StorageArgs,

    /// The URL that invites and links start with [default: the one that each request used]
    #[arg(long, env = "SEEDCADE_PUBLIC_URL", value_parser = flag_values::public_url)]
    pub(crate) public_url: Option<Url>,

    /// Whether an invite that is made on localhost uses this machine's network address. Turn it off in a
    /// container
    #[arg(long, env = "SEEDCADE_GUESS_ADDRESS", default_value = "on", value_name = "on|off",
          value_parser = flag_values::switch)]
    pub(crate) guess_address: OnOff,

    /// Where days, weeks, months and daily levels turn over, such as Europe/Lisbon
    #[arg(long, env = "SEEDCADE_TIME_ZONE", default_value = "UTC", value_parser = flag_values::time_zone)]
    pub(crate) time_zone: TimeZone,

    /// The addresses or ranges of your proxies, separated by commas. Only their X-Forwarded headers are
    /// believed
    #[arg(long, env = "SEEDCADE_TRUSTED_PROXY", value_delimiter = ',',
          value_parser = flag_values::address_range)]
    pub(crate) trusted_proxy: Vec<IpNet>,

    /// The address and port on which to serve Prometheus metrics, at /metrics [default: no metrics]
    #[arg(long, env = "SEEDCADE_METRICS_BIND", value_parser = flag_values::socket_address)]
    pub(crate) metrics_bind: Option<SocketAddr>,

    #[command(flatten, next_help_heading = "Members and moderation")]
    pub(crate) access: Access,

    #[command(flatten)]
    pub(crate) name_filter: NameFilter,

    #[command(flatten, next_help_heading = "Pruning")]
    pub(crate) pruning: Pruning,

    #[command(flatten, next_help_heading = "Cluster")]
    pub(crate) cluster: ClusterArgs,

    #[command(flatten, next_help_heading = "Webhook")]
    pub(crate) webhook: WebhookArgs,

    #[command(flatten, next_help_heading = "Limits")]
    pub(crate) limits: Limits,

    #[arg(skip)]
    pub(crate) banner: BannerStyle,
}

impl Config {
    /// Reads settings from flags, which `seedcade-server --help` lists. Environment variables are ignored.
    ///
    /// `--bind` and the logging flags are not among them, since the caller of [`run`](crate::run) brings its
    /// own listener and its own `tracing` subscriber.
    ///
    /// ```
    /// use seedcade_server::Config;
    ///
    /// assert!(Config::from_flags(["--max-rooms", "100"]).is_ok());
    /// assert!(Config::from_flags(["--max-rooms", "many"]).is_err());
    /// ```
    pub fn from_flags(
        flags: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    ) -> Result<Self, ConfigError> {
        let command = Self::augment_args(clap::Command::new("seedcade-server").no_binary_name(true));
        let matches = command
            .mut_args(|arg| arg.env(None))
            .try_get_matches_from(flags)
            .map_err(ConfigError::from_clap)?;
        let config = Self::from_arg_matches(&matches).map_err(ConfigError::from_clap)?;
        config.check()?;
        Ok(config)
    }

    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        self.access.check().map_err(ConfigError)
    }
}

#[derive(Args)]
pub(crate) struct StorageArgs {
    /// The folder for the SQLite file, and for results that wait for the database [default: the user's data
    /// folder]
    #[arg(long, env = "SEEDCADE_DATA_DIR",
          value_parser = PathBufValueParser::new().try_map(flag_values::path))]
    data_dir: Option<PathBuf>,

    /// The postgres:// URL of a database to use in place of SQLite. The variable DATABASE_URL works too
    #[arg(long, env = "SEEDCADE_DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,
}

impl StorageArgs {
    pub(crate) fn database_url(&self) -> Option<String> {
        self.database_url.as_deref().map(flag_values::unquote).filter(|url| !url.is_empty()).map(String::from)
    }

    /// Uses `DATABASE_URL`, which many hosting services set, if no other URL was given.
    pub(crate) fn fall_back_to_database_url_variable(&mut self) {
        self.database_url = self.database_url().or_else(|| env::var("DATABASE_URL").ok());
    }

    pub(crate) fn data_dir(&self) -> PathBuf {
        let id = seedcade_shared::games::installed().id();
        let usual = || directories::BaseDirs::new().map(|dirs| dirs.data_dir().join(format!("{id}-server")));
        self.data_dir.clone().or_else(usual).unwrap_or_else(|| format!("{id}-data").into())
    }
}

/// A setting that cannot be used. It displays as one line, and never holds a password or a token.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(String);

impl ConfigError {
    pub(crate) fn from_clap(error: clap::Error) -> Self {
        let text = error.to_string();
        let cause =
            text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        // A URL or a secret that was given to the wrong flag must not get into a log. Clap quotes what was typed.
        let may_be_secret = |word: &str| {
            word.contains('@')
                || word.starts_with("'whsec_")
                || (word.starts_with('\'') && word.contains("://"))
        };
        let words = cause
            .flat_map(str::split_whitespace)
            .skip(1)
            .map(|word| if may_be_secret(word) { "'…'" } else { word });
        Self(format!("{}. See --help.", words.collect::<Vec<_>>().join(" ").trim_end_matches('.')))
    }
}
