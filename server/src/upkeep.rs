//! The server's work with the database, from opening it to the last write before exit.

use std::{convert::Infallible, io, time::Duration};

use seedcade_shared::{MatchId, RoomCode, replay::Replay, room::Room};
use tokio::time::{self, MissedTickBehavior};

use crate::{
    app::{App, Phase},
    entropy,
    outage::{Outage, RETRY_AFTER},
    results::{Counts, Uploader},
    store::{self, OpenError, RoomId, StoreError},
};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);
/// How long the results of the last run may keep players waiting. The rest are stored while they play.
const PATIENCE_AT_START: Duration = Duration::from_secs(3);
/// With the time that rooms take to stop, these keep an exit within five seconds.
const SAVE_AT_EXIT_WITHIN: Duration = Duration::from_secs(2);
const SPOOL_AT_EXIT_WITHIN: Duration = Duration::from_secs(1);
const CLOSE_AT_EXIT_WITHIN: Duration = Duration::from_millis(800);

/// What a stop could not save.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Loss {
    #[error("results are lost: {0}. Neither the database nor the data folder could be written.")]
    Results(usize),
    #[error(
        "rooms go back to their last stored checkpoint, since the data folder could not be written: {0}."
    )]
    Rooms(io::Error),
    #[error("the last results and checkpoints may be lost: {0} took too long.")]
    TooSlow(&'static str),
}

/// Returns only if the database can never work as it is set up.
pub(crate) async fn run(app: &App) -> Result<Infallible, OpenError> {
    let outage = Outage::new("cannot open the database yet; check that it is running, and its URL");
    let expects_data = app.folder.was_used() || app.store.has_file();
    loop {
        match open(app, expects_data).await {
            Err(OpenError::Database(error)) if error.is_transient() => outage.failed(error),
            opened => break opened?,
        }
        app.phase.send_replace(Phase::Waiting);
        time::sleep(RETRY_AFTER).await;
    }
    outage.succeeded();
    app.phase.send_replace(Phase::Open);
    let uploader = uploader(app);
    Ok(tokio::join!(uploader.run(), keep_checkpointing(app)).0)
}

/// Nobody is let in until this is done, or a player on their way back would be told that their room is gone.
async fn open(app: &App, expects_data: bool) -> Result<(), OpenError> {
    let leftover_log = app.store.leftover_log();
    app.store.open().await?;
    app.folder.keep_id().map_err(OpenError::Folder)?;
    let daily_key = store::within(store::WRITE_PATIENCE, app.store.daily_key(entropy::bytes())).await?;
    app.rooms.daily_key.get_or_init(|| daily_key);
    if expects_data && store::within(store::WRITE_PATIENCE, app.store.is_unused()).await? {
        tracing::warn!(
            "the database in {} is empty, although this data folder has been used before. \
             If it should hold players and results, stop the server and restore it from a backup",
            app.store
        );
    }
    if let Some(log) = leftover_log {
        tracing::warn!(
            "the last run left {}, and what that holds is applied. \
             If you have just put a backup in place, stop the server and put it there again",
            log.display()
        );
    }
    time::timeout(PATIENCE_AT_START, uploader(app).drain()).await.ok();
    flush(app).await?;
    if let Err(error) = app.rooms.journal.sync_file() {
        tracing::error!("cannot clear the rooms that waited in the data folder: {error}");
    }
    let rooms = load_rooms(app).await?;
    if !rooms.is_empty() {
        tracing::info!("rooms resumed: {}", rooms.len());
    }
    rooms.into_iter().for_each(|(id, room)| app.rooms.resume(id, room));
    Ok(())
}

