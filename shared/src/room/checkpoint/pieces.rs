//! Cuts a room into the pieces of a checkpoint, and puts them together again.

use std::ops::Range;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{layout::SavedRoom, v1::RoomV1};
use crate::{
    ErrorCode, MatchId, Refusal, TICKS_PER_SECOND, Tick, codec,
    replay::{Recorder, Recording},
    sim::Arcade,
};

/// A new whole is made this often, so that the log since then is quick to play again.
const WHOLE_EVERY_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// A tail is written again with each checkpoint, so once it has this much log, that moves to a log part.
const MAX_TAIL_LOG_BYTES: u32 = 128;

/// What to store of a room. Keep the newest `whole`, the newest `tail` and every `log` part.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The whole room, when one is due. It holds the seed, which may be secret.
    pub whole: Option<Vec<u8>>,
    /// What the matches have added to their logs since the last `whole` or `log` part.
    pub tail: Vec<u8>,
    /// The log before `tail`. Only [`Room::incremental_checkpoint`](crate::room::Room::incremental_checkpoint) gives it.
    pub log: Option<LogPart>,
}

/// A piece of the running matches' logs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct LogPart {
    /// How many bytes come before it. A part that starts at 0 replaces all the earlier ones.
    pub start: u32,
    /// What the log has gained since the last part.
    pub bytes: Vec<u8>,
}

/// Where a checkpoint keeps the log up to its whole.
#[derive(Clone, Copy)]
pub(crate) enum LogStorage {
    InWhole,
    InParts,
}

/// A new layout becomes a new variant, so that running rooms survive an upgrade.
#[derive(Serialize, Deserialize)]
enum Whole {
    #[serde(skip_serializing)]
    V1(Box<RoomV1>),
    /// Each match's log is what its recording holds, and then its pieces in the first `part_bytes` of the parts.
    V2 { room: Box<SavedRoom>, part_bytes: u32 },
}

/// A checkpoint's tail is one of these for each running match.
#[derive(Serialize, Deserialize)]
struct Tail {
    /// The tick of the whole that it continues, and how much of the log comes before its own.
    from: LogPosition,
    until: Tick,
    log: Vec<u8>,
}

/// A log part is one of these for each running match.
#[derive(Serialize, Deserialize)]
struct LogPiece {
    id: MatchId,
    log: Vec<u8>,
}

/// A point in a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct LogPosition {
    id: MatchId,
    tick: Tick,
    log_bytes: u32,
}

impl LogPosition {
    fn of(recorder: &Recorder) -> Self {
        Self { id: recorder.id, tick: recorder.sim().tick(), log_bytes: recorder.log().len() as u32 }
    }
}

/// Remembers what has been handed out for storing, so that each checkpoint holds only what is new.
#[derive(Default)]
pub(crate) struct CheckpointWriter {
    /// Where each match's tail starts.
    tails: Vec<LogPosition>,
    /// Where the matches stood at the last checkpoint. It is `None` when the next one needs a whole.
    written: Option<Vec<LogPosition>>,
    part_bytes: u32,
}

impl CheckpointWriter {
    /// Something other than the matches' logs has changed, and a tail cannot hold that.
    pub(crate) fn room_changed(&mut self) {
        self.written = None;
    }

    /// The next checkpoint, if anything has changed.
    pub(in crate::room) fn next(
        &mut self,
        recorders: &[&Recorder],
        storage: LogStorage,
        save: impl FnOnce() -> SavedRoom,
    ) -> Option<Checkpoint> {
        let here: Vec<_> = recorders.iter().copied().map(LogPosition::of).collect();
        let since_tails = || self.tails.iter().zip(&here);
        let is_whole_recent = since_tails().all(|(from, to)| to.tick.since(from.tick) < WHOLE_EVERY_TICKS);
        match self.written.replace(here.clone()) {
            Some(written) if written == here => None,
            Some(_) if is_whole_recent => {
                let tail_bytes: u32 = since_tails().map(|(from, to)| to.log_bytes - from.log_bytes).sum();
                let is_part_due = matches!(storage, LogStorage::InParts) && tail_bytes > MAX_TAIL_LOG_BYTES;
                let log = is_part_due.then(|| self.next_part(recorders));
                if is_part_due {
                    self.tails.iter_mut().zip(&here).for_each(|(from, to)| from.log_bytes = to.log_bytes);
                }
                let tail = self.tails.iter().zip(recorders).flat_map(|(&from, recorder)| {
                    let log = recorder.log()[from.log_bytes as usize..].to_vec();
                    codec::encode(&Tail { from, until: recorder.sim().tick(), log })
                });
                Some(Checkpoint { whole: None, tail: tail.collect(), log })
            }
            _ => {
                let log = matches!(storage, LogStorage::InParts).then(|| self.next_part(recorders));
                self.tails = here;
                let whole = Whole::V2 { room: Box::new(save()), part_bytes: self.part_bytes };
                Some(Checkpoint { whole: Some(codec::encode(&whole)), tail: Vec::new(), log })
            }
        }
    }

