//! A match that writes its log as it is played.

use std::any::Any;

use serde::{Deserialize, Serialize};

use super::{MAX_FILE_BYTES, Replay};
use crate::{
    ErrorCode, MatchId, PlayerId, Refusal, Seat, Tick,
    codec::Malformed,
    game::{BotLevel, Controls, Presence, SeatEvent, Setup, Sim, Standing},
    games,
    log::{self, Action, Entry, Log},
    rng::Rng,
};

/// The seats of a match share this equally. The rest of a replay file needs far less than what is left.
pub(crate) const MAX_LOG_BYTES: usize = MAX_FILE_BYTES - (64 << 10);

/// Whose a seat's standing is.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sitter {
    pub(crate) player: Option<PlayerId>,
    pub(crate) bot: Option<BotLevel>,
}

impl Sitter {
    pub(super) fn of(standing: &Standing) -> Self {
        Self { player: standing.player, bot: standing.bot }
    }
}

/// A match part of the way through, as it is stored.
#[derive(Serialize, Deserialize)]
pub(crate) struct Recording {
    pub(crate) id: MatchId,
    pub(crate) setup: Setup,
    pub(crate) tick: Tick,
    /// Spares playing the whole log again.
    state: Vec<u8>,
    pub(crate) log: Vec<u8>,
}

/// What the log says of one seat so far.
#[derive(Clone, Copy, Default)]
struct SeatRecord {
    held: Controls,
    presence: Presence,
    log_bytes: usize,
}

impl SeatRecord {
    /// Takes an action in, and says whether it changes the match.
    fn note(&mut self, action: &Action) -> bool {
        match *action {
            Action::Hold(controls) => std::mem::replace(&mut self.held, controls) != controls,
            Action::Seat(SeatEvent::TimedOut) | Action::Move(_) | Action::Abandon => true,
            Action::Seat(event) => {
                let after = self.presence.after(event);
                std::mem::replace(&mut self.presence, after) != after
            }
        }
    }
}

/// The only way to change an authoritative match, so that nothing escapes the log.
pub(crate) struct Recorder {
    pub(crate) id: MatchId,
    pub(crate) setup: Setup,
    sim: Box<dyn Sim>,
    log: Log,
    seats: Vec<SeatRecord>,
    /// What [`Recorder::take_news`] has not handed out. Unlike the log it has the actions that changed nothing,
    /// because a client takes each as the answer to an input.
    news: Log,
}

impl Recorder {
    pub(crate) fn new(id: MatchId, setup: Setup) -> Result<Self, Refusal> {
        let sim = games::listing(&setup.game)?.start(&setup)?;
        let seats = vec![SeatRecord::default(); setup.seats.into()];
        Ok(Self { id, setup, sim, log: Log::default(), seats, news: Log::default() })
    }

    /// `log` is this match's, or nothing if that is stored apart.
    pub(crate) fn save(&self, log: &[u8]) -> Recording {
        let (id, setup, log) = (self.id, self.setup.clone(), log.to_vec());
        Recording { id, setup, tick: self.sim.tick(), state: self.sim.snapshot(), log }
    }

