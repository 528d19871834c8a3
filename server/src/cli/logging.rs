//! The log, which goes to standard error.

use std::io::{self, IsTerminal};

use clap::{Args, ValueEnum};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, prelude::*};

use crate::flag_values;

#[derive(Args)]
pub(super) struct LogArgs {
    /// How the log is written to standard error: text or json
    #[arg(long, env = "SEEDCADE_LOG_FORMAT", default_value = "text", value_parser = log_format)]
    pub(super) log_format: LogFormat,

    /// How much is logged: error, warn, info or debug
    #[arg(long, env = "SEEDCADE_LOG_LEVEL", default_value = "info", value_parser = log_level)]
    log_level: LevelFilter,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum LogFormat {
    Text,
    Json,
}

pub(super) fn start(args: &LogArgs) {
    // Libraries may only log warnings and errors. At lower levels they print whole frames, which can hold
    // tokens.
    let levels = Targets::new()
        .with_default(args.log_level.min(LevelFilter::WARN))
        // This module logs each parameter of the database URL that it does not know, such as `sslpassword`.
        .with_target("sqlx_postgres::options", LevelFilter::OFF)
        .with_target(env!("CARGO_CRATE_NAME"), args.log_level);
    // A closed terminal or a full disk may refuse a line. It is dropped, so that the server can still save
    // and stop.
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .log_internal_errors(false)
        .with_target(false);
    let lines = match args.log_format {
        LogFormat::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).with_span_list(false).boxed(),
    };
    tracing_subscriber::registry().with(lines.with_filter(levels)).init();
}

fn log_format(typed: &str) -> Result<LogFormat, &'static str> {
    LogFormat::from_str(flag_values::unquote(typed), true).or(Err("it must be one of: text, json"))
}

fn log_level(typed: &str) -> Result<LevelFilter, &'static str> {
    let level = flag_values::unquote(typed).to_lowercase().replace("warning", "warn");
    level.parse().or(Err("it must be one of: error, warn, info, debug"))
}
