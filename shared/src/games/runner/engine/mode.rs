//! What sets the games and their revisions apart.

use super::{
    button::RiseButton,
    course::{Course, CourseGenerator},
};
use crate::{
    game::GameInfo,
    games::runner::{Body, Event, Kind, Runner, Thing},
};

/// The rules that differ between Squid Run and Flappy Duck, or between their revisions.
pub(crate) trait RunnerMode: CourseGenerator + Clone + Send + 'static {
    const INFO: GameInfo;
    /// How many crashes end a run.
    const HEARTS: u8;
    /// A runner's body at the start.
    const START: Body;
    /// The name under which the standings count [`Runner::feats`].
    const FEATS_STAT: &'static str;
    /// The feats that each medal takes.
    const MEDALS: &'static [u32] = &[];
    /// For how long a runner who is alone may wait before their first press starts the race.
    const WAITS_TICKS: u32 = 0;

    /// Moves a body for one tick at the position `x` among `things`, and returns what it runs into.
    fn fly(body: &mut Body, button: RiseButton, things: &[Thing], x: i32) -> Option<Kind>;

    /// Whether a route may lead to this body, which has just flown without a crash.
    fn can_rely_on(_body: &Body, _things: &[Thing], _x: i32) -> bool {
        true
    }

    /// Awards a runner's points for the tick that has just passed.
    fn reward(runner: &mut Runner, course: &Course<Self>, events: &mut Vec<Event>);

    /// Guesses whether the runner needs to rise. The search for a route tries this guess first.
    fn is_too_low(body: &Body, things: &[Thing], x: i32) -> bool;
}
