//! The helpers that the tests share.

mod bots;
mod duel;
mod flying;
mod levels;
mod rocks;
mod rounds;
mod snapshots;

use std::collections::BTreeSet;

use super::{
    bot::FivePointFiveBot,
    game::FivePointFive,
    rock::RockState,
    round::{Round, RoundPhase},
    settings::{ROCKS, WINS},
    ship::ShipState,
    tuning::{FIELD, FULL, GUN, PICKUP, POWER_UP_CAP, ROUND, RockTuning, SHIP},
};
use crate::{
    Rng, Seat, Seed, TICKS_PER_SECOND,
    game::{Bot, BotLevel, Controls, Game, RealTimeGame, SeatEvent, Setup},
    games::five_point_five::{
        Event, FIRE, Impact, LEFT, Phase, PowerUp, RIGHT, Rock, RockSize, Ship, Status, THRUST, View,
        body::MovingBody, constants::ARENA,
    },
    math::{Angle, Vec2, px, px_per_s},
};

const SECOND: u16 = TICKS_PER_SECOND as u16;
const A: Seat = Seat(0);
const B: Seat = Seat(1);
const C: Seat = Seat(2);

fn setup(seed: u64, seats: u8) -> Setup {
    FivePointFive::INFO.setup(Seed::Open(seed), seats)
}

fn at(x: i32, y: i32) -> MovingBody {
    MovingBody { pos: Vec2::new(px(x), px(y)), vel: Vec2::ZERO }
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
    fn new(setup: &Setup) -> Self {
        Self { game: FivePointFive::new(setup), events: Vec::new() }
    }

    /// A scene with one still rock, out of the way. The ships rest in a row, 200 px apart from (200, 450),
    /// and face right.
    fn rocks(seats: u8) -> Self {
        let mut scene = Self::new(&setup(1, seats));
        scene.run(ROUND.countdown);
        scene.game.round.field.rocks.truncate(1);
        scene.rock().body = at(1400, 100);
        for (ship, nth) in scene.game.round.ships.iter_mut().zip(1..) {
            (ship.body, ship.heading) = (at(200 * nth, 450), Angle::ZERO);
        }
        scene
    }

    /// A scene with the same row of ships as `rocks`, in which the duel has begun.
    fn duel(seats: u8) -> Self {
        let mut scene = Self::rocks(seats);
        scene.game.round.field.rocks.clear();
        scene.run(1);
        scene
    }

    fn run(&mut self, ticks: u16) {
        for _ in 0..ticks {
            self.game.tick(&mut self.events);
        }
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

    /// Fires one shot from each of `seats` in the same tick, and runs until the bullets are gone.
    fn shoot(&mut self, seats: &[Seat]) {
        seats.iter().for_each(|&seat| self.game.hold(seat, FIRE));
        self.run(1);
        seats.iter().for_each(|&seat| self.game.hold(seat, Controls::NONE));
        self.run_until(|view| view.bullets.is_empty());
        self.run(GUN.reload[0]);
    }

    /// Throws the ship at the first rock, and waits until it has hit.
    fn ram(&mut self, seat: Seat) {
        let MovingBody { pos, .. } = self.rock().body;
        let gap = Vec2::new(self.rock().radius + SHIP.radius + px(2), 0);
        self.ship(seat).body = MovingBody { pos: pos - gap, vel: Vec2::new(px_per_s(300), 0) };
        self.run(1);
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent) {
        self.game.seat_event(seat, event, &mut self.events);
    }

    fn view(&self) -> View {
        self.game.view(None)
    }

    fn seen(&self, seat: Seat) -> Ship {
        self.view().ships.swap_remove(seat.index())
    }

    fn ship(&mut self, seat: Seat) -> &mut ShipState {
        &mut self.game.round.ships[seat.index()]
    }

    fn rock(&mut self) -> &mut RockState {
        &mut self.game.round.field.rocks[0]
    }

    fn places(&self) -> Vec<u8> {
        self.game.placings().iter().map(|placing| placing.place).collect()
    }
}

/// Bots in the first seats of a scene. Any other seats stand idle.
struct Bots {
    /// Each bot, with the ticks until its next decision.
    bots: Vec<(FivePointFiveBot, u32)>,
}

impl Bots {
    fn new(levels: &[BotLevel]) -> Self {
        let rng = |seat: Seat| Rng::new(Seed::Open(seat.0.into()), &[]);
        let bots = Seat::all()
            .zip(levels)
            .map(|(seat, &level)| (Bot::<FivePointFive>::new(seat, level, rng(seat)), 0));
        Self { bots: bots.collect() }
    }

    fn play_tick(&mut self, scene: &mut Scene) {
        for (seat, (bot, rest)) in Seat::all().zip(&mut self.bots) {
            if *rest == 0 {
                let plan = Bot::<FivePointFive>::think(bot, &scene.view());
                scene.game.hold(seat, plan.choice);
                *rest = plan.rest_ticks;
            }
            *rest -= 1;
        }
        scene.run(1);
    }
}
