//! The helpers that the tests share.

mod arenas;
mod bots;
mod dashing;
mod equipment;
mod matches;
mod rocks;
mod snapshots;

use super::{
    game::FivePointFive,
    loose::PickupState,
    rock::Rock,
    round::Round,
    settings::{ARENA_KINDS, MatchRules},
    ship::ShipState,
    tuning::{FULL, dash, gun, perk, round, ship},
};
use crate::{
    Rng, Seat, Seed, TICKS_PER_SECOND,
    game::{BotLevel, Controls, Game, RealTimeGame, SeatEvent, Setup},
    games::five_point_five::{
        ArenaKind, BlastCause, BulletKind, DASH, Entrant, Event, FIRE, Impact, LEFT, PICK_PERK, Perk, Phase,
        PowerUp, RIGHT, RockId, RockKind, Ship, Status, THRUST, Trial, View, body::MovingBody,
        constants::ARENA,
    },
    math::{Angle, Vec2, px, px_per_s},
};

const SECOND: u16 = TICKS_PER_SECOND as u16;
const A: Seat = Seat(0);
const B: Seat = Seat(1);
const C: Seat = Seat(2);
const D: Seat = Seat(3);
const TEAMS: (&str, i32) = ("mode", 1);
const RACE: (&str, i32) = ("mode", 2);

fn setup(seed: u64, seats: u8, settings: &[(&str, i32)]) -> Setup {
    let mut setup = FivePointFive::INFO.setup(Seed::Open(seed), seats);
    setup.settings.extend(settings.iter().map(|&(name, value)| (name.into(), value)));
    setup
}

/// The setting that chooses an arena.
fn arena(kind: ArenaKind) -> (&'static str, i32) {
    ("arena", 1 + ARENA_KINDS.iter().position(|&each| each == kind).unwrap() as i32)
}

fn at(x: i32, y: i32) -> MovingBody {
    MovingBody::still(Vec2::new(px(x), px(y)))
}

/// How many of a scene's events match a pattern.
macro_rules! count {
    ($scene:expr, $pattern:pat) => {
        $scene.events.iter().filter(|event| matches!(event, $pattern)).count()
    };
}
use count;

/// A match whose pieces a test can place by hand, with the events so far.
struct Scene {
    game: FivePointFive,
    events: Vec<Event>,
}

impl Scene {
    /// The rocks phase, with the arena's hazards and one still rock in a corner. The ships rest in a row, 300 px
    /// apart from (100, 60), and face right.
    fn with_hazards(seats: u8, settings: &[(&str, i32)]) -> Self {
        let mut scene = Self { game: FivePointFive::new(&setup(1, seats, settings)), events: Vec::new() };
        scene.run(round::COUNTDOWN);
        scene.round().rocks.clear();
        scene.add_rock(60, at(1540, 840));
        for (ship, nth) in scene.round().ships.iter_mut().zip(0..) {
            (ship.body, ship.heading) = (at(100 + 300 * nth, 60), Angle::ZERO);
        }
        scene
    }

    /// The same, with no hazards.
    fn rocks(seats: u8, settings: &[(&str, i32)]) -> Self {
        let mut scene = Self::with_hazards(seats, settings);
        scene.round().hazards.clear();
        scene
    }

    fn duel(seats: u8, settings: &[(&str, i32)]) -> Self {
        let mut scene = Self::rocks(seats, settings);
        scene.begin_duel();
        scene
    }

    fn begin_duel(&mut self) {
        self.round().rocks.clear();
        self.run(1);
    }

    /// Adds the large rock of a family. Family 0 is rich, 1 and 7 are explosive, 2 is plain, and 3 is armoured.
    fn add_rock(&mut self, family: u16, body: MovingBody) {
        let round = self.round();
        round.rocks.push(Rock::new(RockId::first_of_family(family), body, round.seed));
        round.rocks.sort_by_key(|rock| rock.state.id);
    }

    fn run(&mut self, ticks: u16) {
        (0..ticks).for_each(|_| self.game.tick(&mut self.events));
    }

    /// Runs until `is_done` holds, and returns how many ticks that took.
    fn run_until(&mut self, is_done: impl Fn(&View) -> bool) -> u16 {
        for ticks in 0..200 * SECOND {
            if is_done(&self.view()) {
                return ticks;
            }
            self.run(1);
        }
        panic!("it never happened");
    }

    fn press(&mut self, seat: Seat, controls: Controls, ticks: u16) {
        self.game.hold(seat, controls);
        self.run(ticks);
        self.game.hold(seat, Controls::NONE);
    }

    /// Fires one shot, and runs until the bullets are gone and the gun is loaded.
    fn shoot(&mut self, seat: Seat) {
        self.press(seat, FIRE, 1);
        let flight = self.run_until(|view| view.bullets.is_empty());
        self.run(gun::RELOAD[0].saturating_sub(flight));
    }

    /// Destroys ships in a duel, as if `by` had shot them.
    fn destroy(&mut self, seats: &[Seat], by: Seat) {
        for &seat in seats {
            self.ship(seat).hull = 0;
            self.ship(seat).record_hit_by(by);
        }
        self.run(1);
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent) {
        self.game.seat_event(seat, event, &mut self.events);
    }

    fn give_perk(&mut self, seat: Seat, perk: Perk) {
        self.round().pilots[seat.index()].perks.push(perk);
    }

    fn view(&self) -> View {
        self.game.view(None)
    }

    fn seen(&self, seat: Seat) -> Ship {
        self.view().ships.swap_remove(seat.index())
    }

    /// A ship's shield and hull together, in percent.
    fn health(&self, seat: Seat) -> u8 {
        self.seen(seat).shield + self.seen(seat).hull
    }

    fn round(&mut self) -> &mut Round {
        &mut self.game.round
    }

    fn ship(&mut self, seat: Seat) -> &mut ShipState {
        &mut self.round().ships[seat.index()]
    }

    fn places(&self) -> Vec<u8> {
        self.game.placings().iter().map(|placing| placing.place).collect()
    }
}
