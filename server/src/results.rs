//! Carries results from rooms to the store through a spool of files, so that no room waits for the database,
//! and no outage or restart loses a result.

use std::{
    collections::VecDeque,
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, mpsc},
    thread,
};

use jiff::Timestamp;
use seedcade_shared::{MatchId, RoomCode, replay::Replay, room::Finished};
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, oneshot};

use crate::{
    app::lock,
    folder::{self, base64_text},
    metrics::METRICS,
    store::{self, Store, StoreError},
};

/// Bounds the memory that an outage can take when the disk fails too.
const MAX_UNSPOOLED: usize = 10_000;

/// One file of the spool. A later release must read it, so it only gains optional fields.
#[derive(Clone, Serialize, Deserialize)]
struct Spooled {
    room: RoomCode,
    ended: Timestamp,
    unranked: Option<String>,
    #[serde(with = "base64_text")]
    replay: Vec<u8>,
}

enum Job {
    Spool(RoomCode, Box<Finished>, Timestamp),
    Tell(oneshot::Sender<()>),
}

struct Spool {
    folder: PathBuf,
    /// What the disk would not take.
    unspooled: Mutex<VecDeque<Spooled>>,
    has_news: Notify,
}

#[derive(Clone)]
pub(crate) struct Results {
    jobs: mpsc::Sender<Job>,
    spool: Arc<Spool>,
}

impl Results {
    pub(crate) fn start(data: &Path) -> io::Result<Self> {
        let spool = Arc::new(Spool {
            folder: data.join("spool"),
            unspooled: Mutex::default(),
            has_news: Notify::new(),
        });
        let ((jobs, queue), writer) = (mpsc::channel(), spool.clone());
        thread::Builder::new().name("spool".into()).spawn(move || {
            for job in queue {
                match job {
                    Job::Spool(room, finished, ended) => writer.write(room, *finished, ended),
                    Job::Tell(waiter) => _ = waiter.send(()),
                }
            }
        })?;
        Ok(Self { jobs, spool })
    }

    pub(crate) fn save(&self, room: RoomCode, finished: Box<Finished>) {
        self.jobs.send(Job::Spool(room, finished, Timestamp::now())).ok();
    }

    /// Waits until every result so far is in the spool.
    pub(crate) async fn spooled(&self) {
        let (tell, told) = oneshot::channel();
        self.jobs.send(Job::Tell(tell)).ok();
        told.await.ok();
    }

    /// Waits until there may be something to upload.
    pub(crate) async fn news(&self) {
        self.spool.has_news.notified().await;
    }

    pub(crate) fn waiting(&self) -> usize {
        self.spool.files().len() + lock(&self.spool.unspooled).len()
    }

    /// Stores all that is waiting, oldest first, so that ratings follow the order of play.
    pub(crate) async fn upload(
        &self,
        store: &Store,
        on_saved: impl Fn(RoomCode, MatchId),
    ) -> Result<(), StoreError> {
        for file in self.spool.files() {
            let read = fs::read(&file).and_then(|bytes| Ok(serde_json::from_slice::<Spooled>(&bytes)?));
            match read.map_err(|error| error.to_string()).and_then(Spooled::open) {
                Ok(result) => {
                    upload_one(store, result, &on_saved).await?;
                    fs::remove_file(&file).ok();
                }
                Err(why) => folder::set_aside(&file, &why),
            }
        }
        let oldest = || lock(&self.spool.unspooled).front().cloned();
        while let Some(spooled) = oldest() {
            if let Ok(result) = spooled.open() {
                upload_one(store, result, &on_saved).await?;
            }
            lock(&self.spool.unspooled).pop_front();
        }
        Ok(())
    }
}

async fn upload_one(
    store: &Store,
    (room, finished, ended): (RoomCode, Finished, Timestamp),
    on_saved: impl Fn(RoomCode, MatchId),
) -> Result<(), StoreError> {
    store::within(store::WRITE_PATIENCE, store.save_match(&finished, ended)).await?;
    let id = finished.replay.id();
    tracing::info!(%room, %id, "result stored");
    METRICS.results_stored.inc();
    on_saved(room, id);
    Ok(())
}

impl Spooled {
    fn open(self) -> Result<(RoomCode, Finished, Timestamp), String> {
        let replay = Replay::from_bytes(&self.replay).map_err(|error| error.to_string())?;
        Ok((self.room, Finished::new(replay, self.unranked), self.ended))
    }
}

impl Spool {
    fn write(&self, room: RoomCode, Finished { replay, unranked, .. }: Finished, ended: Timestamp) {
        let (id, spooled) = (replay.id(), Spooled { room, ended, unranked, replay: replay.to_bytes() });
        let file = self.folder.join(format!("{:015}-{id}.json", ended.as_millisecond()));
        if let Err(error) = folder::write_safely(&file, serde_json::json!(spooled).to_string().as_bytes()) {
            let mut unspooled = lock(&self.unspooled);
            if unspooled.len() >= MAX_UNSPOOLED {
                return tracing::error!(%id, "a result is lost: neither the database nor the data folder takes it");
            }
            tracing::error!(%id, "a result waits in memory alone: cannot write {}: {error}", file.display());
            unspooled.push_back(spooled);
        }
        self.has_news.notify_one();
    }

    /// Oldest first.
    fn files(&self) -> Vec<PathBuf> {
        let all = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> =
            all.filter(|path| path.extension().is_some_and(|kind| kind == "json")).collect();
        files.sort();
        files
    }
}