    /// The parts start again with each round.
    fn next_part(&mut self, recorders: &[&Recorder]) -> LogPart {
        let stored =
            |recorder: &Recorder| Some(self.tails.iter().find(|it| it.id == recorder.id)?.log_bytes as usize);
        let start =
            if recorders.iter().any(|recorder| stored(recorder).is_some()) { self.part_bytes } else { 0 };
        let piece = |recorder: &&Recorder| {
            let log = recorder.log()[stored(recorder).unwrap_or(0)..].to_vec();
            (!log.is_empty()).then(|| codec::encode(&LogPiece { id: recorder.id, log }))
        };
        let bytes: Vec<u8> = recorders.iter().filter_map(piece).flatten().collect();
        self.part_bytes = start + bytes.len() as u32;
        LogPart { start, bytes }
    }
}

/// The pieces of a checkpoint, as they come back from storage.
#[derive(Clone, Copy)]
pub(crate) struct StoredRoom<'a> {
    pub(crate) whole: &'a [u8],
    /// The log parts, joined in order.
    pub(crate) log: &'a [u8],
    pub(crate) tail: &'a [u8],
}

impl StoredRoom<'_> {
    pub(in crate::room) fn decode(self) -> Result<SavedRoom, Refusal> {
        let (mut room, part_bytes) =
            match codec::decode(self.whole).map_err(|why| unreadable(&why.to_string()))? {
                Whole::V1(room) => return Ok((*room).into()),
                Whole::V2 { room, part_bytes } => (*room, part_bytes),
            };
        let pieces = self.log.get(..part_bytes as usize).and_then(decode_all::<LogPiece>);
        for LogPiece { id, log } in pieces.ok_or_else(|| unreadable("part of its log is missing"))? {
            let mut running = room.tables.iter_mut().filter_map(|table| table.running.as_mut());
            running.find(|it| it.recording.id == id).into_iter().for_each(|it| it.recording.log.extend(&log));
        }
        Ok(room)
    }

    /// Restores a match in the whole, and plays its tail on top of it.
    pub(crate) fn resume_match(self, arcade: &Arcade, recording: Recording) -> Result<Recorder, Refusal> {
        // A tail that continues a different whole is ignored.
        let mut tails = decode_all::<Tail>(self.tail).into_iter().flatten();
        let tail = tails.find(|tail| (tail.from.id, tail.from.tick) == (recording.id, recording.tick));
        let more = tail.and_then(|Tail { from, until, log }| {
            let between = self.log_between(from.id, recording.log.len()..from.log_bytes as usize)?;
            Some((until, [between, log].concat()))
        });
        let (until, more) = more.unwrap_or((recording.tick, Vec::new()));
        Recorder::resume(arcade, recording, &more, until)
    }

    /// These bytes of a match's log, if the parts have them.
    fn log_between(self, id: MatchId, bytes: Range<usize>) -> Option<Vec<u8>> {
        if bytes.start == bytes.end {
            return Some(Vec::new());
        }
        let pieces = decode_all::<LogPiece>(self.log)?.into_iter().filter(|piece| piece.id == id);
        pieces.flat_map(|piece| piece.log).collect::<Vec<_>>().get(bytes).map(Vec::from)
    }
}

/// Decodes values that follow each other until `bytes` ends.
fn decode_all<T: DeserializeOwned>(mut bytes: &[u8]) -> Option<Vec<T>> {
    std::iter::from_fn(|| (!bytes.is_empty()).then(|| codec::take(&mut bytes).ok())).collect()
}

pub(crate) fn unreadable(why: &str) -> Refusal {
    Refusal::new(ErrorCode::Malformed, format!("The checkpoint cannot be read: {why}."))
}
