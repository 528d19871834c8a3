//! Starting and stopping.

use std::{
    io::{self, IsTerminal},
    net::SocketAddr,
    sync::Arc,
    time::Duration,
};

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use tokio::{net::TcpListener, sync::watch, time};
use tokio_util::task::TaskTracker;

use crate::{
    address::Address,
    app::{App, Phase, Shared},
    config::{Config, LogFormat, Switch},
    folder::{Folder, FolderError},
    http,
    journal::Journal,
    limits::Gate,
    listen, metrics,
    players::Players,
    results::Results,
    rooms::Rooms,
    store::{OpenError, Store},
    upkeep,
};

const SLOW_START: Duration = Duration::from_secs(8);
/// How long rooms get to stop, and players to be told.
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error("cannot listen on {0}: {1}. Choose another address or port with {2}.")]
    Bind(SocketAddr, io::Error, &'static str),
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(transparent)]
    Store(#[from] OpenError),
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

/// HTTP and the database share this thread. Rooms have threads of their own.
pub(crate) fn run(config: Config) -> Result<(), StartError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(serve(config));
    // A look-up of the database's name may be stuck on a thread, and must not hold up the exit.
    runtime.shutdown_background();
    outcome
}

async fn serve(config: Config) -> Result<(), StartError> {
    let stop = stop_signal()?;
    let listener = bind(config.listening.bind, "--bind")?;
    let metrics_listener = match config.metrics_bind {
        Some(address) => Some(bind(address, "--metrics-bind")?),
        None => None,
    };
    let app = assemble(&config, listener.local_addr()?)?;
    let router = http::router(app.clone(), config.admin_token.as_deref());
    let announcing = async {
        // A start that cannot work says one line and no more, so nothing is announced before the first try.
        if app.settled_phase(SLOW_START).await == Phase::Starting {
            tracing::warn!("the database is slow to open: it is migrating, locked or hung");
        }
        if let Some(listener) = metrics_listener {
            tracing::info!("metrics are at http://{}/metrics", listener.local_addr()?);
            tokio::spawn(axum::serve(listener, metrics::router(app.clone())).into_future());
        }
        announce(&app, config.log_format);
        io::Result::Ok(())
    };
    tokio::select! {
        Err(error) = upkeep::run(&app) => return Err(error.into()),
        Err(error) = announcing => return Err(error.into()),
        never = listen::accept(listener, router, &app.gate) => match never {},
        _ = stop => tracing::info!("stopping"),
    }
    time::timeout(PATIENCE_AT_EXIT, app.rooms.stop()).await.ok();
    app.sockets.close();
    _ = tokio::join!(upkeep::finish(&app), time::timeout(PATIENCE_AT_EXIT, app.sockets.wait()));
    Ok(())
}

fn bind(address: SocketAddr, flag: &'static str) -> Result<TcpListener, StartError> {
    listen::bind(address).map_err(|error| StartError::Bind(address, error, flag))
}

fn assemble(config: &Config, bound: SocketAddr) -> Result<App, StartError> {
    let postgres = config.storage.database_url().map(|url| Store::postgres(&url)).transpose()?;
    let folder = Folder::open(&config.storage.data_dir())?;
    let store = postgres.map_or_else(|| Store::sqlite(folder.path()), Ok)?;
    let rooms =
        Rooms::start(config.limits.max_rooms, Results::start(folder.path())?, Journal::open(folder.path()))?;
    Ok(Arc::new(Shared {
        players: Players::new(store.clone()),
        rooms: Arc::new(rooms),
        address: Address {
            public_url: config.public_url.clone(),
            bound,
            guesses: config.guess_address == Switch::On,
        },
        gate: Arc::new(Gate::new(config.limits, config.trusted_proxy.clone())),
        phase: watch::Sender::new(Phase::Starting),
        sockets: TaskTracker::new(),
        store,
        folder,
    }))
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future> {
    Ok(tokio::signal::ctrl_c())
}

fn announce(app: &App, format: LogFormat) {
    tracing::info!("results go to {}", app.store);
    tracing::info!("listening on {}", app.address.bound);
    if !http::HAS_CLIENT {
        tracing::warn!(
            "this build has no browser client: run `rustup target add wasm32-unknown-unknown` \
             and install the server again with --force"
        );
    }
    let address = app.address.advertised();
    match format {
        LogFormat::Json => tracing::info!("Seedcade is at {address}"),
        LogFormat::Text if app.address.is_known() => print_banner(&address),
        LogFormat::Text => println!(
            "\nSeedcade is at {address}. To invite others, open it by this machine's network address.\n"
        ),
    }
}

fn print_banner(address: &str) {
    println!("\nSeedcade is at {address}\n");
    let Ok(code) = QrCode::with_error_correction_level(address, EcLevel::L) else { return };
    // The blocks are the light parts, so a terminal is told to draw them white on black.
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let (colour, reset) = if io::stdout().is_terminal() { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
    picture.lines().for_each(|line| println!("{colour}{line}{reset}"));
}
