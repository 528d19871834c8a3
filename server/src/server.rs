//! Puts one server together, runs it, and stops it.

use std::{io, sync::Arc, time::Duration};

use seedcade_shared::{Arcade, ArcadeError, games};
use tokio::{net::TcpListener, sync::watch, time};
use tokio_util::{
    sync::{CancellationToken, DropGuard},
    task::TaskTracker,
};

use crate::{
    address::PublicAddress,
    app::{AppState, DatabaseStatus, ServerState},
    backlog::BacklogWorker,
    banner::{self, BannerStyle},
    cluster::{ClusterNode, ClusterTasks},
    config::Config,
    data_folder::{DataFolder, DataFolderError},
    database_tasks::{DatabaseTasks, ShutdownError},
    feed::EventFeed,
    http::{self, BindError, BrowserClient},
    limits::ServerLimiter,
    persistence::{CheckpointQueue, ResultQueue},
    players::PlayerRegistry,
    rooms::{RoomRegistry, RoomStorage, RoomThreads},
    routing::RoomRouter,
    store::{ClusterStore, OpenError, Store, UrlError},
    webhooks::Webhook,
};

/// After this long, the server announces itself even though its database is still opening.
const SLOW_START: Duration = Duration::from_secs(8);
/// How long rooms get to stop, and then how long sockets get to close.
const STOP_TIMEOUT: Duration = Duration::from_secs(1);

/// Runs a server on `listener` until `shutdown` completes.
///
/// It then tells the players, and saves all results and rooms within five seconds. The next server that has
/// the same data folder and database resumes those rooms. HTTP and the database run on the caller's runtime,
/// and rooms on threads of their own.
///
/// Dropping the future stops the server without saving, so up to two seconds of play are lost.
///
/// # Errors
///
/// It fails if the data folder or the database can never work as they are set up, or if something could not
/// be saved at the end. A database that is only unreachable is no error: the server waits for it.
///
/// # Examples
///
/// ```no_run
/// use seedcade_server::Config;
/// use tokio::{net::TcpListener, signal};
///
/// #[tokio::main(flavor = "current_thread")]
/// async fn main() -> Result<(), Box<dyn std::error::Error>> {
///     let config = Config::from_flags(["--data-dir", "arcade-data"])?;
///     let listener = TcpListener::bind("127.0.0.1:8080").await?;
///     seedcade_server::run(config, listener, signal::ctrl_c()).await?;
///     Ok(())
/// }
/// ```
pub async fn run(config: Config, listener: TcpListener, shutdown: impl Future) -> Result<(), ServerError> {
    let threads = RoomThreads::start().map_err(|error| ServerError(error.into()))?;
    Server::new(config, listener, threads)
        .map_err(ServerError)?
        .run_until(shutdown)
        .await
        .map_err(ServerError)
}

/// Makes `arcade` and `client` the ones that every server of this process has, in place of Seedcade's own. Call it
/// once, before [`run`]. It fails as [`games::install`] does.
pub fn install(arcade: Arcade, client: BrowserClient) -> Result<(), ArcadeError> {
    games::install(arcade)?;
    client.install();
    Ok(())
}

/// Why a server could not start, or could not save everything when it stopped. It displays as one line for
/// the host.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ServerError(ServerErrorKind);

