//! Squid Run and Flappy Duck: everyone races the same endless course, with one button.
//!
//! All runners are level with each other at `x` = 0, and the course moves past them.

mod bot;
mod course;
mod duck;
mod route;
mod squid;
#[cfg(test)]
mod tests;
mod view;

pub use view::{Body, Event, Kind, Runner, Thing, View};

use self::course::Course;
pub(crate) use self::{duck::Duck, squid::Squid};
use crate::{
    Seat, TICKS_PER_SECOND,
    codec::{self, Malformed},
    game::{
        Controls, Game, GameInfo, LONGEST_RUN, Placing, Presence, RealTimeGame, SeatEvent, Setup, places,
    },
    math::{Length, px},
    rng::Rng,
};

/// Squid Run's name in URLs and messages.
pub const SQUID_RUN: &str = "squid-run";
/// Flappy Duck's.
pub const FLAPPY_DUCK: &str = "flappy-duck";
/// The squid jets while it is held, and the duck flaps when it is pressed.
pub const RISE: Controls = Controls(1);
/// How far the floor is below the ceiling.
pub const FLOOR: Length = Length(px(640));
/// A full store of ink.
pub const FULL_INK: u8 = 200;

/// Someone alone starts at once.
const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// Long enough to see the last crash.
const LINGER_TICKS: u8 = 36;
/// After a crash, a runner passes through things for this long.
const DAZE_TICKS: u8 = 90;
/// Speed and difficulty stop rising after this long.
const HARDEST_AFTER_SECONDS: u32 = 150;

/// What sets one runner game apart from the other.
pub(crate) trait Sport: Clone + Send + 'static {
    const INFO: GameInfo;
    const HEARTS: u8;
    const START: Body;
    /// Per tick: at the start, and at its hardest.
    const SPEEDS: [i32; 2];
    /// A course is laid in stretches of this length.
    const STRETCH: i32;
    /// The stat that [`Runner::feats`] is recorded as.
    const FEATS: &'static str;

    /// The things of the `nth` stretch, measured from its start.
    fn lay(nth: u32, rng: &mut Rng) -> Vec<Thing>;

    /// Moves a body through one tick in which it is at `x`, and gives what it runs into.
    fn fly(body: &mut Body, is_held: bool, things: &[Thing], x: i32) -> Option<Kind>;

    /// Gives the points for the tick that has just passed.
    fn reward(runner: &mut Runner, course: &Course<Self>, events: &mut Vec<Event>);

    /// A guess at whether to hold the button, which a search tries first.
    fn is_too_low(body: &Body, things: &[Thing], x: i32) -> bool;
}

#[derive(Clone)]
pub(crate) struct Race<S> {
    /// Since the setup, the countdown included.
    ticks: u32,
    course: Course<S>,
    runners: Vec<Runner>,
    /// Since the last runner went out.
    lingered: u8,
}

impl<S: Sport> Race<S> {
    fn countdown(&self) -> u32 {
        if self.runners.len() > 1 { COUNTDOWN_TICKS.saturating_sub(self.ticks) } else { 0 }
    }

    fn run(runner: &mut Runner, course: &Course<S>, events: &mut Vec<Event>) {
        let (seat, was) = (runner.seat, runner.body);
        runner.dazed = runner.dazed.saturating_sub(1);
        let struck = S::fly(&mut runner.body, runner.is_holding, course.things(), 0);
        if runner.is_holding && !was.was_held && runner.body.fall < was.fall {
            events.push(Event::Rose { seat });
        }
        S::reward(runner, course, events);
        let Some(into) = struck.filter(|_| runner.dazed == 0) else { return };
        (runner.hearts, runner.dazed) = (runner.hearts - 1, DAZE_TICKS);
        if into.hangs() {
            runner.body.fall = Length(squid::KNOCK);
        }
        events.push(Event::Crashed { seat, into, hearts: runner.hearts });
    }
}

impl<S: Sport> Game for Race<S> {
    const INFO: GameInfo = S::INFO;

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let runners = Seat::all().take(setup.seats.into()).map(Runner::new::<S>).collect();
        Self { ticks: 0, course: Course::after(setup.seed, 0), runners, lingered: 0 }
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        if event == SeatEvent::Left {
            self.runners[seat.index()].hearts = 0;
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        let is_moving = self.countdown() == 0 && !self.runners.iter().all(Runner::is_out);
        View {
            countdown: self.countdown(),
            ticks: self.course.ticks(),
            distance: self.course.distance(),
            speed: Length(if is_moving { self.course.speed() } else { 0 }),
            things: self.course.things().into(),
            runners: self.runners.clone(),
        }
    }

    fn is_over(&self) -> bool {
        self.lingered >= LINGER_TICKS || self.ticks >= LONGEST_RUN
    }

    fn is_decided(&self) -> bool {
        self.is_over() || self.runners.iter().all(Runner::is_out)
    }

    fn placings(&self) -> Vec<Placing> {
        let places = places(self.runners.iter().map(|runner| (Presence::Here, runner.score)));
        let placing = |(runner, place): (&Runner, u8)| Placing {
            place,
            score: runner.score.into(),
            stats: vec![
                (S::FEATS, runner.feats.into()),
                ("seconds", (runner.ticks / TICKS_PER_SECOND).into()),
            ],
        };
        self.runners.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(&(self.ticks, self.course.ticks(), self.lingered, &self.runners))
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let (ticks, run, lingered, runners): (u32, u32, u8, Vec<Runner>) = codec::decode(snapshot)?;
        let is_sound = ticks <= LONGEST_RUN
            && run <= ticks
            && runners.len() == usize::from(setup.seats)
            && Seat::all().zip(&runners).all(|(seat, runner)| runner.seat == seat && runner.is_valid::<S>());
        let race = || Self { ticks, course: Course::after(setup.seed, run), runners, lingered };
        is_sound.then(race).ok_or(Malformed::Invalid)
    }
}

impl<S: Sport> RealTimeGame for Race<S> {
    type Bot = bot::Jogger;

    fn hold(&mut self, seat: Seat, controls: Controls) {
        self.runners[seat.index()].is_holding = controls.has(RISE);
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        let is_waiting = self.countdown() > 0;
        self.ticks += 1;
        if self.runners.iter().all(Runner::is_out) {
            self.lingered += 1;
        } else if !is_waiting {
            self.course.advance();
            for runner in self.runners.iter_mut().filter(|runner| !runner.is_out()) {
                Self::run(runner, &self.course, events);
                runner.ticks = self.course.ticks();
            }
        }
    }
}
