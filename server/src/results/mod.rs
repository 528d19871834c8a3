//! Carries results from rooms to the store through a spool of files, so that no room waits for the database,
//! and no outage or restart loses a result.

mod spool;
mod upload;

use std::{
    io,
    path::Path,
    sync::{Arc, mpsc},
    thread,
};

use jiff::Timestamp;
use seedcade_shared::{MatchId, RoomCode, replay::Replay, room::Finished};
pub(crate) use spool::Counts;
use spool::{Spool, Spooled};
use tokio::sync::{Notify, oneshot};
pub(crate) use upload::Uploader;

use crate::{folder, outage::Outage};

/// Work for the thread that writes the spool.
enum Job {
    Add(Box<Spooled>),
    /// Tries again what the disk refused, and then answers.
    Sync(oneshot::Sender<()>),
}

pub(crate) struct Results {
    jobs: mpsc::Sender<Job>,
    spool: Arc<Spool>,
    has_news: Arc<Notify>,
    outage: Outage,
}

impl Results {
    pub(crate) fn start(data: &Path) -> io::Result<Self> {
        let (spool, has_news) = (Arc::new(Spool::open(data.join("spool"))), Arc::new(Notify::new()));
        let ((jobs, queue), writer, notify) = (mpsc::channel(), spool.clone(), has_news.clone());
        thread::Builder::new().name("spool".into()).spawn(move || {
            for job in queue {
                match job {
                    Job::Add(result) => {
                        writer.add(*result);
                        notify.notify_one();
                    }
                    Job::Sync(waiter) => {
                        writer.write_unwritten();
                        waiter.send(()).ok();
                    }
                }
            }
        })?;
        Ok(Self { jobs, spool, has_news, outage: Outage::new("cannot store a result yet") })
    }

    pub(crate) fn save(&self, room: RoomCode, finished: Finished) {
        self.jobs.send(Job::Add(Box::new(Spooled { room, ended: Timestamp::now(), finished }))).ok();
    }

    /// Waits until every result so far is in the spool, or has been refused by the disk.
    pub(crate) async fn spooled(&self) {
        let (tell, told) = oneshot::channel();
        self.jobs.send(Job::Sync(tell)).ok();
        told.await.ok();
    }

    pub(crate) fn counts(&self) -> Counts {
        self.spool.counts()
    }

    /// The replay of a result that is not in the database yet.
    pub(crate) fn waiting_replay(&self, id: MatchId) -> Option<Replay> {
        Some(self.spool.read(&self.spool.file_of(id)?)?.finished.replay.clone())
    }

    /// Whether a result is waiting for a database that takes none.
    pub(crate) fn are_blocked(&self) -> bool {
        self.outage.is_on() && self.counts().waiting > 0
    }

    pub(crate) async fn check_spool_writable(&self) -> io::Result<()> {
        let folder = self.spool.folder().to_owned();
        tokio::task::spawn_blocking(move || folder::check_writable(&folder)).await?
    }
}