#[derive(Debug, thiserror::Error)]
pub(crate) enum ServerErrorKind {
    #[error(transparent)]
    Bind(#[from] BindError),
    #[error(transparent)]
    Folder(#[from] DataFolderError),
    #[error(transparent)]
    Url(#[from] UrlError),
    #[error(
        "--cluster needs PostgreSQL, since nodes cannot share an SQLite file. Give them all one --database-url."
    )]
    ClusterOnSqlite,
    #[error("cannot find the address for --cluster: {0}. Give this machine's own name or address.")]
    ClusterHost(io::Error),
    #[error("cannot open {0}: {1}")]
    Store(String, OpenError),
    #[error(transparent)]
    Shutdown(#[from] ShutdownError),
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

/// A server that is put together and not running yet.
pub(crate) struct Server {
    pub(crate) app: AppState,
    config: Config,
    database: DatabaseTasks,
    listener: TcpListener,
    metrics_listener: Option<TcpListener>,
    /// HTTP requests and links to other nodes may go on while the server saves. They end when it is dropped.
    closing: CancellationToken,
    close_on_drop: DropGuard,
}

impl Server {
    pub(crate) fn new(
        config: Config,
        listener: TcpListener,
        threads: RoomThreads,
    ) -> Result<Self, ServerErrorKind> {
        let metrics_listener =
            config.metrics_bind.map(|address| http::bind(address, "--metrics-bind")).transpose()?;
        let postgres = config.storage.database_url().map(|url| Store::postgres(&url)).transpose()?;
        if config.cluster.cluster.is_some() && postgres.is_none() {
            return Err(ServerErrorKind::ClusterOnSqlite);
        }
        let cluster_port = listen_for_nodes(&config)?;
        let folder = DataFolder::open(&config.storage.data_dir())?;
        let store = postgres.unwrap_or_else(|| Store::sqlite(folder.path()));
        let store = if cluster_port.is_some() { store.for_node() } else { store };
        let results = Arc::new(ResultQueue::start(folder.path())?);
        let checkpoints = Arc::new(CheckpointQueue::open(folder.path()));
        let webhook =
            Webhook::new(&config.webhook, config.public_url.clone(), store.clone(), &folder.server_id)?;
        let players = Arc::new(PlayerRegistry::new(store.clone()));
        let limiter = Arc::new(ServerLimiter::new(config.limits, config.trusted_proxy.clone()));
        let rooms = Arc::new(RoomRegistry::new(limiter.clone(), threads));
        let closing = CancellationToken::new();
        let close_on_drop = closing.clone().drop_guard();
        let (router, cluster) = match cluster_port {
            None => (
                RoomRouter::Lone(rooms.clone(), RoomStorage::Lone(results.clone(), checkpoints.clone())),
                None,
            ),
            Some((address, listener)) => {
                let cluster_store = ClusterStore::beside(&store)?;
                let node = Arc::new(ClusterNode::new(
                    address,
                    cluster_store,
                    rooms.clone(),
                    results.clone(),
                    closing.clone(),
                ));
                let tasks = ClusterTasks::new(node.clone(), listener, store.clone(), players.clone())?;
                (RoomRouter::Cluster(node), Some(tasks))
            }
        };
        let app = Arc::new(ServerState {
            access: config.access.clone(),
            name_filter: config.name_filter.clone(),
            webhook,
            players,
            rooms,
            router,
            feed: EventFeed::new(store.clone()),
            backlog: BacklogWorker::new(store.clone()),
            address: PublicAddress {
                public_url: config.public_url.clone(),
                bound: listener.local_addr()?,
                guess: config.guess_address,
            },
            limiter,
            database_status: watch::Sender::new(DatabaseStatus::Opening),
            sockets: TaskTracker::new(),
            results,
            store,
        });
        let database = DatabaseTasks::new(
            app.clone(),
            folder,
            checkpoints,
            config.time_zone.clone(),
            config.pruning,
            cluster,
        );
        Ok(Self { app, config, database, listener, metrics_listener, closing, close_on_drop })
    }

    pub(crate) async fn run_until(self, shutdown: impl Future) -> Result<(), ServerErrorKind> {
        let Self { app, config, database, listener, metrics_listener, closing, close_on_drop: _guard } = self;
        // If this future is dropped, nothing saves the rooms any more, so they must not play on.
        let _stop_rooms_on_drop = app.rooms.stopping.clone().drop_guard();
        let router = http::router(app.clone());
        let announcing = announce(app.clone(), config.banner, metrics_listener, closing.clone());
        // What `shutdown` returns is kept until the end. On Windows it holds the signal handlers, and without
        // them the system would end the process before it has saved.
        let _shutdown_output = tokio::select! {
            Err(error) = database.run() => return Err(ServerErrorKind::Store(app.store.to_string(), error)),
            Err(error) = announcing => return Err(error.into()),
            never = http::accept_connections(listener, router, &app.limiter, &closing) => match never {},
            output = shutdown => output,
        };
        tracing::info!("stopping");
        let stopped =
            time::timeout(STOP_TIMEOUT, app.rooms.stop()).await.or(Err(ShutdownError::TooSlow("a room")));
        app.sockets.close();
        let (saved, _) = tokio::join!(database.finish(), time::timeout(STOP_TIMEOUT, app.sockets.wait()));
        Ok(saved.and(stopped)?)
    }
}

/// With `--cluster`, returns the address at which other nodes reach this one, and the listener for them.
fn listen_for_nodes(config: &Config) -> Result<Option<(String, TcpListener)>, ServerErrorKind> {
    let Some(address) = &config.cluster.cluster else { return Ok(None) };
    let listener = match config.cluster.cluster_bind {
        Some(bind) => http::bind(bind, "--cluster-bind")?,
        None => http::bind(address.resolve().map_err(ServerErrorKind::ClusterHost)?, "--cluster")?,
    };
    Ok(Some((address.advertised(listener.local_addr()?), listener)))
}

/// Starts serving metrics, and says where the server is. It first waits for one attempt at the database, so
/// that a start that cannot work prints its error and nothing else.
async fn announce(
    app: AppState,
    style: BannerStyle,
    metrics_listener: Option<TcpListener>,
    closing: CancellationToken,
) -> io::Result<()> {
    if app.wait_for_database(SLOW_START).await == DatabaseStatus::Opening {
        tracing::warn!("the database is slow to open: it is migrating, locked or hung");
    }
    if let Some(listener) = metrics_listener {
        tracing::info!("metrics are at http://{}/metrics", listener.local_addr()?);
        let metrics = axum::serve(listener, http::metrics_router(app.clone()));
        tokio::spawn(metrics.with_graceful_shutdown(closing.cancelled_owned()).into_future());
    }
    tracing::info!("results go to {}", app.store);
    if app.access.is_members_only() {
        tracing::info!("only members may play or read. Make invites at {}admin", app.address.advertised());
    }
    if let Some(count) = app.name_filter.entries_in_file() {
        tracing::info!("entries in the file of words for names: {count}");
    }
    tracing::info!("listening on {}", app.address.bound);
    if !http::has_client() {
        tracing::warn!(
            "this build has no browser client: run `rustup target add wasm32-unknown-unknown` \
             and install the server again with --force and its default features"
        );
    }
    banner::show(&app.address, style);
    Ok(())
}
