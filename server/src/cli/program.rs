//! From the command line to an exit code.

use std::{
    error::Error,
    io::{self, Write},
    net::SocketAddr,
    process::ExitCode,
};

use super::{
    args::{self, Cli, CliCommand},
    commands,
    logging::{self, LogFormat},
    signals,
};
use crate::{banner::BannerStyle, config::Config, http, server};

/// Does all that the program `seedcade-server` does. It reads this process's arguments and variables, and
/// then either runs a subcommand, or sets up the log and serves until a signal asks it to stop.
pub fn run_command_line() -> ExitCode {
    match dispatch() {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            // The terminal may have closed, and `eprintln!` would then panic.
            writeln!(io::stderr(), "error: {why}").ok();
            ExitCode::FAILURE
        }
    }
}

fn dispatch() -> Result<(), Box<dyn Error>> {
    let Cli { command, listen, mut config, log } = Cli::read()?;
    match command {
        Some(CliCommand::Verify { file, seed_hash }) => {
            commands::verify(&file, seed_hash).map_err(|error| format!("{}: {error}", file.display()))?;
        }
        Some(CliCommand::Backup { file, storage }) => commands::back_up(&storage, &file)?,
        Some(CliCommand::CopyToPostgres(storage)) => commands::copy_to_postgres(&storage)?,
        Some(CliCommand::Health(listen)) => commands::health(listen.bind)?,
        None => {
            logging::start(&log);
            for (name, nearest) in args::unknown_variables() {
                tracing::warn!("{name:?} is ignored, since it is no setting. The nearest one is {nearest}");
            }
            if log.log_format == LogFormat::Text {
                config.banner = BannerStyle::Terminal;
            }
            serve(config, listen.bind)?;
        }
    }
    Ok(())
}

/// Serves on this thread, which HTTP and the database share. Rooms have threads of their own.
fn serve(config: Config, address: SocketAddr) -> Result<(), Box<dyn Error>> {
    let cannot_start = |error: io::Error| format!("cannot start: {error}");
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_start)?;
    let outcome = runtime.block_on(async {
        let shutdown = signals::stop().map_err(cannot_start)?;
        Ok(server::run(config, http::bind(address, "--bind")?, shutdown).await?)
    });
    // A DNS look-up of the database's host may be stuck on another thread, and must not hold up the exit.
    runtime.shutdown_background();
    outcome
}
