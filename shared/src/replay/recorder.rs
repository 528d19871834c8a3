//! A match that writes its log as it is played.

use std::any::Any;

use serde::{Deserialize, Serialize};

use super::Replay;
use crate::{
    ErrorCode, MatchId, PlayerId, Refusal, Seat, Tick,
    game::{BotLevel, Controls, Presence, Setup, Sim, Standing},
    games,
    log::{self, Action, Entry, Log},
    rng::Rng,
};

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

/// The only way to change an authoritative match, so that nothing escapes the log.
pub(crate) struct Recorder {
    pub(crate) id: MatchId,
    pub(crate) setup: Setup,
    sim: Box<dyn Sim>,
    log: Log,
    /// The end of the log that [`Recorder::take_news`] has not handed out.
    news: Log,
}

impl Recorder {
    pub(crate) fn new(id: MatchId, setup: Setup) -> Result<Self, Refusal> {
        let sim = games::listing(&setup.game)?.start(&setup)?;
        Ok(Self { id, setup, sim, log: Log::default(), news: Log::default() })
    }

    pub(crate) fn save(&self) -> Recording {
        let (id, setup, log) = (self.id, self.setup.clone(), self.log().to_vec());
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
            if index >= applied {
                recorder.sim.run_to(entry.tick);
                recorder.sim.apply(entry.seat, &entry.action)?;
            }
            recorder.log.push(&entry);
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
        let own = log::entries(self.log(), Tick(0)).flatten().filter(|entry| entry.seat == seat);
        own.fold(Presence::Here, |presence, entry| match entry.action {
            Action::Seat(event) => presence.after(event),
            _ => presence,
        })
    }

    pub(crate) fn sim(&self) -> &dyn Sim {
        &*self.sim
    }

    #[cfg(test)]
    pub(crate) fn disguise(&mut self, viewer: Option<Seat>, rng: &mut Rng) {
        self.sim.disguise(viewer, rng);
    }

    pub(crate) fn apply(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        self.sim.apply(seat, &action)?;
        let entry = Entry { tick: self.sim.tick(), seat, action };
        self.log.push(&entry);
        self.news.push(&entry);
        Ok(())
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
}

impl BotSeat {
    pub(crate) fn new(sim: &dyn Sim, seat: Seat, level: BotLevel, rng: Rng) -> Self {
        Self { seat, mind: sim.bot(seat, level, rng), held: Controls::NONE, due: sim.tick() }
    }

    /// Notes that the room has released its controls.
    pub(crate) fn let_go(&mut self) {
        self.held = Controls::NONE;
    }

    /// Acts, if it has rested for long enough.
    pub(crate) fn play(&mut self, recorder: &mut Recorder) {
        let now = recorder.sim.tick();
        if now < self.due {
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
