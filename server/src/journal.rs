//! The checkpoints of live rooms, on their way to the store.
//!
//! A room's checkpoints are merged into one, so an outage of any length costs at most a copy of each room.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
    sync::Mutex,
};

use seedcade_shared::room::Checkpoint;

use crate::{
    app::lock,
    folder,
    results::Results,
    store::{LogPart, RoomChange, RoomId, Store, StoreError},
};

type Changes = HashMap<RoomId, RoomChange>;

pub(crate) struct Journal {
    pending: Mutex<Changes>,
    /// Holds what the database would not take when the server stopped.
    file: PathBuf,
}

impl Journal {
    /// Starts with whatever the last run left unstored.
    pub(crate) fn open(data: &Path) -> Self {
        let file = data.join("rooms.json");
        folder::finish_draft(&file.with_extension(folder::DRAFT));
        let read = || io::Result::Ok(serde_json::from_slice(&fs::read(&file)?)?);
        let left = file
            .exists()
            .then(read)
            .and_then(|left| left.inspect_err(|why| folder::mark_unreadable(&file, &why.to_string())).ok());
        Self { pending: Mutex::new(left.unwrap_or_default()), file }
    }

    pub(crate) fn note(&self, room: RoomId, Checkpoint { whole, tail, log, .. }: Checkpoint) {
        let mut pending = lock(&self.pending);
        let log = log.map(|part| LogPart { start: part.start, bytes: part.bytes });
        let change = RoomChange::Live { whole: whole.unwrap_or_default(), tail, log };
        let older = pending.remove(&room);
        pending.insert(room, on_top_of(older, change));
    }

    pub(crate) fn forget(&self, room: RoomId) {
        lock(&self.pending).insert(room, RoomChange::Closed);
    }

    /// Stores all that is pending in one transaction. If that fails or is cancelled, it is all pending again.
    pub(crate) async fn flush(
        &self,
        store: &Store,
        results: &Results,
        server: &str,
    ) -> Result<(), StoreError> {
        let mut batch = Batch { journal: self, changes: std::mem::take(&mut lock(&self.pending)) };
        if !batch.changes.is_empty() {
            // A room must not be stored as past its match while the result could still be lost.
            results.spooled().await;
            store.save_rooms(server, &batch.changes).await?;
            batch.changes.clear();
        }
        Ok(())
    }

    /// Puts what is pending in the data folder for the next run, or clears that away if nothing is.
    pub(crate) fn sync_file(&self) -> io::Result<()> {
        let pending = lock(&self.pending);
        match pending.is_empty() {
            true if self.file.exists() => fs::remove_file(&self.file),
            true => Ok(()),
            false => folder::write_safely(&self.file, &serde_json::to_vec(&*pending)?),
        }
    }
}

/// A tail is of no use without the whole that it follows, nor is a part of a log without the parts before it.
fn on_top_of(older: Option<RoomChange>, mut newer: RoomChange) -> RoomChange {
    if let Some(RoomChange::Live { whole: old_whole, log: old_log, .. }) = older
        && let RoomChange::Live { whole, log, .. } = &mut newer
    {
        if whole.is_empty() {
            *whole = old_whole;
        }
        *log = match (old_log, log.take()) {
            (Some(mut first), Some(next)) if next.start > 0 => {
                first.bytes.extend(next.bytes);
                Some(first)
            }
            (first, next) => next.or(first),
        };
    }
    newer
}

struct Batch<'a> {
    journal: &'a Journal,
    changes: Changes,
}

impl Drop for Batch<'_> {
    fn drop(&mut self) {
        let mut pending = lock(&self.journal.pending);
        for (room, unstored) in self.changes.drain() {
            let change = match pending.remove(&room) {
                Some(newer) => on_top_of(Some(unstored), newer),
                None => unstored,
            };
            pending.insert(room, change);
        }
    }
}
