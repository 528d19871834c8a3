//! Moving results from the spool to the database.
//!
//! While the database takes no writes, results keep their order and wait. When it takes others and not one of
//! them, that one is set aside, so that it holds up nothing, and is tried again now and then.

use std::{
    convert::Infallible,
    path::{Path, PathBuf},
    time::Duration,
};

use futures_util::{StreamExt, stream::FuturesUnordered};
use seedcade_shared::{MatchId, RoomCode};
use tokio::time;

use super::Results;
use crate::{
    metrics::METRICS,
    outage::RETRY_AFTER,
    store::{self, Store, StoreError},
};

/// Half of the connections to PostgreSQL, so that the API always has some.
const AT_ONCE: usize = 4;
/// A connection can break once by chance. A result whose connections keep breaking is set aside.
const TRIES: u32 = 3;
const RETRY_SET_ASIDE_AFTER: Duration = Duration::from_secs(10);
/// A result may have been set aside only because its database is very far away.
const PATIENCE_WHEN_SET_ASIDE: Duration = Duration::from_secs(60);

pub(crate) struct Uploader<'a, F> {
    pub(crate) results: &'a Results,
    pub(crate) store: &'a Store,
    pub(crate) on_saved: F,
}

impl<F: Fn(RoomCode, MatchId)> Uploader<'_, F> {
    pub(crate) async fn run(&self) -> Infallible {
        let new_results = async {
            loop {
                self.drain().await;
                self.results.has_news.notified().await;
            }
        };
        let those_set_aside = async {
            loop {
                time::sleep(RETRY_SET_ASIDE_AFTER).await;
                for file in self.results.spool.those_set_aside() {
                    self.save(&file, PATIENCE_WHEN_SET_ASIDE).await.ok();
                }
            }
        };
        tokio::select! {
            never = new_results => never,
            never = those_set_aside => never,
        }
    }

    /// Returns once every result is stored or set aside. It can be cancelled at any moment.
    pub(crate) async fn drain(&self) {
        let (mut running, mut busy) = (FuturesUnordered::new(), Vec::new());
        loop {
            while busy.len() < AT_ONCE
                && let Some(file) = self.results.spool.next(&busy)
            {
                busy.push(file.clone());
                running.push(self.save_or_set_aside(file));
            }
            tokio::select! {
                biased;
                done = running.next() => match done {
                    Some(done) => busy.retain(|file| *file != done),
                    None => return,
                },
                () = self.results.has_news.notified() => {}
            }
        }
    }

    async fn save_or_set_aside(&self, file: PathBuf) -> PathBuf {
        let mut tries = 0;
        while let Err(error) = self.save(&file, store::WRITE_PATIENCE).await {
            let is_outage = error.is_storage_fault()
                || store::within(store::PATIENCE, self.store.check_writable()).await.is_err();
            if is_outage {
                self.results.outage.failed(error);
                time::sleep(RETRY_AFTER).await;
                continue;
            }
            METRICS.store_failures.inc();
            tries += 1;
            if tries == TRIES || error.is_slow() || !error.is_transient() {
                self.results.spool.set_aside(&file, &error);
                break;
            }
        }
        file
    }

    async fn save(&self, file: &Path, patience: Duration) -> Result<(), StoreError> {
        let Some(result) = self.results.spool.read(file) else { return Ok(()) };
        store::within(patience, self.store.save_match(&result.finished, result.ended)).await?;
        let (room, id) = (result.room, result.finished.replay.id());
        self.results.spool.remove(file);
        self.results.outage.succeeded();
        tracing::info!(%room, %id, "result stored");
        METRICS.results_stored.inc();
        (self.on_saved)(room, id);
        Ok(())
    }
}
