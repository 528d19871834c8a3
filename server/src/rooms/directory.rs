//! The list of live rooms, by code. Each room keeps its own summary here up to date.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard},
};

use seedcade_shared::{RoomCode, room::Summary};

use super::messages::RoomHandle;
use crate::{mutex::lock, store::RoomId};

pub(super) struct LiveRoom {
    pub(super) id: RoomId,
    pub(super) handle: RoomHandle,
    pub(super) summary: Summary,
}

pub(super) type RoomsByCode = HashMap<RoomCode, LiveRoom>;

#[derive(Default)]
pub(super) struct RoomDirectory(Mutex<RoomsByCode>);

impl RoomDirectory {
    /// Locks the list, for a caller that must look at it and change it in one step.
    pub(super) fn lock(&self) -> MutexGuard<'_, RoomsByCode> {
        lock(&self.0)
    }

    pub(super) fn handle(&self, code: RoomCode) -> Option<RoomHandle> {
        self.lock().get(&code).map(|room| room.handle.clone())
    }

    pub(super) fn handles_where(&self, is_wanted: impl Fn(&Summary) -> bool) -> Vec<RoomHandle> {
        self.lock().values().filter(|room| is_wanted(&room.summary)).map(|room| room.handle.clone()).collect()
    }

    pub(super) fn update(&self, summary: Summary) {
        if let Some(room) = self.lock().get_mut(&summary.code) {
            room.summary = summary;
        }
    }

    pub(super) fn remove(&self, code: RoomCode) {
        self.lock().remove(&code);
    }
}
