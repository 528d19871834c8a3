//! How a match starts, which moves it accepts, and how it places the seats.

use super::{
    flight::AFTERMATH_TICKS,
    settings::{PLANETS, ROUNDS, SHOP, STOCK},
    snapshot,
    state::{FlightState, Whirligig},
    tanks::{self, SeatState},
};
use crate::{
    Seat, Tick,
    codec::Malformed,
    game::{
        AwaitedMove, Contest, Game, GameInfo, Placing, Presence, SeatEvent, Setup, SyncMode, TurnBasedGame,
        places,
    },
    games::whirligig::{Event, ID, Item, Move, Phase, Sky, Tally, Tank, View, bot::WhirligigBot},
};

/// This limit keeps the log small. It is more than a client sends in a whole turn.
pub(super) const MOST_AIMS_A_TURN: u8 = 160;

impl Whirligig {
    /// Refuses an illegal move with a sentence for the player.
    fn check(&self, seat: Seat, play: Move) -> Result<(), &'static str> {
        let (tank, is_shop) = (&self.world.tanks[seat.index()], self.world.phase == Phase::Shop);
        match play {
            _ if !self.world.awaits(seat) && is_shop => Err("You have left the shop."),
            _ if !self.world.awaits(seat) => Err("It is not your turn."),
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
            Move::Buy(item) if is_shop || self.world.is_shop_always_open => tank.can_buy(item),
            Move::Done if is_shop => Ok(()),
            Move::Buy(_) | Move::Done => Err("The shop opens between rounds."),
        }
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
        let (seats, tank) = (usize::from(setup.seats), tanks::new(STOCK.value_in(&setup.settings) as u8));
        let planets = match PLANETS.value_in(&setup.settings) {
            0 => (seats / 2).min(3),
            planets => planets as usize,
        };
        let mut game = Self {
            seed: setup.seed,
            planets,
            seat_states: vec![SeatState::default(); seats],
            flight: FlightState::new(tank.aim),
            aims: 0,
            world: View {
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

    /// This game keeps its own time, so it ignores timeouts from the room.
    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        if event != SeatEvent::TimedOut {
            self.note_attendance(seat, event);
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        self.world.clone()
    }

    fn is_over(&self) -> bool {
        self.world.phase == Phase::Over
    }

    /// The last shot of the last round decides the match, although that shot may still be flying.
    fn is_decided(&self) -> bool {
        let is_last_round = self.world.round >= self.world.rounds;
        match self.world.phase {
            Phase::Aiming | Phase::Shop => false,
            Phase::Flight => is_last_round && !self.has_another_turn(),
            Phase::RoundOver => is_last_round,
            Phase::Over => true,
        }
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.seat_states[seat.index()].attendance.presence
    }

    fn placings(&self) -> Vec<Placing> {
        let tanks = &self.world.tanks;
        let places = places(
            self.seat_states
                .iter()
                .zip(tanks)
                .map(|(seat_state, tank)| (seat_state.attendance.presence, tank.score)),
        );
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

    fn snapshot(&self) -> Vec<u8> {
        snapshot::encode(self)
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        snapshot::decode(&Self::new(setup), snapshot)
    }
}

impl TurnBasedGame for Whirligig {
    type Move = Move;
    type Bot = WhirligigBot;

    fn act(&mut self, seat: Seat, play: Move, events: &mut Vec<Event>) -> Result<(), &'static str> {
        self.check(seat, play)?;
        let tank = &mut self.world.tanks[seat.index()];
        match play {
            Move::Aim(aim) => (tank.aim, self.aims) = (aim, self.aims + 1),
            Move::Fire(aim) => {
                tanks::spend(tank, aim);
                (tank.miss, self.flight) = (None, FlightState::new(aim));
                (self.world.phase, self.world.ticks_left) = (Phase::Flight, AFTERMATH_TICKS);
            }
            Move::Buy(item) => {
                tanks::buy(tank, item);
                events.push(Event::Bought { seat, item });
            }
            Move::Done => tank.is_shopping = false,
        }
        self.seat_states[seat.index()].attendance.moved();
        Ok(())
    }

    fn legal(&self, seat: Seat) -> Vec<Move> {
        let aim = self.world.tanks[seat.index()].aim;
        let all = [Move::Fire(aim), Move::Aim(aim), Move::Done].into_iter().chain(Item::ALL.map(Move::Buy));
        all.filter(|&play| self.check(seat, play).is_ok()).collect()
    }

    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        let wait = AwaitedMove {
            turn: self.world.tanks[seat.index()].turn.into(),
            allowed: Tick(self.world.ticks_left).millis(),
        };
        self.world.awaits(seat).then_some(wait)
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        self.run_round(events);
    }
}
