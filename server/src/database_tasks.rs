//! The server's background work with its database: opening it, storing results and checkpoints while it runs,
//! and saving everything when it stops.

use std::{convert::Infallible, io, sync::Arc, time::Duration};

use futures_util::future::{OptionFuture, join};
use jiff::{Timestamp, tz::TimeZone};
use seedcade_shared::{MatchId, RoomCode, replay::Replay, room::Room};
use tokio::time::{self, MissedTickBehavior};

use crate::{
    app::{AppState, DatabaseStatus},
    cluster::ClusterTasks,
    data_folder::DataFolder,
    persistence::{CheckpointQueue, FailureLog, RETRY_AFTER, SpoolCounts, SpooledResult, Uploader},
    pruning::Pruning,
    random,
    rooms::{self, RoomStorage},
    store::{BACKGROUND_TIMEOUT, OpenError, RoomChange, RoomId, StoreError, with_timeout},
};

const FLUSH_CHECKPOINTS_EVERY: Duration = Duration::from_secs(1);
/// How long a start waits for the results that the last run left in the spool. The rest are stored while
/// people play.
const SPOOL_AT_START_TIMEOUT: Duration = Duration::from_secs(3);
// Together with the time that rooms get to stop, these three keep a stop within five seconds.
const SPOOL_AT_STOP_TIMEOUT: Duration = Duration::from_secs(1);
const SAVE_AT_STOP_TIMEOUT: Duration = Duration::from_secs(2);
const CLOSE_AT_STOP_TIMEOUT: Duration = Duration::from_millis(800);

/// What a server could not save when it stopped.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ShutdownError {
    #[error("results are lost: {0}. Neither the database nor the data folder could be written.")]
    Results(usize),
    #[error(
        "rooms go back to their last stored checkpoint, since the data folder could not be written: {0}."
    )]
    Rooms(io::Error),
    #[error("the last results and checkpoints may be lost: {0} took too long.")]
    TooSlow(&'static str),
    #[error(
        "rooms go back to their last stored checkpoint on other nodes, since the database did not answer."
    )]
    Handover,
}

/// What the data folder says about the database, before that is opened.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ExpectedDatabase {
    New,
    /// An earlier run has used it, so it should not be empty.
    Used,
}

pub(crate) struct DatabaseTasks {
    app: AppState,
    /// The folder stays locked for as long as this lives.
    folder: DataFolder,
    checkpoints: Arc<CheckpointQueue>,
    expected: ExpectedDatabase,
    time_zone: TimeZone,
    pruning: Pruning,
    cluster: Option<ClusterTasks>,
}

impl DatabaseTasks {
    pub(crate) fn new(
        app: AppState,
        folder: DataFolder,
        checkpoints: Arc<CheckpointQueue>,
        time_zone: TimeZone,
        pruning: Pruning,
        cluster: Option<ClusterTasks>,
    ) -> Self {
        let was_used = folder.was_used() || app.store.has_file();
        let expected = if was_used { ExpectedDatabase::Used } else { ExpectedDatabase::New };
        Self { app, folder, checkpoints, expected, time_zone, pruning, cluster }
    }

    /// Opens the database, and then keeps storing results and checkpoints. It returns only if the database
    /// can never work as it is set up.
    pub(crate) async fn run(&self) -> Result<Infallible, OpenError> {
        let failures = FailureLog::new("cannot open the database yet; check that it is running, and its URL");
        loop {
            match self.open().await {
                Err(OpenError::Database(error)) if error.is_transient() => failures.failed(error),
                opened => break opened?,
            }
            self.app.database_status.send_replace(DatabaseStatus::Retrying);
            time::sleep(RETRY_AFTER).await;
        }
        failures.succeeded();
        let (app, uploader) = (&self.app, self.uploader());
        app.database_status.send_replace(DatabaseStatus::Open);
        let webhook = OptionFuture::from(self.app.webhook.as_ref().map(|webhook| webhook.run(&app.feed)));
        let keep_rooms = async {
            match &self.cluster {
                Some(cluster) => cluster.run(&app.feed).await,
                None => self.keep_flushing_checkpoints().await,
            }
        };
        Ok(tokio::join!(
            uploader.run(),
            keep_rooms,
            app.backlog.run(),
            app.feed.run(),
            webhook,
            self.pruning.run(app)
        )
        .0)
    }

