//! The state that all requests and connections share.

use std::{sync::Arc, time::Duration};

use seedcade_shared::Refusal;
use tokio::{sync::watch, time};
use tokio_util::task::TaskTracker;

use crate::{
    access::Access,
    address::PublicAddress,
    backlog::BacklogWorker,
    feed::EventFeed,
    limits::ServerLimiter,
    names::NameFilter,
    persistence::ResultQueue,
    players::PlayerRegistry,
    rooms::RoomRegistry,
    routing::RoomRouter,
    store::{self, Store},
    webhooks::Webhook,
};

/// What every handler gets from axum.
pub(crate) type AppState = Arc<ServerState>;

/// How far the server has come with opening its database.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DatabaseStatus {
    /// The first attempt is still running.
    Opening,
    /// An attempt has failed, and the server keeps trying.
    Retrying,
    /// The database is migrated, and the stored rooms are running again. It may still fail later.
    Open,
}

pub(crate) struct ServerState {
    pub(crate) store: Store,
    pub(crate) access: Access,
    pub(crate) name_filter: NameFilter,
    pub(crate) players: Arc<PlayerRegistry>,
    /// The rooms that run on this server.
    pub(crate) rooms: Arc<RoomRegistry>,
    /// The way to any room of the arcade.
    pub(crate) router: RoomRouter,
    pub(crate) results: Arc<ResultQueue>,
    pub(crate) feed: EventFeed,
    pub(crate) backlog: BacklogWorker,
    pub(crate) webhook: Option<Webhook>,
    pub(crate) address: PublicAddress,
    pub(crate) limiter: Arc<ServerLimiter>,
    pub(crate) database_status: watch::Sender<DatabaseStatus>,
    /// The tasks of all WebSockets. A server that stops waits for them to tell their clients why.
    pub(crate) sockets: TaskTracker,
}

impl ServerState {
    /// Waits up to `timeout` for the first attempt at opening the database to end, and returns the status.
    pub(crate) async fn wait_for_database(&self, timeout: Duration) -> DatabaseStatus {
        let mut status = self.database_status.subscribe();
        time::timeout(timeout, status.wait_for(|&status| status != DatabaseStatus::Opening)).await.ok();
        *self.database_status.borrow()
    }

    pub(crate) async fn require_open_database(&self) -> Result<(), Refusal> {
        match self.wait_for_database(store::REQUEST_TIMEOUT).await {
            DatabaseStatus::Open => Ok(()),
            DatabaseStatus::Opening | DatabaseStatus::Retrying => Err(store::unavailable()),
        }
    }
}
