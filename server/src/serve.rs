//! Starting, listening and stopping.

use std::{
    io::{self, IsTerminal},
    net::SocketAddr,
    sync::Arc,
    time::Duration,
};

use axum::Router;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use tokio::net::TcpListener;

use crate::{
    address::Address,
    app::Shared,
    config::{Config, Switch},
    http,
    players::Players,
    results::Results,
    rooms::Rooms,
    store::{OpenError, Store},
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error("cannot listen on {0}: {1}. Choose another address or port with --bind.")]
    Bind(SocketAddr, io::Error),
    #[error(transparent)]
    Store(#[from] OpenError),
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

/// HTTP and the database share this thread. Rooms have threads of their own.
#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(config: Config) -> Result<(), StartError> {
    let listener =
        TcpListener::bind(config.bind).await.map_err(|error| StartError::Bind(config.bind, error))?;
    let store = match config.database_url() {
        Some(url) => Store::postgres(&url).await?,
        None => Store::sqlite(&config.data_dir()).await?,
    };
    let results = Results::new(store.clone());
    let app = Arc::new(Shared {
        players: Players::new(store.clone()),
        rooms: Arc::new(Rooms::start(results.clone())?),
        address: Address { public_url: config.public_url, bound: listener.local_addr()? },
        limits_rates: config.rate_limits == Switch::On,
        store,
    });

    let stop = stop_signal()?;
    tracing::info!("listening on {}", app.address.bound);
    if !http::HAS_CLIENT {
        tracing::warn!(
            "this build has no browser client: run `rustup target add wasm32-unknown-unknown` \
             and install the server again with --force"
        );
    }
    print_banner(&app.address.advertised());
    tokio::select! {
        () = accept(listener, http::router(app)) => {}
        _ = stop => tracing::info!("stopping"),
    }
    results.finish().await;
    Ok(())
}

/// In place of `axum::serve`, whose upgraded sockets cannot be moved to a room's thread.
async fn accept(listener: TcpListener, router: Router) {
    loop {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                // Usually out of file handles, which spinning would not mend.
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        // Inputs are a few bytes each and must not wait for company.
        stream.set_nodelay(true).ok();
        let connection = hyper::server::conn::http1::Builder::new()
            .timer(TokioTimer::new())
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()))
            .with_upgrades();
        tokio::spawn(connection);
    }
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

fn print_banner(address: &str) {
    println!("\nSeedcade is at {address}\n");
    let Ok(code) = QrCode::with_error_correction_level(address, EcLevel::L) else { return };
    // The blocks are the light parts, so a terminal is told to draw them white on black.
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let (colour, reset) = if io::stdout().is_terminal() { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
    picture.lines().for_each(|line| println!("{colour}{line}{reset}"));
}
