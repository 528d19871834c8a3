//! The results that are not in the database yet: a file for each, and their order.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use jiff::Timestamp;
use seedcade_shared::{MatchId, PlayerId, RoomCode, replay::Replay, room::Finished};
use serde::{Deserialize, Serialize};

use crate::{
    app::lock,
    folder::{self, base64_text},
};

/// Bounds the memory that an outage can take when the disk fails too.
const MAX_UNWRITTEN: usize = 10_000;

/// One file of the spool. A later release must read it, so it only gains optional fields.
#[derive(Serialize, Deserialize)]
struct ResultFile {
    room: RoomCode,
    ended: Timestamp,
    unranked: Option<String>,
    #[serde(default)]
    leavers: Vec<PlayerId>,
    #[serde(with = "base64_text")]
    replay: Vec<u8>,
}

/// A result, with where and when its match ended.
pub(super) struct Spooled {
    pub(super) room: RoomCode,
    pub(super) ended: Timestamp,
    pub(super) finished: Finished,
}

impl Spooled {
    fn read(file: &Path) -> io::Result<Self> {
        let unreadable = |why: String| io::Error::new(io::ErrorKind::InvalidData, why);
        let ResultFile { room, ended, unranked, leavers, replay } =
            serde_json::from_slice(&fs::read(file)?).map_err(|why| unreadable(why.to_string()))?;
        let replay = Replay::from_bytes(&replay).map_err(|why| unreadable(why.to_string()))?;
        let mut finished = Finished::new(replay, unranked);
        finished.leavers = leavers;
        Ok(Self { room, ended, finished })
    }

    fn write(&self, file: &Path) -> io::Result<()> {
        let Finished { replay, unranked, leavers, .. } = &self.finished;
        let (unranked, leavers, replay) = (unranked.clone(), leavers.clone(), replay.to_bytes());
        let content = ResultFile { room: self.room, ended: self.ended, unranked, leavers, replay };
        folder::write_safely(file, &serde_json::to_vec(&content)?)
    }
}

/// What is remembered of a waiting result, so that choosing the next one reads no file.
#[derive(Default)]
struct Waiting {
    /// Unknown while its file cannot be read.
    id: Option<MatchId>,
    players: Vec<PlayerId>,
    /// The result itself, if the disk would not take it.
    unwritten: Option<Arc<Spooled>>,
    /// The database takes other results and not this one, so no other waits for it.
    is_set_aside: bool,
}

impl Waiting {
    fn of(Spooled { finished, .. }: &Spooled) -> Self {
        let players = finished.replay.standings().iter().filter_map(|standing| standing.player).collect();
        Self { id: Some(finished.replay.id()), players, ..Self::default() }
    }
}

/// How many results are in each state.
#[derive(Default)]
pub(crate) struct Counts {
    pub(crate) waiting: usize,
    /// Unreadable files included.
    pub(crate) set_aside: usize,
    /// Those of either kind that only memory holds.
    pub(crate) unwritten: usize,
    /// Those that even memory had no room for.
    pub(crate) dropped: usize,
}

pub(super) struct Spool {
    folder: PathBuf,
    /// By file, whose names sort in the order of play.
    queue: Mutex<BTreeMap<PathBuf, Waiting>>,
    dropped: AtomicUsize,
}

