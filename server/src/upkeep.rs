//! The server's work with the database, from opening it to the last write before exit.

use std::{convert::Infallible, time::Duration};

use seedcade_shared::{replay::Replay, room::Room};
use tokio::time::{self, MissedTickBehavior};

use crate::{
    app::{App, Phase},
    entropy,
    metrics::METRICS,
    store::{self, OpenError, RoomId, StoreError},
};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);
const RETRY_AFTER: Duration = Duration::from_millis(500);
/// With the time that rooms take to stop, this keeps an exit within five seconds.
const PATIENCE_AT_EXIT: Duration = Duration::from_secs(2);

/// Returns only if the database can never work as it is set up.
pub(crate) async fn run(app: &App) -> Result<Infallible, OpenError> {
    let mut outage = Outage::new("cannot open the database yet; check that it is running, and its URL");
    loop {
        match open(app).await {
            Err(OpenError::Database(error)) if error.may_pass() => outage.note(Err(error)),
            opened => break opened?,
        }
        app.phase.send_replace(Phase::Waiting);
        time::sleep(RETRY_AFTER).await;
    }
    outage.note(Ok(()));
    app.phase.send_replace(Phase::Open);
    Ok(tokio::join!(keep_uploading(app), keep_checkpointing(app)).0)
}

/// Nobody is let in until this is done, or a player on their way back would be told that their room is gone.
async fn open(app: &App) -> Result<(), OpenError> {
    app.store.migrate().await?;
    let daily_key = store::within(store::WRITE_PATIENCE, app.store.daily_key(entropy::bytes())).await?;
    app.rooms.daily_key.get_or_init(|| daily_key);
    // Results first, so that a room can tell whether its match has already ended.
    upload(app).await?;
    flush(app).await?;
    if let Err(error) = app.rooms.journal.sync_file() {
        tracing::error!("cannot clear the rooms that waited in the data folder: {error}");
    }
    let mut rooms = Vec::new();
    for stored in store::within(store::WRITE_PATIENCE, app.store.claim_rooms(&app.folder.server_id)).await? {
        match Room::resume(&stored.whole, &stored.tail, entropy::bytes(), 0) {
            Ok(room) => rooms.push(settled(app, stored.id, room).await?),
            // It stays stored for a while, in case a newer release wrote it.
            Err(why) => tracing::error!("a room cannot be resumed: {why}"),
        }
    }
    if !rooms.is_empty() {
        tracing::info!("rooms resumed: {}", rooms.len());
    }
    rooms.into_iter().for_each(|(id, room)| app.rooms.resume(id, room));
    Ok(())
}

async fn settled(app: &App, id: RoomId, mut room: Room) -> Result<(RoomId, Room), StoreError> {
    let Some(unsettled) = room.unsettled() else { return Ok((id, room)) };
    match store::within(store::WRITE_PATIENCE, app.store.replay_file(unsettled)).await {
        Ok(file) => Replay::from_bytes(&file).iter().for_each(|replay| room.settle(replay, 0)),
        Err(StoreError::NoMatch(_)) => {}
        Err(error) => return Err(error),
    }
    Ok((id, room))
}

async fn keep_uploading(app: &App) -> Infallible {
    let mut outage = Outage::new("cannot store a result yet");
    loop {
        outage.note(upload(app).await);
        if outage.is_on { time::sleep(RETRY_AFTER).await } else { app.rooms.results.news().await }
    }
}

async fn keep_checkpointing(app: &App) -> Infallible {
    let (mut outage, mut beat) =
        (Outage::new("cannot store the live rooms yet"), time::interval(CHECKPOINT_EVERY));
    beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        beat.tick().await;
        outage.note(flush(app).await);
    }
}

/// Saves everything, in the database if it answers and else in the data folder. Call it once the rooms have stopped.
pub(crate) async fn finish(app: &App) {
    if time::timeout(PATIENCE_AT_EXIT / 2, app.rooms.results.spooled()).await.is_err() {
        // Rooms keep their older checkpoints, so a match whose result is lost is played on instead.
        return tracing::error!(
            "the last results and checkpoints are not saved: the data folder is too slow"
        );
    }
    let save = async {
        if *app.phase.borrow() == Phase::Open {
            flush(app).await?;
            upload(app).await?;
            // Only now, since another server could not see this one's spool.
            app.store.release_rooms(&app.folder.server_id).await?;
        }
        Ok(())
    };
    if let Err(error) = store::within(PATIENCE_AT_EXIT, save).await {
        tracing::warn!("what is not stored waits in the data folder for the next start: {error}");
    }
    if let Err(error) = app.rooms.journal.sync_file() {
        tracing::error!(
            "rooms will go back to their last stored checkpoint: cannot write to the data folder: {error}"
        );
    }
}

async fn upload(app: &App) -> Result<(), StoreError> {
    app.rooms.results.upload(&app.store, |room, id| app.rooms.saved(room, id)).await
}

async fn flush(app: &App) -> Result<(), StoreError> {
    let flushing = app.rooms.journal.flush(&app.store, &app.rooms.results, &app.folder.server_id);
    store::within(store::WRITE_PATIENCE, flushing).await
}

/// Logs when a run of failures starts and ends, rather than each one.
struct Outage {
    what: &'static str,
    is_on: bool,
}

impl Outage {
    fn new(what: &'static str) -> Self {
        Self { what, is_on: false }
    }

    fn note(&mut self, outcome: Result<(), StoreError>) {
        match &outcome {
            Err(error) if !self.is_on => tracing::warn!("{}: {error}", self.what),
            Ok(()) if self.is_on => tracing::info!("the database answers again"),
            _ => {}
        }
        self.is_on = outcome.is_err();
        METRICS.store_failures.inc_by(self.is_on.into());
    }
}
