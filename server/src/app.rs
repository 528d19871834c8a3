//! What every request and connection shares.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use seedcade_shared::Refusal;
use tokio::{sync::watch, time};
use tokio_util::task::TaskTracker;

use crate::{
    address::Address,
    folder::Folder,
    limits::Gate,
    players::Players,
    rooms::Rooms,
    store::{self, Store},
};

pub(crate) type App = Arc<Shared>;

/// Where the server stands with its database.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Starting,
    /// It has not answered yet.
    Waiting,
    /// It is migrated, and the rooms are back. It may still fail.
    Open,
}

pub(crate) struct Shared {
    pub(crate) store: Store,
    pub(crate) players: Players,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) address: Address,
    pub(crate) gate: Arc<Gate>,
    pub(crate) folder: Folder,
    pub(crate) phase: watch::Sender<Phase>,
    /// The tasks of all WebSockets, so that an exit can wait for their last words.
    pub(crate) sockets: TaskTracker,
}

impl Shared {
    /// The phase, once the first try at the database has ended or `patience` has run out.
    pub(crate) async fn settled_phase(&self, patience: Duration) -> Phase {
        time::timeout(patience, self.phase.subscribe().wait_for(|&phase| phase != Phase::Starting))
            .await
            .ok();
        *self.phase.borrow()
    }

    pub(crate) async fn check_open(&self) -> Result<(), Refusal> {
        if self.settled_phase(store::PATIENCE).await == Phase::Open {
            Ok(())
        } else {
            Err(store::unavailable())
        }
    }
}

/// Locks even after a panic elsewhere, which must end one room and no more.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