impl Spool {
    /// Starts with whatever the last run left.
    pub(super) fn open(folder: PathBuf) -> Self {
        folder::files(&folder, folder::DRAFT).for_each(|draft| folder::finish_draft(&draft));
        let waiting = |file: PathBuf| {
            let waiting = Spooled::read(&file).map(|result| Waiting::of(&result)).unwrap_or_default();
            (file, waiting)
        };
        let queue = Mutex::new(folder::files(&folder, "json").map(waiting).collect());
        Self { folder, queue, dropped: AtomicUsize::new(0) }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn add(&self, result: Spooled) {
        let id = result.finished.replay.id();
        let number_of = |file: &PathBuf| file.file_name()?.to_str()?.split_once('-')?.0.parse::<i64>().ok();
        // After the last in the queue, even if the clock has stepped back.
        let after_last = lock(&self.queue).keys().rev().find_map(number_of).map_or(0, |last| last + 1);
        let file =
            self.folder.join(format!("{:015}-{id}.json", result.ended.as_millisecond().max(after_last)));
        let mut waiting = Waiting::of(&result);
        if let Err(error) = result.write(&file) {
            if self.unwritten().len() >= MAX_UNWRITTEN {
                self.dropped.fetch_add(1, Ordering::Relaxed);
                return tracing::error!(%id, "a result is lost: neither the database nor the data folder takes it");
            }
            tracing::error!(%id, "a result waits in memory alone: cannot write {}: {error}", file.display());
            waiting.unwritten = Some(Arc::new(result));
        }
        lock(&self.queue).insert(file, waiting);
    }

    /// Tries again to write the results that only memory holds.
    pub(super) fn write_unwritten(&self) {
        for (file, _) in self.unwritten().into_iter().take_while(|(file, result)| result.write(file).is_ok())
        {
            match lock(&self.queue).get_mut(&file) {
                Some(waiting) => waiting.unwritten = None,
                // It has been stored meanwhile.
                None => _ = fs::remove_file(file),
            }
        }
    }

    /// The oldest result that is not `busy` and has no player in an older one, since ratings follow the order of play.
    pub(super) fn next(&self, busy: &[PathBuf]) -> Option<PathBuf> {
        let mut in_older = BTreeSet::<PlayerId>::new();
        let queue = lock(&self.queue);
        let mut in_line = queue.iter().filter(|(_, waiting)| !waiting.is_set_aside);
        let (file, _) = in_line.find(|(file, Waiting { players, .. })| {
            let is_free = !busy.contains(file) && players.iter().all(|player| !in_older.contains(player));
            in_older.extend(players);
            is_free
        })?;
        Some(file.clone())
    }

    /// Oldest first.
    pub(super) fn those_set_aside(&self) -> Vec<PathBuf> {
        let queue = lock(&self.queue);
        queue.iter().filter(|(_, waiting)| waiting.is_set_aside).map(|(file, _)| file.clone()).collect()
    }

    pub(super) fn file_of(&self, id: MatchId) -> Option<PathBuf> {
        lock(&self.queue).iter().find(|(_, waiting)| waiting.id == Some(id)).map(|(file, _)| file.clone())
    }

    /// A file that is gone or damaged leaves the queue. One that may be readable later is set aside.
    pub(super) fn read(&self, file: &Path) -> Option<Arc<Spooled>> {
        let unwritten = lock(&self.queue).get(file)?.unwritten.clone();
        let error = match unwritten.map_or_else(|| Spooled::read(file).map(Arc::new), Ok) {
            Ok(result) => return Some(result),
            Err(error) => error,
        };
        match error.kind() {
            io::ErrorKind::NotFound => tracing::warn!("a result is given up: {} is gone", file.display()),
            io::ErrorKind::InvalidData => folder::mark_unreadable(file, &error.to_string()),
            _ => {
                self.set_aside(file, &error);
                return None;
            }
        }
        lock(&self.queue).remove(file);
        None
    }

    pub(super) fn set_aside(&self, file: &Path, why: &dyn std::fmt::Display) {
        if lock(&self.queue).get_mut(file).is_some_and(|it| !std::mem::replace(&mut it.is_set_aside, true)) {
            tracing::error!(
                "a result is set aside, and will be tried again: {why}. It is kept as {}",
                file.display()
            );
        }
    }

    /// A file that cannot be deleted does no harm, since a result is stored only once.
    pub(super) fn remove(&self, file: &Path) {
        lock(&self.queue).remove(file);
        fs::remove_file(file).ok();
    }

    pub(super) fn counts(&self) -> Counts {
        let mut counts = Counts {
            set_aside: folder::files(&self.folder, folder::UNREADABLE).count(),
            dropped: self.dropped.load(Ordering::Relaxed),
            ..Counts::default()
        };
        for waiting in lock(&self.queue).values() {
            *(if waiting.is_set_aside { &mut counts.set_aside } else { &mut counts.waiting }) += 1;
            counts.unwritten += usize::from(waiting.unwritten.is_some());
        }
        counts
    }

    fn unwritten(&self) -> Vec<(PathBuf, Arc<Spooled>)> {
        let queue = lock(&self.queue);
        queue.iter().filter_map(|(file, waiting)| Some((file.clone(), waiting.unwritten.clone()?))).collect()
    }
}
