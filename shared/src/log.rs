//! The log of what the server applied, packed the same way on the wire and in replays.
//!
//! An entry starts with one byte, whose bits are `gggg k sss`. `gggg` is the number of ticks since the last
//! entry, and 15 means that the rest of that number follows. `k` is set if the entry is a change of controls.
//! `sss` is the seat.

use serde::{Deserialize, Serialize};

use crate::{
    Seat, Tick,
    codec::{self, Malformed},
    game::{Controls, SeatEvent},
};

const LONG_GAP: u32 = 15;
const HOLD_BIT: u8 = Seat::LIMIT;

/// Something applied to a match between two steps.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum LogAction {
    Hold(Controls),
    /// An encoded `TurnBasedGame::Move`.
    Move(Vec<u8>),
    Seat(SeatEvent),
    /// Everyone has gone, so the match ends as it stands.
    Abandon,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LogEntry {
    pub(crate) tick: Tick,
    pub(crate) seat: Seat,
    pub(crate) action: LogAction,
}

/// Packs entries, which must come in tick order.
#[derive(Debug, Default)]
pub(crate) struct Log {
    bytes: Vec<u8>,
    last: Tick,
}

impl Log {
    pub(crate) fn starting_at(tick: Tick) -> Self {
        Self { bytes: Vec::new(), last: tick }
    }

    pub(crate) fn push(&mut self, entry: &LogEntry) {
        let gap = entry.tick.since(self.last);
        self.last = entry.tick;
        let kind = if matches!(entry.action, LogAction::Hold(_)) { HOLD_BIT } else { 0 };
        self.bytes.push((gap.min(LONG_GAP) as u8) << 4 | kind | entry.seat.0);
        if gap >= LONG_GAP {
            codec::append(&(gap - LONG_GAP), &mut self.bytes);
        }
        match &entry.action {
            LogAction::Hold(controls) => codec::append(controls, &mut self.bytes),
            other => codec::append(other, &mut self.bytes),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

/// Reads the entries of a log that started at `tick`. The iterator ends after its first error.
pub(crate) fn entries<B: AsRef<[u8]>>(bytes: B, tick: Tick) -> LogEntries<B> {
    LogEntries { bytes, read: 0, tick }
}

#[derive(Clone)]
pub(crate) struct LogEntries<B> {
    bytes: B,
    read: usize,
    tick: Tick,
}

impl<B: AsRef<[u8]>> Iterator for LogEntries<B> {
    type Item = Result<LogEntry, Malformed>;

    fn next(&mut self) -> Option<Self::Item> {
        let all = self.bytes.as_ref();
        let (&head, mut rest) = all[self.read..].split_first()?;
        let entry = read_entry(head, &mut rest, self.tick);
        match &entry {
            Ok(entry) => (self.read, self.tick) = (all.len() - rest.len(), entry.tick),
            Err(_) => self.read = all.len(),
        }
        Some(entry)
    }
}

fn read_entry(head: u8, bytes: &mut &[u8], last: Tick) -> Result<LogEntry, Malformed> {
    let gap = u32::from(head >> 4);
    let more = if gap == LONG_GAP { codec::take(bytes)? } else { 0 };
    let action =
        if head & HOLD_BIT == 0 { codec::take(bytes)? } else { LogAction::Hold(codec::take(bytes)?) };
    Ok(LogEntry { tick: last + gap + more, seat: Seat(head % Seat::LIMIT), action })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn entries_keep_their_released_bytes() {
        let mut log = Log::starting_at(Tick(100));
        for (tick, seat, action) in [
            (102, 4, LogAction::Hold(Controls(9))),
            (122, 1, LogAction::Seat(SeatEvent::Left)),
            (122, 0, LogAction::Move(vec![7])),
            (123, 0, LogAction::Abandon),
        ] {
            log.push(&LogEntry { tick: Tick(tick), seat: Seat(seat), action });
        }
        assert_eq!(log.into_bytes(), [0x2c, 9, 0xf1, 5, 2, 2, 0x00, 1, 1, 7, 0x10, 3]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(128))]

        #[test]
        fn what_is_packed_is_read_back(holds in prop::collection::vec((0..600_u32, 0..8_u8, any::<u32>()), 0..40)) {
            let (mut log, mut tick, mut written) = (Log::default(), Tick(0), Vec::new());
            for (gap, seat, controls) in holds {
                tick = tick + gap * gap / 600;
                let entry = LogEntry { tick, seat: Seat(seat), action: LogAction::Hold(Controls(controls)) };
                log.push(&entry);
                written.push(Ok(entry));
            }
            prop_assert_eq!(entries(log.into_bytes(), Tick(0)).collect::<Vec<_>>(), written);
        }

        #[test]
        fn any_bytes_read_as_ordered_entries_then_at_most_one_error(bytes: Vec<u8>) {
            let read: Vec<_> = entries(&bytes, Tick(0)).collect();
            prop_assert!(read.iter().rev().skip(1).all(Result::is_ok));
            prop_assert!(read.iter().flatten().is_sorted_by_key(|entry| entry.tick));
        }
    }
}
