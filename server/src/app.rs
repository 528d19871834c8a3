//! What every request and connection shares.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{address::Address, players::Players, rooms::Rooms, store::Store};

pub(crate) type App = Arc<Shared>;

pub(crate) struct Shared {
    pub(crate) store: Store,
    pub(crate) players: Players,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) address: Address,
    pub(crate) limits_rates: bool,
}

/// Locks even after a panic elsewhere, which must end one room and no more.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
