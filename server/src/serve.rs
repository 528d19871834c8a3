//! Starting and stopping.

use std::{
    io::{self, IsTerminal, Write},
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
    config::{Config, LogFormat},
    folder::{Folder, FolderError},
    http,
    journal::Journal,
    limits::Gate,
    listen, metrics,
    players::Players,
    results::Results,
    rooms::Rooms,
    signals,
    store::{OpenError, Store, UrlError},
    upkeep::{self, Loss},
    values::Switch,
};

const SLOW_START: Duration = Duration::from_secs(8);
/// How long rooms get to stop, and players to be told.
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub(crate) enum ServeError {
    #[error("cannot listen on {0}: {1}. Choose another address or port with {2}.")]
    Bind(SocketAddr, io::Error, &'static str),
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(transparent)]
    Url(#[from] UrlError),
    #[error("cannot open {0}: {1}")]
    Store(String, OpenError),
    #[error(transparent)]
    Loss(#[from] Loss),
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

/// HTTP and the database share this thread. Rooms have threads of their own.
pub(crate) fn run(config: Config) -> Result<(), ServeError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(serve(config));
    // A look-up of the database's name may be stuck on a thread, and must not hold up the exit.
    runtime.shutdown_background();
    outcome
}

async fn serve(config: Config) -> Result<(), ServeError> {
    let stop = signals::stop()?;
    let listener = bind(config.listening.bind, "--bind")?;
    let metrics_listener = match config.metrics_bind {
        Some(address) => Some(bind(address, "--metrics-bind")?),
        None => None,
    };
    let app = assemble(&config, listener.local_addr()?)?;
    let router = http::router(app.clone(), config.admin_token());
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
    // The listeners are kept until the exit. Without them, Windows would end the process before it has saved.
    let _signals = tokio::select! {
        Err(error) = upkeep::run(&app) => return Err(ServeError::Store(app.store.to_string(), error)),
        Err(error) = announcing => return Err(error.into()),
        never = listen::accept(listener, router, &app.gate) => match never {},
        signals = stop => signals,
    };
    tracing::info!("stopping");
    let stopped = time::timeout(PATIENCE_AT_EXIT, app.rooms.stop()).await.or(Err(Loss::TooSlow("a room")));
    app.sockets.close();
    let (saved, _) = tokio::join!(upkeep::finish(&app), time::timeout(PATIENCE_AT_EXIT, app.sockets.wait()));
    Ok(saved.and(stopped)?)
}

fn bind(address: SocketAddr, flag: &'static str) -> Result<TcpListener, ServeError> {
    listen::bind(address).map_err(|error| ServeError::Bind(address, error, flag))
}

fn assemble(config: &Config, bound: SocketAddr) -> Result<App, ServeError> {
    let postgres = config.storage.database_url().map(|url| Store::postgres(&url)).transpose()?;
    let folder = Folder::open(&config.storage.data_dir())?;
    let store = postgres.unwrap_or_else(|| Store::sqlite(folder.path()));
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
    let banner = match format {
        LogFormat::Json => return tracing::info!("Seedcade is at {address}"),
        LogFormat::Text if app.address.is_known() => {
            format!("Seedcade is at {address}\n\n{}", qr_code(&address))
        }
        LogFormat::Text => {
            format!(
                "Seedcade is at {address}. To invite others, open it by this machine's network address.\n\n"
            )
        }
    };
    // Nobody may be reading, and `print!` would panic.
    write!(io::stdout(), "\n{banner}").ok();
}

fn qr_code(address: &str) -> String {
    let Ok(code) = QrCode::with_error_correction_level(address, EcLevel::L) else { return String::new() };
    // The blocks are the light parts, so a terminal is told to draw them white on black.
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let (colour, reset) = if io::stdout().is_terminal() { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
    picture.lines().map(|line| format!("{colour}{line}{reset}\n")).collect()
}