async fn load_rooms(app: &App) -> Result<Vec<(RoomId, Room)>, StoreError> {
    let (server, mut rooms) = (&app.folder.server_id, Vec::new());
    for stored in store::within(store::WRITE_PATIENCE, app.store.claim_rooms(server)).await? {
        match Room::resume_with_log(&stored.whole, &stored.log, &stored.tail, entropy::bytes(), 0) {
            Ok(room) => rooms.push((stored.id, with_its_result(app, room).await?)),
            Err(why) if stored.is_stale => {
                tracing::warn!("a room is deleted, since it has not been resumed for 30 days: {why}");
                app.rooms.journal.forget(stored.id);
            }
            // It stays stored for a while, in case a newer release wrote it.
            Err(why) => tracing::error!("a room cannot be resumed: {why}"),
        }
    }
    let deleted = store::within(store::WRITE_PATIENCE, app.store.delete_stale_rooms(server)).await?;
    if deleted > 0 {
        tracing::warn!(
            "rooms deleted, since by this clock their servers have not saved them for 30 days: {deleted}"
        );
    }
    Ok(rooms)
}

/// A match may have ended after its room's last checkpoint, and must not be played twice.
async fn with_its_result(app: &App, mut room: Room) -> Result<Room, StoreError> {
    let Some(unsettled) = room.unsettled() else { return Ok(room) };
    if let Some(replay) = app.rooms.results.waiting_replay(unsettled) {
        room.conclude(&replay, 0);
        return Ok(room);
    }
    match store::within(store::WRITE_PATIENCE, app.store.replay_file(unsettled)).await {
        Ok(file) => Replay::from_bytes(&file).iter().for_each(|replay| room.settle(replay, 0)),
        Err(StoreError::NoMatch(_)) => {}
        Err(error) => return Err(error),
    }
    Ok(room)
}

async fn keep_checkpointing(app: &App) -> Infallible {
    let (outage, mut beat) =
        (Outage::new("cannot store the live rooms yet"), time::interval(CHECKPOINT_EVERY));
    beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        beat.tick().await;
        match flush(app).await {
            Ok(()) => outage.succeeded(),
            Err(error) => outage.failed(error),
        }
    }
}

/// Saves everything, in the database if it answers and else in the data folder. Call it once the rooms have stopped.
pub(crate) async fn finish(app: &App) -> Result<(), Loss> {
    // Until the database is open there are no rooms, and all that waits is in the data folder already.
    let saved = if *app.phase.borrow() == Phase::Open { save_everything(app).await } else { Ok(()) };
    time::timeout(CLOSE_AT_EXIT_WITHIN, app.store.close()).await.ok();
    if let Some(log) = app.store.leftover_log() {
        tracing::warn!("part of the database is still in {}, so a backup needs that file too", log.display());
    }
    saved
}

async fn save_everything(app: &App) -> Result<(), Loss> {
    let results = &app.rooms.results;
    // Rooms keep their older checkpoints, so a match whose result is lost is played on instead.
    time::timeout(SPOOL_AT_EXIT_WITHIN, results.spooled()).await.or(Err(Loss::TooSlow("the data folder")))?;
    let save = async {
        let uploader = uploader(app);
        tokio::join!(flush(app), uploader.drain()).0?;
        // Only now, since another server could not see this one's spool.
        app.store.release_rooms(&app.folder.server_id).await
    };
    let stored = store::within(SAVE_AT_EXIT_WITHIN, save).await;
    let Counts { unwritten, dropped, set_aside, .. } = results.counts();
    let kept = app.rooms.journal.sync_file().map_err(Loss::Rooms);
    if unwritten + dropped > 0 {
        kept.inspect_err(|loss| tracing::error!("{loss}")).ok();
        return Err(Loss::Results(unwritten + dropped));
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

fn uploader(app: &App) -> Uploader<'_, impl Fn(RoomCode, MatchId)> {
    Uploader {
        results: &app.rooms.results,
        store: &app.store,
        on_saved: |room, id| app.rooms.saved(room, id),
    }
}

async fn flush(app: &App) -> Result<(), StoreError> {
    let flushing = app.rooms.journal.flush(&app.store, &app.rooms.results, &app.folder.server_id);
    store::within(store::WRITE_PATIENCE, flushing).await
}
