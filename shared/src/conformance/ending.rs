//! Checks that a match ends, and that its placings make sense.

use std::collections::BTreeSet;

use super::{
    fault::{
        Fault,
        FaultKind::{NeverEnds, WrongPlacings},
        require,
    },
    players::seats,
};
use crate::{
    Seat, TICKS_PER_SECOND, Tick,
    game::{Contest, LONGEST_RUN, Presence},
    sim::Sim,
};

/// A game that ends at `LONGEST_RUN` has this long for its countdown and its ending.
const SPARE_TICKS: u32 = 5 * 60 * TICKS_PER_SECOND;
/// Idle players use all of every turn, so a stepped game gets longer than a real-time one.
const STEPPED_HOURS: u32 = 6;
const MOST_STEPS_WITH_SECRETS: u32 = 100_000;
const LONGEST_ENDING: u32 = 30 * TICKS_PER_SECOND;

/// Follows one match to its end.
#[derive(Default)]
pub(super) struct Ending {
    steps: u32,
    decided_at: Option<Tick>,
}

impl Ending {
    /// Call it after each step of a match that is not over.
    pub(super) fn check(&mut self, sim: &dyn Sim, count: u8) -> Result<(), Fault> {
        self.steps += 1;
        let game = sim.info();
        if game.has_secrets() {
            require(seats(count).any(|seat| sim.awaited(seat).is_some()), NeverEnds, || {
                "never ends: the match is not over, but it awaits no seat's move.\nWhenever `is_over` is false, \
                 `awaited` must be `Some` for a seat."
                    .into()
            })?;
            require(self.steps < MOST_STEPS_WITH_SECRETS, NeverEnds, || {
                format!(
                    "never ends: the match goes on after {MOST_STEPS_WITH_SECRETS} moves and timeouts.\nMake \
                     `SeatEvent::TimedOut` move it on, count timeouts with `Attendance`, and limit the turns."
                )
            })?;
        } else {
            let hours = if game.in_turns { STEPPED_HOURS } else { 1 };
            require(sim.tick().0 < hours * LONGEST_RUN + SPARE_TICKS, NeverEnds, || {
                format!(
                    "never ends: the match goes on after {hours} h of play.\nCount the ticks, and make `is_over` \
                     true by `LONGEST_RUN` at the latest, whatever the players do."
                )
            })?;
        }
        let decided_at = self.decided_at.or(sim.is_decided().then(|| sim.tick()));
        self.decided_at = decided_at;
        let is_prompt =
            decided_at.is_none_or(|at| sim.is_decided() && sim.tick().since(at) <= LONGEST_ENDING);
        require(is_prompt, NeverEnds, || {
            "never ends after it is decided.\nOnce `is_decided` is true it must stay so, and `is_over` must follow \
             within 30 seconds."
                .into()
        })
    }
}

/// `leavers` are the seats that left before the match was decided.
pub(super) fn check_placings(sim: &dyn Sim, count: u8, leavers: &[Seat]) -> Result<(), Fault> {
    let (placings, contest) = (sim.placings(), sim.info().contest);
    let places = Vec::from_iter(placings.iter().map(|placing| placing.place));
    let are_ranks = places.contains(&1) && places.iter().all(|place| (1..=count).contains(place));
    require(places.len() == usize::from(count) && are_ranks, WrongPlacings, || {
        format!(
            "gives {count} seats the places {places:?}.\n`placings` has one entry for each seat, in seat order, \
             and places count from 1. `places` works them out."
        )
    })?;
    // A player who leaves may keep the score of that moment.
    let stayers = seats(count).filter(|seat| !leavers.contains(seat));
    let is_one_score = BTreeSet::from_iter(stayers.map(|seat| placings[seat.index()].score)).len() <= 1;
    require(contest != Contest::TeamScore || is_one_score, WrongPlacings, || {
        "gives the seats of a team different scores.\nGive each the team's score, and put their own shares in \
         `Placing::with_stats`."
            .into()
    })?;
    let is_behind = |leaver: &Seat| {
        let mut stayers = seats(count).filter(|&seat| sim.presence(seat) == Presence::Here);
        stayers.all(|stayer| places[stayer.index()] < places[leaver.index()])
    };
    require(contest != Contest::Versus || leavers.iter().all(is_behind), WrongPlacings, || {
        "does not place a player who left behind those who stayed, so quitting could save a rating.\nNote each \
         `SeatEvent` in an `Attendance`, return its presence from `Game::presence`, and pass that to `places`."
            .into()
    })
}
