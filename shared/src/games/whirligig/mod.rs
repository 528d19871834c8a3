//! Whirligig: artillery among planets whose gravity bends every shot.
//!
//! Two to six tanks take turns to fire, and spend what they earn in a shop between rounds.

mod bot;
mod flight;
mod level;
mod rounds;
mod shot;
mod sky;
mod tank;
#[cfg(test)]
mod tests;
mod view;
mod weapon;

pub use shot::Shot;
pub use sky::{CORE, Circle, Sky};
pub use tank::{FULL_HEALTH, MOST_STOCK, TANK_RADIUS, Tally, Tank};
pub use view::{Event, Move, Phase, View};
pub use weapon::{Aim, Item, Projectile, Shell, Weapon};

use self::{flight::Salvo, tank::Crew};
use crate::{
    Seat, Seed, Tick,
    codec::{self, Malformed},
    game::{
        AwaitedMove, Contest, Game, GameInfo, Placing, Presence, SeatEvent, Setting, Setup, SyncMode,
        TurnBasedGame, places,
    },
    math::{Vec2, px},
};

/// The game's name in URLs and messages.
pub const ID: &str = "whirligig";
/// The width and height that the planets lie within. The origin is its middle.
pub const FIELD: Vec2 = Vec2::new(px(1600), px(900));
/// The most projectiles that can be in flight: five shots, each throwing a cluster of four.
pub const MOST_SHOTS: usize = 20;

/// More than a client sends in a whole turn. It bounds the log.
const MOST_AIMS_A_TURN: u8 = 160;

const ROUNDS: Setting = Setting::new("rounds", "Rounds", [1, 3, 20]);
const PLANETS: Setting = Setting { words: &["classic"], ..Setting::new("planets", "Planets", [0, 3, 5]) };
const STOCK: Setting = Setting::new("stock", "Starting stock", [0, 1, MOST_STOCK as i32]);
const SHOP: Setting =
    Setting { words: &["between", "always"], ..Setting::new("shop", "Shop open", [0, 0, 1]) };

/// A match: rounds, with a shop between them.
#[derive(Clone)]
pub(crate) struct Whirligig {
    seed: Seed,
    planets: usize,
    shown: View,
    crews: Vec<Crew>,
    salvo: Salvo,
    aims: u8,
}

impl Whirligig {
    fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all().take(self.crews.len())
    }

    fn check(&self, seat: Seat, play: Move) -> Result<(), &'static str> {
        let (tank, is_shop) = (&self.shown.tanks[seat.index()], self.shown.phase == Phase::Shop);
        match play {
            _ if !self.shown.awaits(seat) && is_shop => Err("You have left the shop."),
            _ if !self.shown.awaits(seat) => Err("It is not your turn."),
            Move::Fire(_) | Move::Aim(_) if is_shop => {
                Err("The shop is open. The next round comes after it.")
            }
            Move::Fire(aim) | Move::Aim(aim) if !tank.can_fire(aim.weapon) => {
                Err("You have none of that left.")
            }
            Move::Aim(_) if self.aims >= MOST_AIMS_A_TURN => {
                Err("You have aimed too often in this turn. Fire.")
            }
            Move::Fire(aim) | Move::Aim(aim) => aim.check(),
            Move::Buy(item) if is_shop || self.shown.is_shop_always_open => tank.can_buy(item),
            Move::Done if is_shop => Ok(()),
            Move::Buy(_) | Move::Done => Err("The shop opens between rounds."),
        }
    }

    fn is_sound(&self, fresh: &Self) -> bool {
        let (View { sky, tanks, shots, mover, round, rounds, .. }, seats) = (&self.shown, fresh.crews.len());
        let is_near = |pos: Vec2| pos.fits(2 * FIELD.x);
        let is_crew_sound = |crew: &Crew| {
            [crew.height, crew.fallen, crew.speed].iter().all(|n| (-px(1)..px(300)).contains(n))
        };
        (tanks.len(), self.crews.len(), *rounds) == (seats, seats, fresh.shown.rounds)
            && mover.index() < seats
            && u16::from(*round) + u16::from(self.shown.phase == Phase::Shop) <= u16::from(*rounds)
            && self.salvo.aim.check().is_ok()
            && self.crews.iter().all(is_crew_sound)
            && tanks.iter().all(|tank| {
                is_near(tank.pos) && usize::from(tank.planet) < sky.planets.len() && tank.aim.check().is_ok()
            })
            && sky.craters.iter().all(|crater| is_near(crater.pos) && (0..px(100)).contains(&crater.radius.0))
            && shots.len() <= MOST_SHOTS
            && shots.iter().all(|shot| is_near(shot.pos) && shot.vel.fits(px(30) * sky::FINE))
    }
}

