//! A bot playing one seat of a recorded match.

use std::any::Any;

use super::recorder::Recorder;
use crate::{
    Seat, Tick,
    game::{BotLevel, Controls, SeatEvent},
    log::LogAction,
    rng::Rng,
    sim::Sim,
};

/// In a game with secrets, a bot takes this long over the first move of its turn, so that people can follow.
const FIRST_MOVE_TICKS: u32 = 45;

pub(crate) struct BotPlayer {
    seat: Seat,
    /// The game's own bot.
    state: Box<dyn Any + Send>,
    held: Controls,
    duty: Duty,
    /// When it next looks at the match.
    pub(crate) due: Tick,
}

#[derive(PartialEq, Eq)]
enum Duty {
    Playing,
    /// It is the substitute for a player whose connection has dropped, and it has not played for them yet.
    StandingBy,
}

impl BotPlayer {
    pub(crate) fn new(sim: &dyn Sim, seat: Seat, level: BotLevel, rng: Rng) -> Self {
        let state = sim.new_bot(seat, level, rng);
        Self { seat, state, held: Controls::NONE, duty: Duty::Playing, due: sim.tick() }
    }

    /// A bot that will take over the seat of an absent player after `wait_ticks`.
    pub(crate) fn substitute(sim: &dyn Sim, seat: Seat, wait_ticks: u32, rng: Rng) -> Self {
        let bot = Self::new(sim, seat, BotLevel::default(), rng);
        Self { duty: Duty::StandingBy, due: bot.due + wait_ticks, ..bot }
    }

    /// The tick at which a substitute will take over, unless it has already.
    pub(crate) fn takes_over_at(&self) -> Option<Tick> {
        (self.duty == Duty::StandingBy).then_some(self.due)
    }

    /// Tells the bot that a game with secrets has begun to await its move.
    pub(crate) fn begin_turn(&mut self, now: Tick) {
        self.due = self.due.max(now + FIRST_MOVE_TICKS);
    }

    /// Tells the bot that the room has released its controls, so that it presses them again.
    pub(crate) fn controls_released(&mut self) {
        self.held = Controls::NONE;
    }

    /// Makes a substitute start to play, unless the match is decided. Only now do the rules hear that the player
    /// is away, so a player who reloads the page and is quickly back loses no place.
    pub(crate) fn take_over(&mut self, recorder: &mut Recorder) {
        if self.duty == Duty::StandingBy && !recorder.sim().is_decided() {
            self.duty = Duty::Playing;
            recorder.apply_if_allowed(self.seat, LogAction::Seat(SeatEvent::Away));
        }
    }

    /// Thinks and acts, if it is due to.
    pub(crate) fn play(&mut self, recorder: &mut Recorder) {
        let now = recorder.sim().tick();
        if now < self.due {
            return;
        }
        self.take_over(recorder);
        if self.duty == Duty::StandingBy {
            return;
        }
        let plan = recorder.sim().think(self.seat, &mut *self.state);
        self.due = now + plan.rest_ticks.max(1);
        match plan.choice {
            Some(LogAction::Hold(controls)) if std::mem::replace(&mut self.held, controls) == controls => {}
            Some(action) => recorder.apply_if_allowed(self.seat, action),
            None => {}
        }
    }
}