    /// Takes a recording up again, and plays on to `until` through `more` of its log.
    pub(crate) fn resume(saved: Recording, more: &[u8], until: Tick) -> Result<Self, Refusal> {
        let damaged =
            |why| Refusal::new(ErrorCode::Malformed, format!("The saved match cannot be read: {why}."));
        let mut recorder = Self::new(saved.id, saved.setup)?;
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
        recorder.take_news();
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

    #[cfg(test)]
    pub(crate) fn disguise(&mut self, viewer: Option<Seat>, rng: &mut Rng) {
        self.sim.disguise(viewer, rng);
    }

    /// A seat that fills its share of the log is made to leave. Ending the match instead would let a loser undo it.
    pub(crate) fn apply(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        if self.is_full(seat) && action != Action::Abandon {
            let why = "Your seat has done more than a replay can hold, and is out of the match.";
            return Err(Refusal::new(ErrorCode::IllegalMove, why));
        }
        self.record(seat, action)?;
        if self.is_full(seat) && !self.sim.is_decided() {
            self.record(seat, Action::Seat(SeatEvent::Left)).ok();
        }
        Ok(())
    }

    fn is_full(&self, seat: Seat) -> bool {
        self.seats.get(seat.index()).is_some_and(|seat| seat.log_bytes >= MAX_LOG_BYTES / self.seats.len())
    }

    fn record(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        self.sim.apply(seat, &action)?;
        let entry = Entry { tick: self.sim.tick(), seat, action };
        self.write(&entry);
        self.news.push(&entry);
        Ok(())
    }

    fn write(&mut self, entry: &Entry) {
        let (seat, before) = (&mut self.seats[entry.seat.index()], self.log.bytes().len());
        if seat.note(&entry.action) {
            self.log.push(entry);
            seat.log_bytes += self.log.bytes().len() - before;
        }
    }

    /// Applies an action that nobody is waiting to hear about. A refusal leaves no trace.
    pub(crate) fn offer(&mut self, seat: Seat, action: Action) {
        self.apply(seat, action).ok();
    }

    pub(crate) fn run_to(&mut self, tick: Tick) {
        self.sim.run_to(tick);
    }

    pub(crate) fn clear_events(&mut self) {
        self.sim.clear_events();
    }

    pub(crate) fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    /// The entries since the last call, packed from the tick of that call.
    pub(crate) fn take_news(&mut self) -> Vec<u8> {
        std::mem::replace(&mut self.news, Log::starting_at(self.sim.tick())).into_bytes()
    }

    pub(crate) fn finish(self, sitter: impl Fn(Seat) -> Option<Sitter>) -> Replay {
        Replay {
            id: self.id,
            seed_hash: self.setup.seed.hash(),
            setup: self.setup,
            ticks: self.sim.tick(),
            log: self.log.into_bytes(),
            standings: standings(&*self.sim, sitter),
            final_hash: self.sim.hash(),
        }
    }
}

pub(super) fn standings(sim: &dyn Sim, sitter: impl Fn(Seat) -> Option<Sitter>) -> Vec<Standing> {
    let mut standings: Vec<_> = Seat::all()
        .zip(sim.placings())
        .map(|(seat, placing)| Standing {
            seat,
            player: sitter(seat).and_then(|sitter| sitter.player),
            bot: sitter(seat).and_then(|sitter| sitter.bot),
            place: placing.place,
            score: placing.score,
            stats: placing.stats.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        })
        .collect();
    standings.sort_by_key(|standing| standing.place);
    standings
}

/// A bot at work in one seat.
pub(crate) struct BotSeat {
    seat: Seat,
    mind: Box<dyn Any + Send>,
    held: Controls,
    /// When it next looks at the match.
    pub(crate) due: Tick,
    /// It minds the seat of an absent player, and has not played for them yet.
    pub(crate) is_standing_by: bool,
}

impl BotSeat {
    pub(crate) fn new(sim: &dyn Sim, seat: Seat, level: BotLevel, rng: Rng) -> Self {
        Self {
            seat,
            mind: sim.bot(seat, level, rng),
            held: Controls::NONE,
            due: sim.tick(),
            is_standing_by: false,
        }
    }

    /// Notes that the room has released its controls.
    pub(crate) fn let_go(&mut self) {
        self.held = Controls::NONE;
    }

    /// Tells the rules that the player is away, unless the match is decided. They do not hear of it any sooner,
    /// so a reload costs no place, whatever happens in the match meanwhile.
    pub(crate) fn take_over(&mut self, recorder: &mut Recorder) {
        if self.is_standing_by && !recorder.sim.is_decided() {
            self.is_standing_by = false;
            recorder.offer(self.seat, Action::Seat(SeatEvent::Away));
        }
    }

    /// Acts, if it has rested for long enough.
    pub(crate) fn play(&mut self, recorder: &mut Recorder) {
        let now = recorder.sim.tick();
        if now < self.due {
            return;
        }
        self.take_over(recorder);
        if self.is_standing_by {
            return;
        }
        let plan = recorder.sim.think(self.seat, &mut *self.mind);
        self.due = now + plan.rest_ticks.max(1);
        if plan.controls != self.held {
            self.held = plan.controls;
            recorder.offer(self.seat, Action::Hold(plan.controls));
        }
        if let Some(play) = plan.play {
            recorder.offer(self.seat, play);
        }
    }
}