    /// Opens the database and resumes the stored rooms. Nobody is let in before this is done, or a player who
    /// reconnects would be told that their room is gone.
    async fn open(&self) -> Result<(), OpenError> {
        let store = &self.app.store;
        let leftover_log = store.leftover_log();
        store.open().await?;
        store.sync_games().await?;
        match &self.cluster {
            Some(cluster) => cluster.wait_for_address().await?,
            None => self.wait_for_silent_nodes().await?,
        }
        self.folder.save_id().map_err(OpenError::Folder)?;
        with_timeout(BACKGROUND_TIMEOUT, store.set_time_zone(&self.time_zone, Timestamp::now())).await?;
        let daily_key = with_timeout(BACKGROUND_TIMEOUT, store.daily_key(random::bytes())).await?;
        self.app.rooms.set_daily_levels(daily_key, store.calendar());
        if self.expected == ExpectedDatabase::Used
            && with_timeout(BACKGROUND_TIMEOUT, store.is_unused()).await?
        {
            tracing::warn!(
                "the database in {store} is empty, although this data folder has been used before. \
                 If it should hold players and results, stop the server, and restore a backup or run \
                 copy-to-postgres, into a new database"
            );
        }
        if let Some(log) = leftover_log {
            tracing::warn!(
                "the last run left {}, and what that holds is applied. \
                 If you have just put a backup in place, stop the server and put it there again",
                log.display()
            );
        }
        // A new webhook gets every event from here on, including those of the results in the spool.
        with_timeout(BACKGROUND_TIMEOUT, self.switch_webhook()).await?;
        self.app.backlog.work_briefly().await;
        if self.cluster.is_none() {
            let left = with_timeout(BACKGROUND_TIMEOUT, store.take_over_from_cluster(&self.folder.server_id));
            self.app.results.add(SpooledResult::from_rows(left.await?));
            self.app.results.wait_until_spooled().await;
        }
        time::timeout(SPOOL_AT_START_TIMEOUT, self.uploader().drain()).await.ok();
        self.flush_checkpoints().await?;
        if let Err(error) = self.checkpoints.sync_file() {
            tracing::error!("cannot clear the rooms that waited in the data folder: {error}");
        }
        match &self.cluster {
            Some(cluster) => with_timeout(BACKGROUND_TIMEOUT, cluster.join(&self.folder.server_id)).await?,
            None => self.resume_rooms().await?,
        }
        // This only tidies up, and the rooms are running by now, so a failure must not have them opened again.
        self.delete_stale_rooms()
            .await
            .unwrap_or_else(|error| tracing::warn!("cannot delete old rooms: {error}"));
        Ok(())
    }

    /// Waits until the nodes of a cluster either count as gone, so that this lone server gets their rooms, or show
    /// that they are running.
    async fn wait_for_silent_nodes(&self) -> Result<(), StoreError> {
        let last_lease = || with_timeout(BACKGROUND_TIMEOUT, self.app.store.last_lease_ms());
        let Some(first) = last_lease().await? else { return Ok(()) };
        tracing::info!(
            "a cluster has just used this database, so this server waits to see whether it is gone"
        );
        while let Some(latest) = last_lease().await? {
            if latest != first {
                tracing::warn!(
                    "a cluster is running on this database, and this server does not share its rooms. \
                     To join it, give this server --cluster"
                );
                break;
            }
            time::sleep(RETRY_AFTER).await;
        }
        Ok(())
    }

    async fn delete_stale_rooms(&self) -> Result<(), StoreError> {
        let (store, server) = (&self.app.store, &self.folder.server_id);
        let deleted = with_timeout(BACKGROUND_TIMEOUT, store.delete_stale_rooms(server)).await?;
        if deleted > 0 {
            tracing::warn!(
                "rooms deleted, since by this clock their servers have not saved them for 30 days: {deleted}"
            );
        }
        Ok(())
    }

    async fn switch_webhook(&self) -> Result<(), StoreError> {
        let (store, server) = (&self.app.store, &self.folder.server_id);
        if self.app.webhook.is_some() {
            return store.turn_webhook_on(server).await;
        }
        let waiting = store.turn_webhook_off(server).await?;
        if waiting > 0 {
            tracing::warn!("events that are given up, since the webhook is no longer set: {waiting}");
        }
        Ok(())
    }

    async fn resume_rooms(&self) -> Result<(), StoreError> {
        let rooms = self.load_rooms().await?;
        if !rooms.is_empty() {
            tracing::info!("rooms resumed: {}", rooms.len());
        }
        let storage = RoomStorage::Lone(self.app.results.clone(), self.checkpoints.clone());
        rooms.into_iter().for_each(|(id, room)| self.app.rooms.resume(id, room, storage.clone()));
        Ok(())
    }

    async fn load_rooms(&self) -> Result<Vec<(RoomId, Room)>, StoreError> {
        let (store, server) = (&self.app.store, &self.folder.server_id);
        let mut rooms = Vec::new();
        for stored in with_timeout(BACKGROUND_TIMEOUT, store.claim_rooms(server)).await? {
            match rooms::decode_room(&stored) {
                Ok(mut room) => {
                    let replays = self.stored_replays(room.all_unsettled()).await?;
                    rooms::apply_results(&mut room, &self.app.results, &replays);
                    rooms.push((stored.id, room));
                }
                Err(why) if stored.is_stale() => {
                    tracing::warn!("a room is deleted, since it has not been resumed for 30 days: {why}");
                    self.checkpoints.push(stored.id, RoomChange::Closed);
                }
                // The room stays stored for a while, in case a newer release wrote it and comes back for it.
                Err(why) => tracing::error!("a room cannot be resumed: {why}"),
            }
        }
        Ok(rooms)
    }

