//! Carries results from rooms to the store, so that no room waits for the database.

use std::time::Duration;

use jiff::Timestamp;
use seedcade_shared::room::Finished;
use tokio::{runtime::Handle, time};
use tokio_util::task::TaskTracker;

use crate::store::Store;

/// Bounds the memory that a long outage can take.
const MAX_WAITING: usize = 10_000;
const FIRST_RETRY: Duration = Duration::from_millis(250);
const SLOWEST_RETRY: Duration = Duration::from_secs(5);
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(4);

#[derive(Clone)]
pub(crate) struct Results {
    store: Store,
    /// The runtime that owns the database's sockets.
    runtime: Handle,
    waiting: TaskTracker,
}

impl Results {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, runtime: Handle::current(), waiting: TaskTracker::new() }
    }

    /// Keeps trying until the match is stored, and then runs `on_saved`.
    pub(crate) fn save(&self, finished: Finished, on_saved: impl Future<Output = ()> + Send + 'static) {
        let (store, id, ended) = (self.store.clone(), finished.replay.id(), Timestamp::now());
        if self.waiting.len() >= MAX_WAITING {
            return tracing::error!(%id, "a result is lost: {MAX_WAITING} are already waiting for the database");
        }
        let save = async move {
            let mut pause = FIRST_RETRY;
            while let Err(error) = store.save_match(&finished, ended).await {
                tracing::warn!(%id, "cannot store a result yet: {error}");
                time::sleep(pause).await;
                pause = (pause * 2).min(SLOWEST_RETRY);
            }
            tracing::info!(%id, "result stored");
            on_saved.await;
        };
        self.waiting.spawn_on(save, &self.runtime);
    }

    /// Gives the results that are on their way a moment to arrive.
    pub(crate) async fn finish(self) {
        self.waiting.close();
        if time::timeout(PATIENCE_AT_EXIT, self.waiting.wait()).await.is_err() {
            tracing::error!("{} results are lost: the database did not take them", self.waiting.len());
        }
    }
}