impl Game for Whirligig {
    const INFO: GameInfo = GameInfo {
        id: ID,
        name: "Whirligig",
        summary: "Artillery among planets whose gravity bends every shot.",
        min_seats: 2,
        max_seats: 6,
        revision: 1,
        settings: &[ROUNDS, PLANETS, STOCK, SHOP],
        controls: &[],
        in_turns: true,
        contest: Contest::Versus,
        sync: SyncMode::Mirrored,
    };

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let (seats, tank) = (usize::from(setup.seats), Tank::new(STOCK.value_in(&setup.settings) as u8));
        let planets = match PLANETS.value_in(&setup.settings) {
            0 => (seats / 2).min(3),
            planets => planets as usize,
        };
        let mut game = Self {
            seed: setup.seed,
            planets,
            crews: vec![Crew::default(); seats],
            salvo: Salvo::new(tank.aim),
            aims: 0,
            shown: View {
                phase: Phase::Aiming,
                ticks_left: 0,
                round: 0,
                rounds: ROUNDS.value_in(&setup.settings) as u8,
                turns_left: 0,
                is_shop_always_open: SHOP.value_in(&setup.settings) == 1,
                mover: Seat(0),
                winner: None,
                sky: Sky::default(),
                tanks: vec![tank; seats],
                shots: Vec::new(),
            },
        };
        game.begin_round(&mut Vec::new());
        game
    }

    /// It keeps its own time, so it ignores a timeout from outside.
    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        if event != SeatEvent::TimedOut {
            self.note(seat, event);
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        self.shown.clone()
    }

    fn is_over(&self) -> bool {
        self.shown.phase == Phase::Over
    }

    /// The last shot of the last round decides it, although that shot may still be flying.
    fn is_decided(&self) -> bool {
        let is_last_round = self.shown.round >= self.shown.rounds;
        match self.shown.phase {
            Phase::Aiming | Phase::Shop => false,
            Phase::Flight => is_last_round && !self.has_another_turn(),
            Phase::RoundOver => is_last_round,
            Phase::Over => true,
        }
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.crews[seat.index()].attendance.presence
    }

    fn placings(&self) -> Vec<Placing> {
        let tanks = &self.shown.tanks;
        let places =
            places(self.crews.iter().zip(tanks).map(|(crew, tank)| (crew.attendance.presence, tank.score)));
        let placing = |(tank, place): (&Tank, u8)| {
            let Tally { rounds, kills, damage, shots, hits, own_goals } = tank.tally;
            let names = ["rounds", "kills", "damage", "shots", "hits", "own_goals"];
            let stats = names
                .into_iter()
                .zip([rounds, kills, damage, shots, hits, own_goals].map(i64::from))
                .collect();
            Placing { place, score: tank.score.into(), stats }
        };
        tanks.iter().zip(places).map(placing).collect()
    }

    /// The planets come from the seed.
    fn snapshot(&self) -> Vec<u8> {
        let mut shown = self.shown.clone();
        shown.sky.planets.clear();
        codec::encode(&(shown, &self.crews, self.salvo, self.aims))
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let (fresh, (shown, crews, salvo, aims)) = (Self::new(setup), codec::decode(snapshot)?);
        let mut game = Self { shown, crews, salvo, aims, ..fresh };
        game.shown.sky.planets = game.level().planets;
        game.is_sound(&fresh).then_some(game).ok_or(Malformed::Invalid)
    }
}

impl TurnBasedGame for Whirligig {
    type Move = Move;
    type Bot = bot::Gunner;

    fn act(&mut self, seat: Seat, play: Move, events: &mut Vec<Event>) -> Result<(), &'static str> {
        self.check(seat, play)?;
        let tank = &mut self.shown.tanks[seat.index()];
        match play {
            Move::Aim(aim) => (tank.aim, self.aims) = (aim, self.aims + 1),
            Move::Fire(aim) => {
                tank.spend(aim);
                (tank.miss, self.salvo) = (None, Salvo::new(aim));
                (self.shown.phase, self.shown.ticks_left) = (Phase::Flight, flight::AFTERMATH_TICKS);
            }
            Move::Buy(item) => {
                tank.buy(item);
                events.push(Event::Bought { seat, item });
            }
            Move::Done => tank.is_shopping = false,
        }
        self.crews[seat.index()].attendance.moved();
        Ok(())
    }

    fn legal(&self, seat: Seat) -> Vec<Move> {
        let aim = self.shown.tanks[seat.index()].aim;
        let all = [Move::Fire(aim), Move::Aim(aim), Move::Done].into_iter().chain(Item::ALL.map(Move::Buy));
        all.filter(|&play| self.check(seat, play).is_ok()).collect()
    }

    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        let wait = AwaitedMove {
            turn: self.shown.tanks[seat.index()].turn.into(),
            allowed: Tick(self.shown.ticks_left).millis(),
        };
        self.shown.awaits(seat).then_some(wait)
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        self.run_round(events);
    }
}