    async fn stored_replays(&self, matches: Vec<MatchId>) -> Result<Vec<Replay>, StoreError> {
        let mut replays = Vec::new();
        for id in matches {
            match with_timeout(BACKGROUND_TIMEOUT, self.app.store.replay_file(id)).await {
                Ok(file) => replays.extend(Replay::from_bytes(&file)),
                Err(StoreError::NoMatch(_) | StoreError::ReplayPruned) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(replays)
    }

    async fn keep_flushing_checkpoints(&self) -> Infallible {
        let failures = FailureLog::new("cannot store the live rooms yet");
        let mut interval = time::interval(FLUSH_CHECKPOINTS_EVERY);
        interval.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            interval.tick().await;
            match self.flush_checkpoints().await {
                Ok(()) => failures.succeeded(),
                Err(error) => failures.failed(error),
            }
        }
    }

    /// Saves everything, in the database if it answers and otherwise in the data folder, and closes the
    /// database. Call this once the rooms have stopped.
    pub(crate) async fn finish(&self) -> Result<(), ShutdownError> {
        // If the database never opened, no room has run, and all that waits is in the data folder already.
        let was_open = *self.app.database_status.borrow() == DatabaseStatus::Open;
        let save = async {
            match &self.cluster {
                Some(cluster) => self.leave_cluster(cluster).await,
                None => self.save_everything().await,
            }
        };
        let saved = if was_open { tokio::join!(save, self.finish_webhook()).0 } else { Ok(()) };
        let close_cluster = OptionFuture::from(self.cluster.as_ref().map(ClusterTasks::close));
        time::timeout(CLOSE_AT_STOP_TIMEOUT, join(self.app.store.close(), close_cluster)).await.ok();
        if let Some(log) = self.app.store.leftover_log() {
            tracing::warn!(
                "part of the database is still in {}, so a backup needs that file too",
                log.display()
            );
        }
        saved
    }

    async fn finish_webhook(&self) {
        if let Some(webhook) = &self.app.webhook
            && let Err(error) = with_timeout(SAVE_AT_STOP_TIMEOUT, webhook.finish()).await
        {
            tracing::warn!(
                "the webhook may get its last events again, since its progress is not saved: {error}"
            );
        }
    }

    async fn leave_cluster(&self, cluster: &ClusterTasks) -> Result<(), ShutdownError> {
        time::timeout(SAVE_AT_STOP_TIMEOUT, cluster.leave()).await.or(Err(ShutdownError::Handover))?;
        // Every result is in the database by now. Other nodes store and rate those that this one has no time for.
        let store_results = async {
            self.app.results.wait_until_spooled().await;
            self.uploader().drain().await;
        };
        time::timeout(SPOOL_AT_STOP_TIMEOUT, store_results).await.ok();
        Ok(())
    }

    async fn save_everything(&self) -> Result<(), ShutdownError> {
        let results = &self.app.results;
        // If this fails, the rooms keep their older checkpoints. So if a result never reached the
        // spool, its match is resumed after a restart, rather than lost.
        time::timeout(SPOOL_AT_STOP_TIMEOUT, results.wait_until_spooled())
            .await
            .or(Err(ShutdownError::TooSlow("the data folder")))?;
        let save = async {
            let uploader = self.uploader();
            tokio::join!(self.flush_checkpoints(), uploader.drain()).0?;
            // The rooms are released last. A server that takes them over cannot see results that are still in
            // this spool.
            self.app.store.release_rooms(&self.folder.server_id).await
        };
        let stored = with_timeout(SAVE_AT_STOP_TIMEOUT, save).await;
        let SpoolCounts { unwritten, dropped, set_aside, .. } = results.counts();
        let kept = self.checkpoints.sync_file().map_err(ShutdownError::Rooms);
        if unwritten + dropped > 0 {
            kept.inspect_err(|error| tracing::error!("{error}")).ok();
            return Err(ShutdownError::Results(unwritten + dropped));
        }
        kept?;
        if let Err(error) = stored {
            tracing::warn!("what is not stored waits in the data folder for the next start: {error}");
        }
        if set_aside > 0 {
            tracing::warn!("results that are set aside in the data folder: {set_aside}");
        }
        Ok(())
    }

    fn uploader(&self) -> Uploader<'_, impl Fn(RoomCode, MatchId)> {
        Uploader {
            results: &self.app.results,
            store: &self.app.store,
            on_saved: |room, id| self.app.rooms.saved(room, id),
        }
    }

    async fn flush_checkpoints(&self) -> Result<(), StoreError> {
        let flush = self.checkpoints.flush(&self.app.store, &self.app.results, &self.folder.server_id);
        with_timeout(BACKGROUND_TIMEOUT, flush).await
    }
}
