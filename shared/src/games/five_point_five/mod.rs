//! Five Point Five: two to five ships clear a field of rocks, and then duel.
//!
//! While any rock is left, bullets only push. When the last one breaks they do damage, and the
//! last ship wins the round.

mod body;
mod bot;
mod bullets;
mod event;
mod field;
mod flight;
mod level;
mod observe;
mod pickups;
mod pilot;
mod rock;
mod round;
mod ship;
mod snapshot;
#[cfg(test)]
mod tests;
mod tuning;
mod view;

pub use event::{Event, Impact};
pub use view::{
    Bullet, Formation, Phase, Pickup, PowerUp, PowerUps, Rock, RockId, RockSize, Ship, Status, View,
};

use self::{
    pilot::Pilot,
    round::{Round, Stage},
    ship::Life,
    tuning::Tuning,
};
use crate::{
    Seat, Seed,
    codec::Malformed,
    game::{
        Contest, Controls, Game, GameInfo, Placing, Presence, RealTimeGame, SeatEvent, Setting, Setup,
        SyncMode, places,
    },
    math::{Torus, Vec2, px},
};

/// The game's name in URLs and messages.
pub const ID: &str = "five-point-five";

/// Turns anticlockwise.
pub const LEFT: Controls = Controls(1);
/// Turns clockwise.
pub const RIGHT: Controls = Controls(1 << 1);
/// Speeds up along the heading.
pub const THRUST: Controls = Controls(1 << 2);
/// Fires as fast as the gun reloads.
pub const FIRE: Controls = Controls(1 << 3);

/// The width and height of the arena, whose edges wrap. The origin is its top left corner.
pub const ARENA_SIZE: Vec2 = Vec2::new(px(1600), px(900));

const ARENA: Torus = Torus { size: ARENA_SIZE };
const MAX_SEATS: usize = 5;

const WINS: Setting = Setting::new("wins", "Rounds to win", [1, 2, 5]);
const ROCKS: Setting = Setting::new("rocks", "Rocks", [1, 1, 10]);

/// What the setup fixes for the whole match.
#[derive(Clone, Copy)]
struct Terms {
    tuning: &'static Tuning,
    seed: Seed,
    seats: u8,
    wins_needed: u8,
    rock_multiplier: u8,
}

impl Terms {
    fn new(setup: &Setup) -> Self {
        Self {
            tuning: Tuning::of(setup.revision),
            seed: setup.seed,
            seats: setup.seats,
            wins_needed: WINS.value_in(&setup.settings) as u8,
            rock_multiplier: ROCKS.value_in(&setup.settings) as u8,
        }
    }

    /// Only draws can bring a match to this cap.
    fn most_rounds(&self) -> u8 {
        self.seats * (self.wins_needed - 1) + 1 + self.tuning.round.spare_rounds
    }
}

/// A match: rounds, until a seat has won enough of them.
#[derive(Clone)]
pub(crate) struct FivePointFive {
    terms: Terms,
    round: Round,
}

impl FivePointFive {
    fn is_last_round(&self) -> bool {
        self.round.number == self.terms.most_rounds()
            || self.round.pilots.iter().any(|pilot| pilot.wins >= self.terms.wins_needed)
    }
}

impl Game for FivePointFive {
    const INFO: GameInfo = GameInfo {
        id: ID,
        name: "Five Point Five",
        summary: "Shove your rivals while the rocks last, then duel to the last ship.",
        min_seats: 2,
        max_seats: MAX_SEATS as u8,
        revision: 1,
        settings: &[WINS, ROCKS],
        controls: &["left", "right", "thrust", "fire"],
        in_turns: false,
        contest: Contest::Versus,
        sync: SyncMode::Mirrored,
    };

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let terms = Terms::new(setup);
        Self { terms, round: Round::new(&terms, 1, vec![Pilot::default(); terms.seats.into()]) }
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        let pilot = &mut self.round.pilots[seat.index()];
        pilot.presence = pilot.presence.after(event);
        if pilot.has_left() {
            self.round.ships[seat.index()].life = Life::Destroyed;
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        self.round.view(self.terms.wins_needed)
    }

    fn is_over(&self) -> bool {
        let staying = self.round.pilots.iter().filter(|pilot| !pilot.has_left()).count();
        staying <= 1 || (self.round.is_finished() && self.is_last_round())
    }

    fn is_decided(&self) -> bool {
        self.is_over() || (matches!(self.round.stage, Stage::Over { .. }) && self.is_last_round())
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.round.pilots[seat.index()].presence
    }

    fn placings(&self) -> Vec<Placing> {
        let pilots = &self.round.pilots;
        let places = places(pilots.iter().map(|pilot| (pilot.presence, (pilot.wins, pilot.score))));
        let placing = |(pilot, place): (&Pilot, u8)| Placing {
            place,
            score: pilot.score.into(),
            stats: vec![
                ("rounds", pilot.wins.into()),
                ("kills", pilot.kills.into()),
                ("rocks", pilot.rocks.into()),
            ],
        };
        pilots.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        snapshot::encode(&self.round)
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let terms = Terms::new(setup);
        Ok(Self { terms, round: snapshot::decode(&terms, snapshot)? })
    }
}

impl RealTimeGame for FivePointFive {
    type Bot = bot::Autopilot;

    fn hold(&mut self, seat: Seat, controls: Controls) {
        self.round.pilots[seat.index()].controls = controls;
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        if self.is_over() {
            return;
        }
        self.round.tick(events);
        if self.round.is_finished() && !self.is_last_round() {
            let pilots = std::mem::take(&mut self.round.pilots);
            self.round = Round::new(&self.terms, self.round.number + 1, pilots);
        }
    }
}
