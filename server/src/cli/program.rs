//! From the command line to an exit code.

use std::{
    error::Error,
    io::{self, Write},
    net::SocketAddr,
    process::ExitCode,
};

use seedcade_shared::Arcade;

use super::{
    args::{self, Cli, CliCommand},
    commands,
    logging::{self, LogFormat},
    signals,
};
use crate::{
    banner::BannerStyle,
    config::Config,
    http::{self, BrowserClient},
    server,
};

/// Does all that the program `seedcade-server` does. It reads this process's arguments and variables, and
/// then either runs a subcommand, or sets up the log and serves until a signal asks it to stop.
pub fn run_command_line() -> ExitCode {
    exit_code(dispatch())
}

/// Like [`run_command_line`], for an arcade of your own. It has the same flags, variables and subcommands.
///
/// ```no_run
/// # mod my_rules { pub fn arcade() -> seedcade_shared::Arcade { seedcade_shared::games::seedcade() } }
/// fn main() -> std::process::ExitCode {
///     seedcade_server::run_arcade(my_rules::arcade(), seedcade_server::browser_client!())
/// }
/// ```
///
/// If [`Arcade::check`] fails, it prints why and does nothing else.
pub fn run_arcade(arcade: Arcade, client: BrowserClient) -> ExitCode {
    exit_code(server::install(arcade, client).map_err(Box::from).and_then(|()| dispatch()))
}

fn exit_code(outcome: Result<(), Box<dyn Error>>) -> ExitCode {
    match outcome {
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
