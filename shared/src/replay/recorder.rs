//! A match that writes its log as it is played.

use serde::{Deserialize, Serialize};

use super::{
    file::{MAX_FILE_BYTES, Replay},
    standings::{SeatOwner, standings},
};
use crate::{
    ErrorCode, MatchId, Refusal, Seat, Tick,
    codec::Malformed,
    game::{Controls, Presence, SeatEvent, Setup},
    log::{self, Log, LogAction, LogEntry},
    sim::{Arcade, Sim},
};

/// The most bytes in a log. Each seat has an equal share. The 64 KiB left over is ample for the rest of the file.
pub(crate) const MAX_LOG_BYTES: usize = MAX_FILE_BYTES - (64 << 10);

/// An unfinished match, as a checkpoint stores it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Recording {
    pub(crate) id: MatchId,
    pub(crate) setup: Setup,
    pub(crate) tick: Tick,
    /// A snapshot at `tick`, so that resuming need not play the whole log again.
    state: Vec<u8>,
    pub(crate) log: Vec<u8>,
}

/// What the log says of one seat so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct SeatRecord {
    held: Controls,
    presence: Presence,
    log_bytes: usize,
}

impl SeatRecord {
    /// The actions that would now be left out of the log.
    pub(crate) fn repeats(self) -> impl Iterator<Item = LogAction> {
        let events = [SeatEvent::Away, SeatEvent::Back, SeatEvent::Left].map(LogAction::Seat);
        [LogAction::Hold(self.held)].into_iter().chain(events).filter(move |action| !{ self }.note(action))
    }

    /// Updates the record, and returns whether the action changes the match and so belongs in the log.
    pub(crate) fn note(&mut self, action: &LogAction) -> bool {
        match *action {
            LogAction::Hold(controls) => std::mem::replace(&mut self.held, controls) != controls,
            LogAction::Seat(SeatEvent::TimedOut) | LogAction::Move(_) | LogAction::Abandon => true,
            LogAction::Seat(event) => {
                let after = self.presence.after(event);
                std::mem::replace(&mut self.presence, after) != after
            }
        }
    }
}

/// A running match and its log. Every change to the match goes through here, so the log misses nothing.
pub(crate) struct Recorder {
    pub(crate) id: MatchId,
    pub(crate) setup: Setup,
    sim: Box<dyn Sim>,
    log: Log,
    seats: Vec<SeatRecord>,
    /// The entries that clients have not been sent yet. Unlike `log`, it keeps the actions that changed nothing,
    /// because a client waits for each of its inputs to be acknowledged.
    unsent: Log,
}

impl Recorder {
    pub(crate) fn new(arcade: &Arcade, id: MatchId, setup: Setup) -> Result<Self, Refusal> {
        let sim = arcade.start(&setup)?;
        let seats = vec![SeatRecord::default(); setup.seats.into()];
        Ok(Self { id, setup, sim, log: Log::default(), seats, unsent: Log::default() })
    }

    /// Pass this match's own log as `log`, or an empty one if the log is stored separately.
    pub(crate) fn save(&self, log: &[u8]) -> Recording {
        let (id, setup, log) = (self.id, self.setup.clone(), log.to_vec());
        Recording { id, setup, tick: self.sim.tick(), state: self.sim.snapshot(), log }
    }

    /// Restores a recording, and then plays `more` of its log, up to the tick `until`.
    pub(crate) fn resume(
        arcade: &Arcade,
        saved: Recording,
        more: &[u8],
        until: Tick,
    ) -> Result<Self, Refusal> {
        let damaged =
            |why| Refusal::new(ErrorCode::Malformed, format!("The saved match cannot be read: {why}."));
        let mut recorder = Self::new(arcade, saved.id, saved.setup)?;
        recorder.sim.restore(&recorder.setup, saved.tick, &saved.state).map_err(damaged)?;
        let applied = log::entries(&saved.log, Tick(0)).count();
        for (index, entry) in log::entries([&saved.log, more].concat(), Tick(0)).enumerate() {
            let entry = entry.map_err(damaged)?;
            if entry.seat.0 >= recorder.setup.seats {
                return Err(damaged(Malformed::Invalid));
            }
            if index >= applied {
                recorder.sim.run_to(entry.tick);
                recorder.sim.apply(entry.seat, &entry.action)?;
            }
            recorder.write(&entry);
        }
        recorder.run_to(until);
        recorder.clear_events();
        recorder.take_unsent();
        Ok(recorder)
    }

    pub(crate) fn log(&self) -> &[u8] {
        self.log.bytes()
    }

    /// Whether a seat's player is there, as far as the log says.
    pub(crate) fn presence(&self, seat: Seat) -> Presence {
        self.seats[seat.index()].presence
    }

    pub(crate) fn sim(&self) -> &dyn Sim {
        &*self.sim
    }

    /// Tests may change the match behind the log's back.
    #[cfg(test)]
    pub(crate) fn sim_mut(&mut self) -> &mut dyn Sim {
        &mut *self.sim
    }

    /// Applies an action and logs it. A seat that fills its share of the log is made to leave. If the match ended
    /// instead, a losing player could cancel it by flooding the log.
    pub(crate) fn apply(&mut self, seat: Seat, action: LogAction) -> Result<(), Refusal> {
        if self.is_full(seat) && action != LogAction::Abandon {
            let why = "Your seat has done more than a replay can hold, and is out of the match.";
            return Err(Refusal::new(ErrorCode::IllegalMove, why));
        }
        self.record(seat, action)?;
        if self.is_full(seat) && !self.sim.is_decided() {
            self.record(seat, LogAction::Seat(SeatEvent::Left)).ok();
        }
        Ok(())
    }

    fn is_full(&self, seat: Seat) -> bool {
        self.seats.get(seat.index()).is_some_and(|seat| seat.log_bytes >= MAX_LOG_BYTES / self.seats.len())
    }

    fn record(&mut self, seat: Seat, action: LogAction) -> Result<(), Refusal> {
        self.sim.apply(seat, &action)?;
        let entry = LogEntry { tick: self.sim.tick(), seat, action };
        self.write(&entry);
        self.unsent.push(&entry);
        Ok(())
    }

    fn write(&mut self, entry: &LogEntry) {
        let (seat, before) = (&mut self.seats[entry.seat.index()], self.log.bytes().len());
        if seat.note(&entry.action) {
            self.log.push(entry);
            seat.log_bytes += self.log.bytes().len() - before;
        }
    }

    /// Like [`Recorder::apply`], for an action whose refusal nobody needs to hear about.
    pub(crate) fn apply_if_allowed(&mut self, seat: Seat, action: LogAction) {
        self.apply(seat, action).ok();
    }

    pub(crate) fn run_to(&mut self, tick: Tick) {
        self.sim.run_to(tick);
    }

    pub(crate) fn clear_events(&mut self) {
        self.sim.clear_events();
    }

    pub(crate) fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Takes the entries since the last call. Their ticks are counted from the tick of that call.
    pub(crate) fn take_unsent(&mut self) -> Vec<u8> {
        std::mem::replace(&mut self.unsent, Log::starting_at(self.sim.tick())).into_bytes()
    }

    pub(crate) fn finish(self, owner_of: impl Fn(Seat) -> SeatOwner) -> Replay {
        Replay {
            id: self.id,
            seed_hash: self.setup.seed.hash(),
            setup: self.setup,
            ticks: self.sim.tick(),
            log: self.log.into_bytes(),
            standings: standings(&*self.sim, owner_of),
            final_hash: self.sim.hash(),
        }
    }
}
