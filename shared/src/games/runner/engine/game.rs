//! A race: its countdown, its tick, its end and its standings.

use std::borrow::Cow;

use super::{
    bot::RunnerBot,
    button::RiseButton,
    course::Course,
    mode::RunnerMode,
    snapshot::{self, RunnerSnapshot, SavedRunner},
};
use crate::{
    Seat, TICKS_PER_SECOND,
    codec::{self, Malformed},
    game::{
        Controls, Game, GameInfo, LONGEST_RUN, Placing, Presence, RealTimeGame, SeatEvent, Setup, places,
    },
    games::runner::{DAZE_TICKS, Event, RISE, Runner, View},
    math::{Length, px_per_s},
};

/// The countdown before a race. A player who is alone has none.
pub(super) const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// How long a race goes on after the last runner is out, so that players see the crash.
const ENDING_TICKS: u8 = 36;
/// The downward speed of a squid that has hit something that hangs.
pub(super) const KNOCK_DOWN_SPEED: i32 = px_per_s(600);

/// A race of Squid Run or Flappy Duck.
#[derive(Clone)]
pub(crate) struct RunnerGame<M> {
    /// The ticks since the match was set up, including the countdown.
    ticks: u32,
    pub(super) course: Course<M>,
    pub(super) runners: Vec<Runner>,
    /// The ticks since the last runner went out.
    ending_ticks: u8,
}

impl<M: RunnerMode> RunnerGame<M> {
    fn new_runner(seat: Seat) -> Runner {
        let (drops, broken) = Default::default();
        let (body, hearts) = (M::START, M::HEARTS);
        Runner {
            seat,
            body,
            is_holding: false,
            hearts,
            dazed: 0,
            score: 0,
            feats: 0,
            ticks: 0,
            drops,
            broken,
        }
    }

    fn countdown(&self) -> u32 {
        if self.runners.len() > 1 { COUNTDOWN_TICKS.saturating_sub(self.ticks) } else { 0 }
    }

    /// Whether the race waits for the first press of its only runner.
    fn is_waiting(&self) -> bool {
        self.runners.len() == 1 && self.course.ticks() == 0 && self.ticks < M::WAITS_TICKS
    }

    /// Steps one runner for one tick.
    fn step_runner(runner: &mut Runner, course: &Course<M>, events: &mut Vec<Event>) {
        let (seat, was) = (runner.seat, runner.body);
        runner.dazed = runner.dazed.saturating_sub(1);
        let mut things = Cow::from(course.things());
        if !runner.broken.is_empty() {
            things.to_mut().retain(|thing| runner.has_left_whole(thing));
        }
        let struck = M::fly(&mut runner.body, RiseButton::held_if(runner.is_holding), &things, 0);
        if runner.is_holding && !was.was_held && runner.body.fall < was.fall {
            events.push(Event::Rose { seat });
        }
        M::reward(runner, course, events);
        let Some(into) = struck.filter(|_| runner.dazed == 0) else { return };
        (runner.hearts, runner.dazed) = (runner.hearts - 1, DAZE_TICKS);
        if into.hangs() {
            runner.body.fall = Length(KNOCK_DOWN_SPEED);
        }
        events.push(Event::Crashed { seat, into, hearts: runner.hearts });
    }
}

impl<M: RunnerMode> Game for RunnerGame<M> {
    const INFO: GameInfo = M::INFO;

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let runners = Seat::all().take(setup.seats.into()).map(Self::new_runner).collect();
        Self { ticks: 0, course: Course::after(setup.seed, 0), runners, ending_ticks: 0 }
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        if event == SeatEvent::Left {
            self.runners[seat.index()].hearts = 0;
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        let is_moving =
            self.countdown() == 0 && !self.is_waiting() && !self.runners.iter().all(Runner::is_out);
        View {
            countdown: self.countdown(),
            ticks: self.course.ticks(),
            distance: self.course.distance(),
            speed: Length(if is_moving { self.course.speed() } else { 0 }),
            things: self.course.things().into(),
            runners: self.runners.clone(),
            is_waiting: self.is_waiting(),
            zones: self.course.zones(),
        }
    }

    fn is_over(&self) -> bool {
        self.ending_ticks >= ENDING_TICKS || self.ticks >= LONGEST_RUN
    }

    fn is_decided(&self) -> bool {
        self.is_over() || self.runners.iter().all(Runner::is_out)
    }

    fn placings(&self) -> Vec<Placing> {
        let places = places(self.runners.iter().map(|runner| (Presence::Here, runner.score)));
        let placing = |(runner, place): (&Runner, u8)| {
            let mut stats = vec![
                (M::FEATS_STAT, runner.feats.into()),
                ("seconds", (runner.ticks / TICKS_PER_SECOND).into()),
            ];
            if !M::MEDALS.is_empty() {
                stats.push(("medals", M::MEDALS.partition_point(|&feats| feats <= runner.feats) as i64));
            }
            Placing::new(place, runner.score.into()).with_stats(stats)
        };
        self.runners.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(&RunnerSnapshot {
            ticks: self.ticks,
            course_ticks: self.course.ticks(),
            ending_ticks: self.ending_ticks,
            runners: self.runners.iter().cloned().map(SavedRunner).collect(),
        })
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let RunnerSnapshot { ticks, course_ticks, ending_ticks, runners } =
            snapshot::decode::<M>(setup.seats, snapshot)?;
        let runners = runners.into_iter().map(|SavedRunner(runner)| runner).collect();
        Ok(Self { ticks, course: Course::after(setup.seed, course_ticks), runners, ending_ticks })
    }
}

impl<M: RunnerMode> RealTimeGame for RunnerGame<M> {
    type Bot = RunnerBot<M>;

    fn hold(&mut self, seat: Seat, controls: Controls) {
        self.runners[seat.index()].is_holding = controls.has(RISE);
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        let mut is_held_up = self.countdown() > 0;
        if self.is_waiting() {
            let runner = &mut self.runners[0];
            is_held_up = !runner.is_holding || runner.body.was_held;
            runner.body.was_held &= runner.is_holding;
        }
        self.ticks += 1;
        if self.runners.iter().all(Runner::is_out) {
            self.ending_ticks += 1;
        } else if !is_held_up {
            self.course.advance();
            for runner in self.runners.iter_mut().filter(|runner| !runner.is_out()) {
                Self::step_runner(runner, &self.course, events);
                runner.ticks = self.course.ticks();
            }
        }
    }
}
